// Ops that change nothing, but tell a ValueListener that an instruction needs its attention.
#pragma once

#include "machine/decode/function_decoder.h"

namespace warpsim::machine {

/// Where an operand of float arithmetic is a variable that was never set, the compiler puts this NaN in its place.
constexpr std::uint64_t stand_in_for_unset(ptx::Type type) {
    return type == ptx::Type::f64 ? 0x7ff8'0000'0000'0000 : 0x7fc0'0000;
}

/// How an instruction may make an undefined value out of defined ones.
enum class Hazard : std::uint8_t {
    none,
    zero_divisor,
    no_such_bit,  ///< fns, with a base that is out of range
    discard,      ///< its own op starts the watch
};
Hazard hazard_of(const ptx::Instruction& instruction);

/// Starts watching the warp if the instruction's hazard may come true, or it is about to use a stand-in.
void emit_probe_before(FunctionDecoder& decoder);
/// Looks for infinities and NaNs in the results of those instructions whose handlers do not.
void emit_probe_after(FunctionDecoder& decoder);

}  // namespace warpsim::machine
