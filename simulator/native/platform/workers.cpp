#include "platform/workers.h"

#include <condition_variable>
#include <thread>
#include <utility>
#include <vector>

namespace warpsim::platform {
namespace {

class Threads final : public Helpers {
public:
    void start(std::function<void()> work) override { threads_.emplace_back(std::move(work)); }
    void join_all() override {
        for (std::thread& thread : threads_) thread.join();
    }
    void sleep(std::unique_lock<std::mutex>& lock) override { woken_.wait(lock); }
    void wake_all() override { woken_.notify_all(); }

private:
    std::vector<std::thread> threads_;
    std::condition_variable woken_;
};

}  // namespace

std::unique_ptr<Helpers> make_helpers() { return std::make_unique<Threads>(); }

void yield() { std::this_thread::yield(); }

}  // namespace warpsim::platform
