// What a reader or a teacher sees: a verdict on each answer.
#pragma once

#include "command/options.h"
#include "command/supervisor.h"

namespace grade {

/// Gives the exit status. An answer that cannot be graded does not hold up the others.
int grade_answers(const Options& options, const Supervisor& supervisor);

}  // namespace grade
