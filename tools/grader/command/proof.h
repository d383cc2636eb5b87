// Proves that an exercise's solution passes, and that its starter and near misses fail as they declare.
#pragma once

#include "command/options.h"
#include "command/supervisor.h"

namespace grade {

/// Prints a line for each answer, and gives the exit status.
int prove_answers(const Options& options, const Supervisor& supervisor);

}  // namespace grade
