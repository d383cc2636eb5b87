// The host threads that share a launch.
#pragma once

#include <functional>
#include <memory>
#include <mutex>

namespace warpsim::platform {

/// The threads that help the one that made this object.
class Helpers {
public:
    virtual ~Helpers() = default;

    /// The new thread inherits the caller's floating-point modes.
    virtual void start(std::function<void()> work) = 0;
    virtual void join_all() = 0;
    /// Unlocks until wake_all() is called, or for no reason.
    virtual void sleep(std::unique_lock<std::mutex>& lock) = 0;
    virtual void wake_all() = 0;
};

/// Null on a platform without threads.
std::unique_ptr<Helpers> make_helpers();

/// Lets another thread have the processor.
void yield();

}  // namespace warpsim::platform
