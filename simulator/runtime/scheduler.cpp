#include "runtime/scheduler.h"

#include <optional>
#include <utility>

namespace warpsim::runtime {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMaxPending = 4096;

thread_local std::optional<Scheduler::Runner> this_runner;

}  // namespace

bool Scheduler::is_in_callback() { return this_runner == Runner::callbacks; }
bool Scheduler::is_in_device_work() { return this_runner == Runner::device; }

Lane Scheduler::add_lane() {
    const std::lock_guard lock(mutex_);
    return lanes_++;
}

machine::StreamOrder Scheduler::place(Lane lane, Clock& clock) {
    const std::lock_guard lock(mutex_);
    clock.join(known_);
    clock.add(lane, placed_.at(lane));
    machine::StreamOrder order{lane, placed_.at(lane) + 1, clock};
    placed_.add(lane, order.sequence);
    clock.add(lane, order.sequence);
    return order;
}

void Scheduler::submit(machine::StreamOrder order, Runner runner, Task task) {
    const std::lock_guard lock(mutex_);
    const Lane lane = order.stream;
    last_submission_ = Time::now();
    submitted_.add(lane, order.sequence);
    queues_[lane].push_back({std::move(order), runner, std::move(task), next_number_++, last_submission_});
    for (const Runner needed : {Runner::device, runner}) {
        if (!threads_ || std::exchange(started_[static_cast<int>(needed)], true)) continue;
        threads_->start([this, needed] { serve(needed); });
    }
    ++pending_;
}

bool Scheduler::is_crowded() {
    const std::lock_guard lock(mutex_);
    return pending_ > kMaxPending;
}

Clock Scheduler::everything() {
    const std::lock_guard lock(mutex_);
    return submitted_;
}

Clock Scheduler::known() {
    const std::lock_guard lock(mutex_);
    return known_;
}

void Scheduler::learn(const Clock& clock) {
    const std::lock_guard lock(mutex_);
    known_.join(clock);
}

bool Scheduler::is_awaited(const machine::StreamOrder& order) {
    const std::lock_guard lock(mutex_);
    return awaited_.covers(order);
}

void Scheduler::demand(const Clock& clock) {
    if (demanded_.covers(clock)) return;
    demanded_.any_ahead_in(clock, [&](Lane lane) {
        if (const auto queue = queues_.find(lane); queue != queues_.end()) offer(queue->second.front());
        return false;
    });
    demanded_.join(clock);
    announce(News::work_ready);
}

void Scheduler::announce(News news) {
    if (threads_) threads_->announce(news);
}

void Scheduler::offer(const Work& work) {
    offered_[static_cast<int>(work.runner)].emplace(work.number, work.order.stream);
}

template <typename Condition>
bool Scheduler::wait_until(Lock& lock, Condition is_met, Deadline deadline) {
    while (!is_met()) {
        if (!threads_) {
            if (!perform_next(lock)) return false;
        } else if (deadline && Time::now() >= *deadline) {
            return false;
        } else {
            threads_->await(News::work_done, lock, deadline);
        }
    }
    return true;
}

bool Scheduler::run(const Clock& clock, Time::duration patience) {
    std::unique_lock lock(mutex_);
    demand(clock);
    return wait_until(lock, [&] { return done_.covers(clock); }, Time::now() + patience);
}

void Scheduler::run(const Clock& clock) {
    std::unique_lock lock(mutex_);
    awaited_.join(clock);
    demand(clock);
    wait_until(lock, [&] { return done_.covers(clock); });
}

bool Scheduler::poll(const Clock& clock) {
    {
        const std::lock_guard lock(mutex_);
        if (!demanded_.covers(clock)) {
            demand(clock);
            return false;
        }
    }
    // A short wait keeps a spinning host from taking a core away from the simulator.
    return run(clock, 2ms);
}

void Scheduler::drain_at_exit() {
    std::unique_lock lock(mutex_);
    exiting_ = true;
    demand(submitted_);
    wait_until(lock, [&] { return pending_ == 0 || (busy_with_callback_ && !next_for(Runner::device)); });
}

Scheduler::Work* Scheduler::next_for(Runner runner) {
    for (const auto& [number, lane] : offered_[static_cast<int>(runner)]) {
        Work& work = queues_[lane].front();
        if (done_.covers(work.order.after)) return &work;
    }
    return nullptr;
}

void Scheduler::serve(Runner runner) {
    this_runner = runner;
    std::unique_lock lock(mutex_);
    Time::time_point resting_since = Time::now();
    for (;;) {
        if (Work* work = next_for(runner)) {
            resting_since = perform(*work, lock);
        } else if (runner == Runner::callbacks) {
            threads_->await(News::work_ready, lock, {});
        } else if (demanded_.covers(submitted_)) {
            threads_->await(News::work_ready, lock, Time::now() + idle_limit_);
        } else if (const auto due = std::max(last_submission_, resting_since) + idle_limit_; Time::now() < due) {
            threads_->await(News::work_ready, lock, due);
        } else {
            // A program that relies on this once will do so again, and should not crawl.
            idle_limit_ = std::max<Time::duration>(idle_limit_ / 2, 2ms);
            demand(submitted_);
        }
    }
}

bool Scheduler::perform_next(Lock& lock) {
    Work* work = next_for(Runner::device);
    // A callback that calls exit waits here, and is still at the head of its queue.
    Work* callback = busy_with_callback_ ? nullptr : next_for(Runner::callbacks);
    if (work == nullptr || (callback != nullptr && callback->number < work->number)) work = callback;
    if (work == nullptr) return false;
    const std::optional<Runner> outer = std::exchange(this_runner, work->runner);
    perform(*work, lock);
    this_runner = outer;
    return true;
}

// The work stays at the head of its queue meanwhile, which holds back the rest of the lane.
Scheduler::Time::time_point Scheduler::perform(Work& work, Lock& lock) {
    const Runner runner = work.runner;
    const bool skipped = runner == Runner::callbacks && exiting_;
    if (runner == Runner::callbacks) busy_with_callback_ = !skipped;
    if (runner == Runner::device) device_time_ = std::max(device_time_, work.queued_at);
    lock.unlock();
    const auto start = Time::now();
    if (const Task task = std::move(work.task); !skipped) task();
    const auto end = Time::now();
    lock.lock();
    if (runner == Runner::callbacks) busy_with_callback_ = false;
    if (runner == Runner::device) device_time_ += end - start + 1us;
    const Lane lane = work.order.stream;
    done_.add(lane, work.order.sequence);
    offered_[static_cast<int>(runner)].erase(work.number);
    std::list<Work>& queue = queues_[lane];
    queue.pop_front();
    if (queue.empty()) {
        queues_.erase(lane);
    } else if (demanded_.covers(queue.front().order)) {
        offer(queue.front());
    }
    --pending_;
    announce(News::work_ready);
    announce(News::work_done);
    return end;
}

}  // namespace warpsim::runtime
