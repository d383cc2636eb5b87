// Runs one PTX instruction on the machine, over many operands.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace warpsim::testing {

using u64 = std::uint64_t;

struct Operands {
    u64 a = 0, b = 0, c = 0;
};

struct Instruction {
    std::string mnemonic;
    int result_width = 32;
    std::vector<int> source_widths;
};

/// Runs the instruction on each case, and describes the first whose result is not the reference's; "" if none.
/// Some warps run it under a guard, which must keep the other lanes' registers as they were, and where the widths
/// allow, it also runs with its first source as its destination.
std::string first_difference(const Instruction& instruction, const std::vector<Operands>& cases,
                             const std::function<u64(const Operands&)>& reference);

/// Whether a thread that reaches this statement ends the launch as unsupported. It may use %a, %b and %d, of 32 bits.
bool is_refused(const std::string& statement);

}  // namespace warpsim::testing
