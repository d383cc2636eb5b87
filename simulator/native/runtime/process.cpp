// Ties the runtime to the life of the process: its crashes, its forks and its exit.
#include <pthread.h>

#include <cstdlib>

#include "native/runtime/heap_blocks.h"
#include "native/runtime/signals.h"
#include "platform/host_watch.h"
#include "runtime/embedding.h"
#include "runtime/runtime.h"

namespace warpsim {
namespace {

using runtime::Runtime;

/// Registered before any of the program's own exit handlers and destructors, so it runs after all of them.
__attribute__((constructor)) void register_exit() {
    on_exit([](int status, void* /*unused*/) { runtime::end_program(status); }, nullptr);
}

}  // namespace

void platform::begin_watching_host() {
    native::install_crash_handler();
    if (!runtime::current_session().settings.checks) native::stop_noting_heap_blocks();
    pthread_atfork([] { Runtime::instance().mutex.lock(); }, [] { Runtime::instance().mutex.unlock(); },
                   [] {
                       Runtime::instance().note_fork_in_child();
                       Runtime::instance().mutex.unlock();
                   });
}

}  // namespace warpsim
