#include "native/runtime/connection.h"

#include <link.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <system_error>

#include "native/channel/file_journal.h"
#include "native/channel/progress_line.h"
#include "native/platform/unwinding.h"
#include "runtime/embedding.h"

namespace warpsim::native {
namespace {

struct Connection {
    Connection(const report::Settings& settings, const std::string& folder)
        : journal(folder), progress(settings, journal.state().running), session{settings, journal, progress} {}

    FileJournal journal;
    ProgressLine progress;
    report::Session session;
};

/// The command puts the runtime first in LD_PRELOAD; what follows the colon is the user's own.
void leave_environment() {
    unsetenv(kSessionVariable);
    const char* preload = std::getenv("LD_PRELOAD");
    const std::string list = preload != nullptr ? preload : "";
    if (const auto colon = list.find(':'); colon != std::string::npos) {
        setenv("LD_PRELOAD", list.c_str() + colon + 1, 1);
    } else {
        unsetenv("LD_PRELOAD");
    }
}

bool is_for_want_of_memory(const std::exception_ptr& thrown) {
    try {
        if (thrown) std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
        return true;
    } catch (const std::system_error& error) {  // the second is a thread's, whose stack finds no room
        return error.code() == std::errc::not_enough_memory ||
               error.code() == std::errc::resource_unavailable_try_again;
    } catch (...) {
        return false;
    }
    return false;
}

/// The simulator has a C++ library of its own, so this hears of its exceptions and not of the program's.
void give_up_without_memory(SharedState& state) {
    static SharedState* shared = nullptr;
    shared = &state;
    static const std::terminate_handler earlier = std::set_terminate([] {
        if (!is_for_want_of_memory(std::current_exception())) earlier();
        shared->out_of_memory = true;
        std::_Exit(2);
    });
}

/// Takes the channel out of the environment, so that the program's children do not inherit it.
Connection* connect_from_environment() {
    try {
        const char* folder = std::getenv(kSessionVariable);
        if (folder == nullptr) throw std::runtime_error("start it as `warpsim --ptx FILE.ptx PROGRAM`");
        auto* connection = new Connection(read_settings(folder), folder);
        give_up_without_memory(connection->journal.state());
        leave_environment();
        return connection;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpsim: this program cannot reach the simulator: %s\n", error.what());
        std::_Exit(2);
    }
}

Connection& connection() {
    static Connection* const made = connect_from_environment();
    return *made;
}

}  // namespace

void note_crash() {
    auto& stack = connection().journal.state().crash_stack;
    stack = {};
    // The first object that the loader lists is the executable.
    const std::uintptr_t base = _r_debug.r_map->l_addr;
    for (std::uintptr_t& address : std::span(stack).first(unwind_into(stack))) address -= base + 1;
}

}  // namespace warpsim::native

warpsim::report::Session& warpsim::runtime::current_session() { return native::connection().session; }
