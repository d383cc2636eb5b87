// Finding and starting nvcc and other programs, for the commands that follow the recipe. Each waits in its own way.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace warpsim::compile {

/// Empty if the PATH has no such program.
std::filesystem::path find_on_path(const std::string& name);

struct Child {
    pid_t id = 0;   ///< the caller reaps it, even after an error
    int error = 0;  ///< the errno for which it did not become the program
};

/// The first word is a path; no shell is involved. `prepare` runs in the child, and if it gives false leaves the cause
/// in errno. Throws std::system_error if there can be no child.
Child start_program(std::vector<std::string> words, const std::function<bool()>& prepare);

/// A file in memory, since what a compiler says about a full disk cannot be written there.
class Capture {
public:
    Capture();
    ~Capture();
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;

    int file() const { return file_; }
    std::filesystem::path path() const;

private:
    int file_;
};

}  // namespace warpsim::compile
