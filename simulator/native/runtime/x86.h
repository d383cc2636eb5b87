// As much of x86-64 as it takes to tell how long an instruction is, and which memory it uses.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace warpsim::native::x86 {

/// In the order of their numbers in an instruction.
using Registers = std::array<std::uint64_t, 16>;
inline constexpr int kRsp = 4, kRsi = 6, kRdi = 7;

struct Operand {
    int base = -1, index = -1, scale = 1;
    std::uint64_t displacement = 0;            ///< the whole address, where that is relative to the instruction
    bool is_read = false, is_written = false;  ///< neither for lea and prefetches

    std::uint64_t address(const Registers& registers) const {
        return displacement + (base < 0 ? 0 : registers[base]) + (index < 0 ? 0 : registers[index] * scale);
    }
};

struct Instruction {
    int length = 0;
    /// Those whose address needs more than the general registers are left out, and so is the stack of a push or call.
    std::array<std::optional<Operand>, 2> memory;
    std::uint64_t immediate = 0;  ///< if it has 32 bits
    bool is_call = false, enters_system = false;
};

/// Empty for what compilers do not write.
std::optional<Instruction> decode(const std::uint8_t* code);

}  // namespace warpsim::native::x86
