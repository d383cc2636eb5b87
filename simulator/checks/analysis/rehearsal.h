// Runs the few instructions after a load with made-up values, to see what a thread does whichever value it finds.
#pragma once

#include "checks/analysis/function_code.h"

namespace warpsim::checks {

/// For a load that decides a store to the same address: the writes that are made both by a thread that goes on to
/// store and by one that finds the store made. Such is the atomicAdd in Brandes's count of paths:
/// `if (level[u] == -1) level[u] = next; if (level[u] == next) atomicAdd(...)`. In the function's order.
ControlFlow::Instructions writes_made_either_way(const FunctionCode& code, const ptx::Instruction& load,
                                                 const ptx::Instruction& store);

}  // namespace warpsim::checks
