// Works out why an index went outside its array, from the access, the launch and the code.
#pragma once

#include <optional>

#include "checks/analysis/index_study.h"
#include "checks/common/wording.h"

namespace warpsim::checks {

/// All that is known of one line's refused accesses in one launch.
struct Evidence {
    const machine::Memory& memory;
    const machine::Launch& launch;
    const IndexStudy& code;
    machine::BadAccess access;  ///< the first of the lowest thread
    std::uint64_t threads = 0;
    std::int64_t furthest = 0;  ///< the highest offset of any warp's first lane

    std::uint64_t value_of(IndexStudy::Argument argument) const;
};

/// Where a global address has left its array so far that it is near another, or none, names the array that was meant.
void trace_to_array(Evidence& evidence);

/// A 32-bit index that has wrapped round.
struct Wrap {
    Text message, note, help;
};
std::optional<Wrap> find_wrap(const Evidence& evidence);

/// For any other access outside a region.
Text overrun_help(const Evidence& evidence);
/// Where the rows of pitched memory are not addressed by its pitch in bytes.
std::optional<Text> pitch_help(const Evidence& evidence);

}  // namespace warpsim::checks
