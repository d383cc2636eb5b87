#include "checks/host/early_time.h"

#include "checks/common/wording.h"

namespace warpsim::checks::host {

bool EarlyTime::ask(std::uint64_t record, const machine::HostStack& asked_at, const machine::HostStack& recorded_at) {
    const std::lock_guard lock(mutex_);
    if (record == polled_record_) return true;
    if (std::erase_if(open_, [&](const auto& entry) { return entry.second.record == record; }) != 0) {
        polled_record_ = record;
        return true;
    }
    Question& question = open_[asked_at];
    question = {record, question.count + 1, asked_at, recorded_at};
    return false;
}

void EarlyTime::report(report::Sink& sink) {
    const std::lock_guard lock(mutex_);
    for (const auto& [stack, question] : open_) {
        sink.add({.kind = report::Kind::missing_sync,
                  .message = {"the time of an event is read before the host has waited for it",
                              "主机还没有等待事件完成，就读取了它的时间"},
                  .locations = {at(question.asked_at,
                                   {"returns cudaErrorNotReady, and no time", "返回 cudaErrorNotReady，得不到时间"}),
                                at(question.recorded_at,
                                   {"only puts the event in the stream's queue", "只是把事件排进了流的队列"})},
                  .help = {"call cudaEventSynchronize() on that event before line {0}.",
                           "在第 {0} 行之前对这个事件调用 cudaEventSynchronize()。"},
                  .count = question.count,
                  .counts_threads = false});
    }
    open_.clear();
}

}  // namespace warpsim::checks::host
