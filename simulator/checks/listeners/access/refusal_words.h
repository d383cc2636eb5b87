// Puts a refused access into words.
#pragma once

#include "checks/listeners/access/index_advice.h"

namespace warpsim::checks {

report::Finding explain_refusal(const Evidence& evidence, ThreadId by);

}  // namespace warpsim::checks
