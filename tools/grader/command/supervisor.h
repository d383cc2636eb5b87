// However this process ends, it leaves no other process and no temporary file behind.
#pragma once

#include <unistd.h>

#include "command/files.h"
#include "judge/text.h"

namespace grade {

struct Command {
    judge::Texts words;      ///< the first is a full path; no shell is involved
    fs::path folder;         ///< to run in, if not this process's own
    judge::Texts variables;  ///< NAME=VALUE, on top of this process's own
    int out = STDOUT_FILENO;
    int err = STDERR_FILENO;
    unsigned processor_seconds = 0;  ///< for each of its processes; 0 for no limit
    unsigned wall_seconds = 0;       ///< likewise, for them all
};

/// There may be only one. Ctrl-C and its kin end the command that is running, remove the folder, and then end this
/// process. After SIGKILL, a helper process does the first two.
class Supervisor {
public:
    Supervisor();
    ~Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;

    const fs::path& folder() const { return folder_; }

    /// Gives the status as a shell would, once nothing is left of the command's process group.
    int run(Command command) const;

private:
    fs::path folder_;
};

/// A new folder with a name that nobody can guess, for as long as this lives.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const Supervisor& supervisor);
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

unsigned long long random_number();

}  // namespace grade
