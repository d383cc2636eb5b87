#include "checks/host/lifetime.h"

#include "checks/common/wording.h"

namespace warpsim::checks::host {

void report_use_outside_lifetime(report::Sink& sink, const Text& work, const machine::HostStack& queued_at,
                                 const machine::Lifetime& bound) {
    report::Finding finding{.kind = report::Kind::use_after_free,
                            .locations = {at(queued_at, {"queued here", "在这里排入队列"})},
                            .counts_threads = false};
    if (bound.begins) {
        finding.message = say("{} may use memory before another stream has allocated it",
                              "{} 用到的内存由另一个流分配，轮到它执行时可能还没有分配好", work);
        finding.locations.push_back(
            at(bound.made_at, {"allocated when this stream gets here", "这个流执行到这里时才分配"}));
        finding.help = {
            "record an event after line {1}, and make the stream of line {0} wait for it with cudaStreamWaitEvent.",
            "在第 {1} 行之后记录一个事件，再用 cudaStreamWaitEvent 让第 {0} 行的流等待它。"};
    } else {
        finding.message = say("{} may use memory after a stream has freed it",
                              "{} 用到的内存，轮到它执行时可能已经被某个流释放", work);
        finding.locations.push_back(
            at(bound.made_at, {"freed when this stream gets here", "这个流执行到这里时就释放"}));
        finding.help = {
            "free the memory after the work of line {0}: in the same stream, or in one that has waited for it.",
            "等第 {0} 行的任务完成之后再释放：放在同一个流里，或者放在等待过它的流里。"};
    }
    sink.add(std::move(finding));
}

}  // namespace warpsim::checks::host
