// Rounding toward zero, down and up. The host only ever rounds to nearest, which is all that WebAssembly can do.
#pragma once

#include "machine/arithmetic/formats.h"
#include "machine/op.h"

namespace warpsim::machine::arithmetic {

/// What an instruction computes, as far as rounding goes. `narrowing` is from double to float.
enum class Operation : std::uint8_t { other, sum, difference, product, fused, quotient, reciprocal, root, narrowing };

/// The handler for slots[0] = operation(slots[2], ...), rounded as the Rounding in slots[1] says, which is not to
/// nearest. `flushes` is .ftz. Null for Operation::other.
Handler directed_handler(Operation operation, ptx::Type result, bool flushes);

/// a * b + c, rounded once, and not to nearest.
double directed_fused(Rounding rounding, double a, double b, double c);

}  // namespace warpsim::machine::arithmetic
