// The words that describe a race.
#pragma once

#include "checks/listeners/race/race_log.h"

namespace warpsim::checks::race {

/// `spin`: a wait on a plain flag in the same launch, which may be all that is wrong. Null if there is none.
report::Finding explain(const machine::Launch& launch, const Race& race, std::uint64_t threads, const Race* spin,
                        Catalog& catalog);
/// For a launch that has outgrown the check's records.
report::Finding explain_incomplete_check(const machine::Launch& launch);

}  // namespace warpsim::checks::race
