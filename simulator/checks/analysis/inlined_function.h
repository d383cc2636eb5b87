// A copy of a function with its calls replaced by their bodies. It is only studied, never run: a debug build inlines
// nothing, and this lets a study of one function see what it would in an optimised build.
#pragma once

#include <vector>

#include "checks/analysis/function_code.h"

namespace warpsim::checks {

/// Calls stay if they are atomics, lie too deep, would make it too long, or pass more than single values.
struct InlinedFunction {
    InlinedFunction(const ptx::Module& module, const ptx::Function& original);

    ControlFlow::Instructions copies_of(const ptx::Instruction& original) const;

    ptx::Function function;
    std::vector<const ptx::Instruction*> originals;  ///< what each instruction is a copy of
};

}  // namespace warpsim::checks
