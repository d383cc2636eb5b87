#include "cli/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <system_error>

#include "cli/files.h"
#include "cli/language.h"
#include "compile/programs.h"

namespace warpsim::cli {
namespace {

/// How long an interrupted program may take over its own tidying.
constexpr timespec kGrace{1, 0};

std::vector<pid_t> children() {
    std::vector<pid_t> found;
    for (const pid_t process : all_processes()) {
        // "PID (NAME) STATE PARENT ...", where NAME may hold anything.
        const std::string stat = read_file(fmt::format("/proc/{}/stat", process));
        char state = 0;
        pid_t parent = 0;
        std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> parent;
        if (parent == getpid()) found.push_back(process);
    }
    return found;
}

/// As a subreaper, this process adopts the children of each one it ends, until there are none.
void end_descendants() {
    for (auto generation = children(); !generation.empty(); generation = children()) {
        for (const pid_t child : generation) {
            if (kill(child, SIGKILL) != 0) return;
            waitpid(child, nullptr, 0);
        }
    }
}

/// How many processes the system has killed for lack of memory.
std::uint64_t memory_kills() {
    std::istringstream figures(read_file("/proc/vmstat"));
    std::uint64_t count = 0;
    for (std::string name; figures >> name >> count;) {
        if (name == "oom_kill") return count;
    }
    return 0;
}

const char* name_of_interruption(int number) {
    if (number == SIGINT) return "SIGINT (Ctrl-C)";
    if (number == SIGQUIT) return "SIGQUIT";
    return number == SIGHUP ? "SIGHUP" : "SIGTERM";
}

}  // namespace

Supervisor::Supervisor() {
    sigemptyset(&awaited_);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&awaited_, number);  // as under nohup
    }
    std::signal(SIGCHLD, SIG_DFL);
    sigaddset(&awaited_, SIGCHLD);
    sigset_t held = awaited_;
    sigaddset(&held, SIGPIPE);
    std::signal(SIGXFSZ, [](int) {});  // so that the write fails and can be named; exec undoes this
    sigprocmask(SIG_BLOCK, &held, &original_);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Supervisor::~Supervisor() {
    take_pending_signals();
    if (interrupted()) {
        say(both("warpsim: stopped by {}", "warpsim：收到 {}，已停止", name_of_interruption(interruption_)));
        // Dying of the signal, rather than exiting, is what stops a shell's loop around this command.
        prctl(PR_SET_DUMPABLE, 0);
        raise(interruption_);
    }
    sigprocmask(SIG_SETMASK, &original_, nullptr);
}

void Supervisor::take_pending_signals() {
    constexpr timespec kNow{};
    for (int number = 0; (number = sigtimedwait(&awaited_, nullptr, &kNow)) > 0;) {
        if (number != SIGCHLD) interruption_ = number;
    }
}

pid_t Supervisor::start(const Command& command, int output) const {
    const auto [child, error] = compile::start_program(command.words, [&] {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &original_, nullptr);
        for (const auto& [name, value] : command.environment) setenv(name.c_str(), value.c_str(), 1);
        if (command.output != nullptr) {
            dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
            dup2(output, STDOUT_FILENO);
            dup2(STDOUT_FILENO, STDERR_FILENO);
        }
        return true;
    });
    if (error == 0) return child;
    waitpid(child, nullptr, 0);
    throw Failure(both("cannot run {}: {}", "无法运行 {}：{}", command.words[0], std::strerror(error)));
}

Exit Supervisor::run(const Command& command) {
    const compile::Capture capture;
    const std::uint64_t earlier_kills = memory_kills();
    const pid_t child = start(command, capture.file());
    int status = 0;
    rusage usage{};
    while (wait4(child, &status, WNOHANG, &usage) == 0) {
        siginfo_t cause{};
        const int number = sigtimedwait(&awaited_, &cause, interrupted() ? &kGrace : nullptr);
        if (number == SIGCHLD || (number < 0 && errno == EINTR)) continue;
        if (interrupted()) {
            kill(child, SIGKILL);
        } else {
            interruption_ = number;
            if (cause.si_code != SI_KERNEL) kill(child, number);  // a terminal has already told the child
        }
    }
    // The child may have died of Ctrl-C before this process looked at its own.
    take_pending_signals();
    Exit exit = WIFSIGNALED(status) ? Exit{.signal = WTERMSIG(status)} : Exit{.code = WEXITSTATUS(status)};
    exit.peak_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
    exit.memory_ran_out = exit.status() != 0 && memory_kills() > earlier_kills;
    if (interrupted() || exit.signal == SIGKILL) end_descendants();
    if (command.output != nullptr) *command.output = read_file(capture.path());
    return exit;
}

std::vector<pid_t> all_processes() {
    std::vector<pid_t> found;
    std::error_code gone;
    for (const auto& entry : fs::directory_iterator("/proc", gone)) {
        const std::string name = entry.path().filename();
        if (name.find_first_not_of("0123456789") == std::string::npos) found.push_back(std::stoi(name));
    }
    return found;
}

}  // namespace warpsim::cli
