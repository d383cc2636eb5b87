// Writes that may race with a load and yet not change where the program ends up.
#pragma once

#include "checks/analysis/function_code.h"

namespace warpsim::checks {

/// The writes that cannot change what a test of the loaded value finds, provided that they all store one value. What
/// the test then decides does not matter.
ControlFlow::Instructions writes_unseen_by(const FunctionCode& code, const ptx::Instruction& load);

/// For a write that the load decides, to another element: whether it plainly changes what another thread's test finds,
/// with no later round to make up for that. Such is a stencil in place: `if (a[i - 1] == x) a[i] = x`.
bool changes_the_test(const FunctionCode& code, const ptx::Instruction& load, const ptx::Instruction& instruction);

}  // namespace warpsim::checks
