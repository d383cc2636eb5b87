// The program's end of the channel.
#pragma once

#include <string>

#include "native/channel/channel.h"

namespace warpsim::native {

/// Everything is on disk before a call returns, so a crash of the program loses nothing and there is no flush. A
/// record that cannot be written ends the program with status 2.
class FileJournal final : public report::Journal {
public:
    /// Tells the command that the simulator was reached. Throws std::system_error if `folder` is no channel.
    explicit FileJournal(const std::string& folder);
    ~FileJournal() override;
    FileJournal(const FileJournal&) = delete;
    FileJournal& operator=(const FileJournal&) = delete;

    SharedState& state() { return *state_; }
    report::Tallies& tallies() override { return state_->tallies; }

private:
    void write(std::string_view line) override;

    SharedState* state_ = nullptr;
    int file_ = -1;
};

}  // namespace warpsim::native
