// Decides when queued work runs: as late as a GPU could let it, which is when the host waits for it.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <list>
#include <map>
#include <mutex>

#include "platform/host_threads.h"
#include "runtime/clock.h"

namespace warpsim::runtime {

/// Work runs on two threads of the scheduler's, so that a kernel or a callback may wait for the host. On a platform
/// without threads, the host runs it while it waits. Whether it has run says nothing about what the host may assume:
/// that is known(), which only the host's own waits advance.
class Scheduler {
public:
    enum class Runner : std::uint8_t { device, callbacks };
    using Task = std::function<void()>;
    using Time = std::chrono::steady_clock;

    Lane add_lane();
    /// Gives the next piece of work in `lane` its place, after `clock` and all that is known, and adds it to `clock`.
    /// The same caller must submit() it before any other is placed.
    machine::StreamOrder place(Lane lane, Clock& clock);
    void submit(machine::StreamOrder order, Runner runner, Task task);
    bool is_crowded();

    Clock everything();
    Clock known();
    void learn(const Clock& clock);

    /// Lets the work run, and waits for it no longer than `patience`, if there are threads. Returns whether it is done.
    bool run(const Clock& clock, Time::duration patience);
    void run(const Clock& clock);
    /// As run(), but the first look at unfinished work always finds it unfinished.
    bool poll(const Clock& clock);
    /// Runs all device work but no more callbacks, whose data may be gone by now.
    void drain_at_exit();

    static bool is_in_callback();
    static bool is_in_device_work();
    /// For a task: whether a host thread is blocked until it ends.
    bool is_awaited(const machine::StreamOrder& order);
    /// For a device task: the time on a device that starts work as soon as it is queued.
    Time::time_point device_time() const { return device_time_; }

private:
    struct Work {
        machine::StreamOrder order;
        Runner runner = Runner::device;
        Task task;
        std::uint64_t number = 0;
        Time::time_point queued_at;
    };

    using Lock = std::unique_lock<std::mutex>;
    using News = platform::StreamThreads::News;
    using Deadline = platform::StreamThreads::Deadline;

    template <typename Condition>
    bool wait_until(Lock& lock, Condition is_met, Deadline deadline = {});
    void serve(Runner runner);
    /// Returns false if no work can run.
    bool perform_next(Lock& lock);
    /// Returns when it ended.
    Time::time_point perform(Work& work, Lock& lock);
    void announce(News news);
    Work* next_for(Runner runner);
    void demand(const Clock& clock);
    void offer(const Work& work);

    std::mutex mutex_;
    const std::unique_ptr<platform::StreamThreads> threads_ = platform::make_stream_threads();  ///< may be null
    std::map<Lane, std::list<Work>> queues_;  ///< only lanes with work
    /// For each runner, the heads of queues that have been demanded, by their numbers.
    std::array<std::map<std::uint64_t, Lane>, 2> offered_;
    Clock placed_, submitted_, demanded_, awaited_, done_, known_;
    Lane lanes_ = 0;
    std::uint64_t next_number_ = 0;
    std::size_t pending_ = 0;
    bool started_[2] = {}, busy_with_callback_ = false, exiting_ = false;
    /// A host that waits in a way of its own, for a callback's signal say, gets its work after this long.
    Time::duration idle_limit_ = std::chrono::milliseconds(300);
    Time::time_point last_submission_, device_time_;
};

}  // namespace warpsim::runtime
