// What would mend a race. It looks at the code around the two lines, so as not to advise what is there already.
#pragma once

#include "checks/listeners/race/race_log.h"

namespace warpsim::checks::race {

struct Advice {
    Text help;
    Text note;  ///< may be empty
};

/// `spin` is as for explain().
Advice advise(const machine::Launch& launch, const Race& race, const Race* spin, Catalog& catalog);

}  // namespace warpsim::checks::race
