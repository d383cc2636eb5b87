// The ways from a branch to where they meet again. Whether `c ? a : b` becomes a branch or a select is the compiler's
// whim, and sinf() and its kin are full of branches. So where one only chooses values, an undefined condition makes
// those values undefined, and is no fault yet.
#pragma once

#include <algorithm>
#include <optional>

#include "checks/analysis/function_code.h"

namespace warpsim::checks::undefined {

struct Fork {
    /// The branch, and all from there to where its ways meet again. Sorted.
    ControlFlow::Instructions instructions;
    ptx::RegisterList decided;  ///< written on the way, and used after it
    /// It decides no store, barrier or exit, and no loop that reads memory.
    bool only_chooses = false;
    /// Those of them whose loops and table look-ups are no fault either: sin() and its kin, or all if they are
    /// arithmetic on one line, as a call of fmodf() is. Sorted.
    ControlFlow::Instructions mathematics;
    bool has_loop = false;  ///< outside the mathematics
    /// Another test follows, as in `a && b`, which may make the ways come to the same.
    bool has_second_test = false;

    bool holds(const ptx::Instruction* instruction) const {
        return std::ranges::binary_search(instructions, instruction);
    }
    bool is_mathematics(const ptx::Instruction* instruction) const {
        return std::ranges::binary_search(mathematics, instruction);
    }
};

/// Nothing if the instruction is no branch, or its ways never meet.
std::optional<Fork> find_fork(const FunctionCode& code, const ptx::Instruction& branch);

/// Not a load that waits for another thread's store, or orders anything.
bool is_plain_load(const ptx::Instruction& load);

}  // namespace warpsim::checks::undefined
