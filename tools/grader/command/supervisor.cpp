#include "command/supervisor.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <system_error>

#include "compile/programs.h"
#include "judge/run.h"

namespace grade {
namespace {

static_assert(SIGKILL == judge::kSignalKilled && SIGXCPU == judge::kSignalOutOfTime);

constexpr int kStopSignals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

// Signal handlers use these.
std::atomic<pid_t> sweeper;
std::atomic<int> lifeline;
std::atomic<pid_t> running_group;
std::atomic<bool> out_of_time;

void require(bool succeeded, const char* call) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

fs::path make_folder_in(const fs::path& parent, const char* pattern) {
    std::string path = parent / pattern;
    if (mkdtemp(path.data()) != nullptr) return fs::canonical(path);
    if (errno == ENOSPC) fail(judge::words::kNoRoom, {parent.native()});
    fail_to_write(path);
}

/// A process that is dying, or tidying up after itself, may still change what is in the folder.
void remove_folder(const fs::path& folder) {
    constexpr int kAttempts = 50;
    constexpr useconds_t kPause = 10'000;
    std::error_code error;
    for (int attempt = 0; attempt < kAttempts; ++attempt, usleep(kPause)) {
        fs::remove_all(folder, error);
        if (!error) return;
    }
}

/// The helper's whole life. It is told of each process group, and of 0 when that has ended.
[[noreturn]] void sweep(int line, const fs::path& folder) {
    setsid();
    pid_t group = 0;
    while (read(line, &group, sizeof group) > 0) continue;
    if (group != 0) kill(-group, SIGKILL);
    remove_folder(folder);
    _exit(0);
}

void tell_sweeper(pid_t group) { send(lifeline, &group, sizeof group, MSG_NOSIGNAL); }

void let_sweeper_finish() {
    close(lifeline.exchange(-1));
    waitpid(sweeper, nullptr, 0);
}

/// Dying of the signal, rather than exiting, is what stops a shell's loop around this command.
void stop(int number) {
    let_sweeper_finish();
    prctl(PR_SET_DUMPABLE, 0);
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void cut_short(int /*number*/) {
    out_of_time = true;
    if (const pid_t group = running_group; group != 0) kill(-group, SIGKILL);
}

/// In the child. If it fails, the cause is in errno.
bool prepare(Command& command) {
    setpgid(0, 0);
    tell_sweeper(getpid());
    const rlimit no_core{0, 0}, processor{command.processor_seconds, command.processor_seconds + 1};
    setrlimit(RLIMIT_CORE, &no_core);
    if (command.processor_seconds != 0) setrlimit(RLIMIT_CPU, &processor);
    for (std::string& variable : command.variables) putenv(variable.data());
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(command.out, STDOUT_FILENO) >= 0 &&
           dup2(command.err, STDERR_FILENO) >= 0 && (command.folder.empty() || chdir(command.folder.c_str()) == 0);
}

pid_t start(Command& command) {
    const auto [child, cause] = warpsim::compile::start_program(command.words, [&] { return prepare(command); });
    if (cause == 0) return child;
    tell_sweeper(0);
    waitpid(child, nullptr, 0);
    fail(judge::words::kCannotStart, {command.words[0], std::strerror(cause)});
}

}  // namespace

Supervisor::Supervisor() {
    // Held back until there is someone to remove the folder. The sweeper never takes them.
    sigset_t held, original;
    sigemptyset(&held);
    for (const int number : kStopSignals) sigaddset(&held, number);
    sigprocmask(SIG_BLOCK, &held, &original);
    std::signal(SIGCHLD, SIG_DFL);

    int ends[2];
    require(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0, "socketpair");
    const char* chosen = std::getenv("TMPDIR");
    folder_ = make_folder_in(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp", "hello-grade-XXXXXX");
    sweeper = fork();
    if (sweeper < 0) rmdir(folder_.c_str());
    require(sweeper >= 0, "fork");
    close(ends[sweeper == 0 ? 1 : 0]);
    if (sweeper == 0) sweep(ends[0], folder_);
    lifeline = ends[1];

    for (const int number : kStopSignals) {
        if (std::signal(number, stop) == SIG_IGN) std::signal(number, SIG_IGN);  // as under nohup
    }
    std::signal(SIGALRM, cut_short);
    std::signal(SIGXFSZ, [](int) {});  // so that the write fails and can be named; exec undoes this
    sigprocmask(SIG_SETMASK, &original, nullptr);
}

Supervisor::~Supervisor() { let_sweeper_finish(); }

int Supervisor::run(Command command) const {
    const pid_t child = start(command);
    running_group = child;
    out_of_time = false;
    alarm(command.wall_seconds);
    // Not reaped yet, so that the group's number cannot pass to another process.
    siginfo_t ending{};
    waitid(P_PID, child, &ending, WEXITED | WNOWAIT);
    alarm(0);
    kill(-child, SIGKILL);
    running_group = 0;
    tell_sweeper(0);
    waitpid(child, nullptr, 0);
    if (out_of_time) return judge::kStatusOfSignal + SIGXCPU;
    return ending.si_code == CLD_EXITED ? ending.si_status : judge::kStatusOfSignal + ending.si_status;
}

TemporaryFolder::TemporaryFolder(const Supervisor& supervisor) : path_(make_folder_in(supervisor.folder(), "XXXXXX")) {}

TemporaryFolder::~TemporaryFolder() { remove_folder(path_); }

unsigned long long random_number() {
    unsigned long long number = 0;
    require(getentropy(&number, sizeof number) == 0, "getentropy");
    return number;
}

}  // namespace grade
