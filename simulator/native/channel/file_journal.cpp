#include "native/channel/file_journal.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace warpsim::native {
namespace {

int open_or_throw(const std::string& path, int flags) {
    const int file = open(path.c_str(), flags | O_CLOEXEC);
    if (file < 0) throw std::system_error(errno, std::generic_category(), path);
    return file;
}

SharedState* map_state(const std::string& path) {
    const int file = open_or_throw(path, O_RDWR);
    void* mapping = mmap(nullptr, sizeof(SharedState), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (mapping == MAP_FAILED) throw std::system_error(errno, std::generic_category(), path);
    return static_cast<SharedState*>(mapping);
}

}  // namespace

FileJournal::FileJournal(const std::string& folder)
    : state_(map_state(folder + "/" + kStateFile)),
      file_(open_or_throw(folder + "/" + kJournalFile, O_WRONLY | O_APPEND)) {
    write("{\"record\":\"joined\"}\n");
}

FileJournal::~FileJournal() {
    munmap(state_, sizeof(SharedState));
    close(file_);
}

void FileJournal::write(std::string_view line) {
    // One write to a file opened for appending: records of several threads never interleave.
    const ssize_t written = ::write(file_, line.data(), line.size());
    if (written == std::ssize(line)) return;
    state_->journal_error = written < 0 ? errno : ENOSPC;
    std::fflush(stdout);
    std::_Exit(2);
}

}  // namespace warpsim::native
