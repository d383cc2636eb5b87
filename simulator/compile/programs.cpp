#include "compile/programs.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <sstream>
#include <system_error>

namespace warpsim::compile {

namespace fs = std::filesystem;

fs::path find_on_path(const std::string& name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path candidate = fs::path(folder) / name;
        if (access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) return fs::absolute(candidate);
    }
    return {};
}

Child start_program(std::vector<std::string> words, const std::function<bool()>& prepare) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    // The pipe closes unread when exec succeeds, and carries errno when it does not.
    std::array<int, 2> errors{};
    const pid_t child = pipe2(errors.data(), O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
    int error = 0;
    if (child == 0) {
        if (prepare()) execv(arguments[0], arguments.data());
        error = errno;
        _exit(write(errors[1], &error, sizeof error) > 0 ? 127 : 126);
    }
    close(errors[1]);
    const bool failed = read(errors[0], &error, sizeof error) > 0;
    close(errors[0]);
    return {child, failed ? error : 0};
}

Capture::Capture() : file_(memfd_create("output", MFD_CLOEXEC)) {
    if (file_ < 0) throw std::system_error(errno, std::generic_category(), "memfd_create");
}

Capture::~Capture() { close(file_); }

fs::path Capture::path() const { return "/proc/self/fd/" + std::to_string(file_); }

}  // namespace warpsim::compile
