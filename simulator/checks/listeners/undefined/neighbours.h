#pragma once

#include "checks/analysis/function_code.h"
#include "checks/listeners/undefined/origins.h"

namespace warpsim::checks::undefined {

/// PTX has no structs: the copy of one is a run of loads, or of stores, that one line makes to adjoining addresses.
/// Gives the distances from this access to the first of its run and to the last, or zeros if it is alone.
Neighbours find_neighbours(const FunctionCode& code, const ptx::Instruction& access);

}  // namespace warpsim::checks::undefined
