#include "platform/host_threads.h"

#include <pthread.h>

#include <array>
#include <condition_variable>
#include <csignal>
#include <thread>
#include <utility>

namespace warpsim::platform {
namespace {

/// The program's own signals belong to the program's own threads.
void block_outside_signals() {
    sigset_t signals;
    sigfillset(&signals);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF}) sigdelset(&signals, fault);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

class DetachedThreads final : public StreamThreads {
public:
    void start(std::function<void()> serve) override {
        std::thread([serve = std::move(serve)] {
            block_outside_signals();
            serve();
        }).detach();
    }

    void await(News news, std::unique_lock<std::mutex>& lock, Deadline deadline) override {
        if (deadline) {
            condition_of(news).wait_until(lock, *deadline);
        } else {
            condition_of(news).wait(lock);
        }
    }

    void announce(News news) override { condition_of(news).notify_all(); }

private:
    std::condition_variable& condition_of(News news) { return conditions_[static_cast<std::size_t>(news)]; }

    std::array<std::condition_variable, 2> conditions_;
};

}  // namespace

ThreadId this_thread() { return ThreadId{pthread_self()}; }

std::unique_ptr<StreamThreads> make_stream_threads() { return std::make_unique<DetachedThreads>(); }

}  // namespace warpsim::platform
