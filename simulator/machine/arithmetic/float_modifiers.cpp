#include "machine/arithmetic/float_modifiers.h"

namespace warpsim::machine::arithmetic {

Rounding rounding_of(const Decoder& d) {
    const int mode = which(d, {"rn", "rz", "rm", "rp"});
    return mode < 0 ? Rounding::nearest_even : static_cast<Rounding>(mode);
}

Slot float_source(Decoder& d, std::size_t index, Type type) {
    const Slot slot = d.source(index, type);
    return type == Type::f32 && d.has("ftz") ? compute(d, lanewise<flushed>(), slot) : slot;
}

void emit_rounded(Decoder& d, Handler nearest, Type result, std::array<Slot, 3> sources, Operation operation) {
    const Slot slot = d.destination(0, result);
    const Rounding rounding = rounding_of(d);
    if (rounding == Rounding::nearest_even || operation == Operation::other) {
        d.emit(nearest, {slot, sources[0], sources[1], sources[2]});
    } else {
        const Slot mode = d.constant(static_cast<u64>(rounding), Type::b32);
        d.emit(directed_handler(operation, result, d.has("ftz")), {slot, mode, sources[0], sources[1], sources[2]});
    }
    if (result == Type::f32 && d.has("ftz")) d.emit(lanewise<flushed>(), {slot, slot});
    if (d.has("sat")) d.emit(by_float(result, WARPSIM_LANEWISE(saturated)), {slot, slot});
}

}  // namespace warpsim::machine::arithmetic
