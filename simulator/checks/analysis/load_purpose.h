// What a plain load decides. That tells a harmless race from a harmful one, and which advice fits.
#pragma once

#include <compare>
#include <vector>

#include "checks/analysis/function_code.h"

namespace warpsim::checks {

struct LoadPurpose {
    /// A loop waits for the value to change, and does nothing else.
    bool spins = false;
    /// Where the compiler has moved the load out of that loop: the lines of what is left of it.
    std::vector<SourceLine> emptied_loop;
    /// It only saves an atomic on the same address the trouble, and that one's own result decides.
    bool peeks = false;
    /// It decides a claim of the same address, and a count, with no regard for what the claim returns.
    bool decides_a_count = false;
    /// It decides a store to the same address, and an atomicAdd whose result nothing uses, which may be meant as a
    /// flag.
    bool decides_a_tally = false;
    /// The lines that write something computed from it back to the same address, as `x += 1` does.
    std::vector<SourceLine> rewrites_at;
    /// The lines that write the same address or not, by what was loaded. After a spin, only those of a lock.
    std::vector<SourceLine> acts_at;
    /// The lines of writes that at worst make a thread with a stale value repeat work, as in a breadth-first search.
    /// Those that do not relax must also turn out to store equal values.
    std::vector<SourceLine> repeats_at;

    auto operator<=>(const LoadPurpose&) const = default;
};

LoadPurpose study_load(const FunctionCode& code, const ptx::Instruction& load);
/// Whether a branch or a vote depends on the instruction's result.
bool steers(const FunctionCode& code, const ptx::Instruction& instruction);

}  // namespace warpsim::checks
