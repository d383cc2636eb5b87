// The comparisons that decide whether an instruction runs.
#pragma once

#include <vector>

#include "checks/analysis/value_flow.h"

namespace warpsim::checks {

struct Condition {
    const ptx::Instruction* comparison = nullptr;
    bool outcome = true;          ///< the one that leads to the instruction
    bool is_alternative = false;  ///< another comparison may lead there without it
};

/// Those of the branches around the instruction, of the returns before it, and of the loops that it is in.
std::vector<Condition> conditions_of(const ptx::Function& function, const ValueFlow& flow,
                                     const ptx::Instruction& instruction);

}  // namespace warpsim::checks
