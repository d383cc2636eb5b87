// An instruction's rounding mode, and its .ftz and .sat as ops around its own, so that few handlers need versions.
#pragma once

#include "machine/arithmetic/directed.h"
#include "machine/arithmetic/emit.h"
#include "machine/arithmetic/formats.h"

namespace warpsim::machine::arithmetic {

/// What .rn, .rz, .rm or .rp asks for. Nearest even where the instruction has none.
Rounding rounding_of(const Decoder& d);

/// A source operand, flushed if it is a float and the instruction has .ftz.
Slot float_source(Decoder& d, std::size_t index, Type type);

/// Emits `operand 0 = nearest(sources...)`, then the instruction's .ftz and .sat. With .rz, .rm or .rp, the directed
/// handler of `operation` takes the place of `nearest`.
void emit_rounded(Decoder& d, Handler nearest, Type result, std::array<Slot, 3> sources,
                  Operation operation = Operation::other);

}  // namespace warpsim::machine::arithmetic
