// The program's threads, and those on which streams' work runs beside them.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace warpsim::platform {

/// Differs between threads that exist at the same time.
enum class ThreadId : std::uintptr_t {};
ThreadId this_thread();

class StreamThreads {
public:
    enum class News : std::uint8_t { work_ready, work_done };
    using Deadline = std::optional<std::chrono::steady_clock::time_point>;

    virtual ~StreamThreads() = default;

    /// The thread lives as long as the program, and gets none of its signals.
    virtual void start(std::function<void()> serve) = 0;
    /// Unlocks until the news is announced or the deadline has passed, or for no reason.
    virtual void await(News news, std::unique_lock<std::mutex>& lock, Deadline deadline) = 0;
    virtual void announce(News news) = 0;
};

/// Null on a platform without threads.
std::unique_ptr<StreamThreads> make_stream_threads();

}  // namespace warpsim::platform
