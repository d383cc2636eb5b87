// A kernel that indexes a pitched allocation by its width may never put an undefined value where it matters: it works
// on the padding, and leaves most rows as they were. What gives it away is where it stops.
#pragma once

#include <atomic>
#include <optional>

#include "machine/events.h"
#include "report/finding.h"

namespace warpsim::checks::undefined {

/// What one launch has touched of one pitched allocation. Its threads may note accesses at the same time.
class PitchedUse {
public:
    /// True for the launch's first access.
    bool note(const machine::Access& access);
    /// A finding if the launch used the padding, and stopped where the rows would end if there were none. Starts
    /// afresh.
    std::optional<report::Finding> judge(const machine::Region& region, const machine::Launch& launch);

private:
    std::atomic<std::uint64_t> end_ = 0;
    std::atomic<const machine::Site*> in_padding_ = nullptr;
};

}  // namespace warpsim::checks::undefined
