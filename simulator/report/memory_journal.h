#pragma once

#include <mutex>
#include <string>

#include "report/journal.h"

namespace warpsim::report {

/// For a reader in the same process.
class MemoryJournal final : public Journal {
public:
    std::string text() const {
        const std::lock_guard lock(mutex_);
        return text_;
    }
    Tallies& tallies() override { return tallies_; }

private:
    void write(std::string_view line) override {
        const std::lock_guard lock(mutex_);
        text_ += line;
    }

    mutable std::mutex mutex_;
    std::string text_;
    Tallies tallies_;
};

}  // namespace warpsim::report
