// cvt.
#include <algorithm>
#include <limits>

#include "machine/arithmetic/families.h"
#include "machine/arithmetic/float_modifiers.h"

namespace warpsim::machine::arithmetic {
namespace {

// clang-format off
template <typename To, typename From> To cast(From a) { return static_cast<To>(a); }
template <typename T> T unchanged(T a) { return canonical(a); }
template <typename T> T nearest_whole(T a) { return canonical(std::nearbyint(a)); }
template <typename T> T whole_toward_zero(T a) { return std::isnan(a) ? passed_on(a) : std::trunc(a); }
template <typename T> T whole_below(T a) { return std::isnan(a) ? passed_on(a) : std::floor(a); }
template <typename T> T whole_above(T a) { return std::isnan(a) ? passed_on(a) : std::ceil(a); }
template <typename Element> u32 packed(float a, float b) { return Element::narrow(a) << 16 | Element::narrow(b); }
float from_half(u32 a) { return canonical(Half::widen(a)); }
double from_flushed(float a) { return canonical(a); }
float to_flushed(double a) { return unless_tiny(static_cast<float>(a), static_cast<float>(2 * a)); }
// clang-format on

/// Rounds ties away from zero. A NaN is only cut, and .satfinite steps back from it as from infinity, as on a GPU.
template <bool Finite>
u32 to_tf32(u32 a) {
    const auto is_special = [](u32 bits) { return (bits & 0x7f800000) == 0x7f800000; };
    const u32 rounded = (is_special(a) ? a : a + 0x1000) & 0xffffe000;
    return Finite && is_special(rounded) ? rounded - 0x2000 : rounded;
}

/// Drops the fraction and saturates. NaN gives zero from float to 32 bits, and else the top bit alone.
template <typename To, typename From>
To truncated(From a) {
    using Limits = std::numeric_limits<To>;
    constexpr From kLowest = Limits::min();
    constexpr auto kBeyond = static_cast<From>(u128{Limits::max()} + 1);
    constexpr To kFromNan = sizeof(To) == 8 || sizeof(From) == 8 ? static_cast<To>(u64{1} << (8 * sizeof(To) - 1)) : 0;
    const From above = a > kLowest ? a : kLowest;
    const auto inside = static_cast<To>(above < kBeyond ? above : 0);
    return std::isnan(a) ? kFromNan : a >= kBeyond ? Limits::max() : inside;
}

bool is_real(Type type) { return is_half(type) || type == Type::f32 || type == Type::f64 || type == Type::tf32; }
bool is_native(Type type) { return type == Type::f32 || type == Type::f64; }
s128 integer_value(u64 bits, bool is_signed) { return is_signed ? s128{static_cast<s64>(bits)} : s128{bits}; }

/// The mode of .rni, .rzi, .rmi or .rpi, numbered as Rounding is, or -1.
int whole_rounding(const Decoder& d) { return which(d, {"rni", "rzi", "rmi", "rpi"}); }

Handler whole_handler(int mode, Type type) {
    return by_float(type, [mode]<typename T>(T) {
        const Handler handlers[] = {lanewise<nearest_whole<T>>(), lanewise<whole_toward_zero<T>>(),
                                    lanewise<whole_below<T>>(), lanewise<whole_above<T>>()};
        return handlers[mode];
    });
}

double whole(int mode, double a) {
    constexpr double (*kFunctions[])(double) = {nearest_whole, whole_toward_zero, whole_below, whole_above};
    return mode < 0 ? a : kFunctions[mode](a);
}

/// Reads a floating-point source of any format. .ftz applies to a float, unless it is on its way to a half.
auto real_reader(const Decoder& d, Type to, Type from) {
    return
        [format = Format(from), flushes = d.has("ftz") && from == Type::f32 && to != Type::f16,
         mode = whole_rounding(d)](u64 bits) { return whole(mode, format.value(flushes ? format.flush(bits) : bits)); };
}

void integer_to_integer(Decoder& d, Type to, Type from) {
    d.allow_only({"sat"});
    if (d.has("sat")) {
        return emit_scalar(d, to, {from}, [=](const Values& v) {
            return saturate(integer_value(v.a, ptx::is_signed(from)), width_of(to), ptx::is_signed(to));
        });
    }
    Slot source = width_of(to) > width_of(from) ? extended_source(d, 1, from) : d.source(1, from);
    Handler handler = extension_handler(to);  // the register may be wider than the type
    if (width_of(from) == 64 && width_of(to) < 32) source = compute(d, lanewise<cast<u32, u64>>(), source);
    if (width_of(from) == 64 && width_of(to) == 32) handler = lanewise<cast<u32, u64>>();
    if (width_of(from) < 64 && width_of(to) == 64) {
        handler = ptx::is_signed(from) ? lanewise<cast<s64, s32>>() : lanewise<cast<u64, u32>>();
    }
    d.emit(handler, {d.destination(0, to), source});
}

void integer_to_real(Decoder& d, Type to, Type from) {
    d.allow_only({"rn", "rz", "rm", "rp", "ftz", "sat"});
    require(d, !is_pair(to) && to != Type::tf32);
    const Rounding rounding = rounding_of(d);
    if (is_native(to) && rounding == Rounding::nearest_even) {
        const Handler handler = by_float(to, [from]<typename To>(To) {
            return by_integer(from, []<typename From>(From) { return lanewise<cast<To, From>>(); });
        });
        return emit_rounded(d, handler, to, {extended_source(d, 1, from)});
    }
    emit_scalar(d, to, {from},
                [rounding, format = Format(to), is_signed = ptx::is_signed(from), sat = d.has("sat")](const Values& v) {
                    const s128 value =
                        sat ? std::clamp<s128>(integer_value(v.a, is_signed), 0, 1) : integer_value(v.a, is_signed);
                    return format.round(value < 0, static_cast<u64>(value < 0 ? -value : value), 0, rounding);
                });
}

void real_to_integer(Decoder& d, Type to, Type from) {
    d.allow_only({"rni", "rzi", "rmi", "rpi", "ftz", "sat"});
    const int mode = whole_rounding(d);
    require(d, mode >= 0 && !is_pair(from) && from != Type::tf32);
    if (is_native(from) && width_of(to) >= 32) {
        Slot source = float_source(d, 1, from);
        if (!d.has("rzi")) source = compute(d, whole_handler(mode, from), source);
        const Handler handler = by_float(from, [to]<typename From>(From) {
            return by_integer(to, []<typename To>(To) { return lanewise<truncated<To, From>>(); });
        });
        d.emit(handler, {d.destination(0, to), source});
        return;
    }
    const int width = width_of(to);
    const u64 from_nan = width == 64 || from == Type::f64 ? u64{1} << (width - 1) : 0;
    emit_scalar(d, to, {from}, [=, read = real_reader(d, to, from), is_signed = ptx::is_signed(to)](const Values& v) {
        const double value = read(v.a);
        if (std::isnan(value)) return from_nan;
        return saturate(static_cast<s128>(std::clamp(value, -0x1p64, 0x1p64)), width, is_signed);
    });
}

/// The vectorised conversions to and from 16 bits. Null where there is none.
Handler half_handler(const Decoder& d, Type to, Type from) {
    if (rounding_of(d) != Rounding::nearest_even || which(d, {"ftz", "sat", "relu", "satfinite"}) >= 0) return nullptr;
    if (to == Type::f32 && from == Type::f16) return lanewise<from_half>();
    if (to == Type::f32 && from == Type::bf16) return lanewise<Bfloat::widen>();
    if (from != Type::f32) return nullptr;
    switch (to) {
        case Type::f16: return lanewise<Half::narrow>();
        case Type::bf16: return lanewise<Bfloat::narrow>();
        case Type::f16x2: return lanewise<packed<Half>>();
        case Type::bf16x2: return lanewise<packed<Bfloat>>();
        default: return nullptr;
    }
}

void native_to_native(Decoder& d, Type to, Type from) {
    d.allow_only({"rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi", "ftz", "sat"});
    const int mode = whole_rounding(d);
    require(d, mode < 0 || to == from);
    const Handler narrow = d.has("ftz") ? lanewise<to_flushed>() : lanewise<cast<float, double>>();
    const Handler widen = d.has("ftz") ? lanewise<from_flushed>() : lanewise<cast<double, float>>();
    const Handler handler = mode >= 0         ? whole_handler(mode, to)
                            : to == from      ? by_float(to, WARPSIM_LANEWISE(unchanged))
                            : to == Type::f64 ? widen
                                              : narrow;
    const bool narrows = to == Type::f32 && from == Type::f64;
    emit_rounded(d, handler, to, {float_source(d, 1, from)}, narrows ? Operation::narrowing : Operation::other);
}

void float_to_tf32(Decoder& d) {
    d.allow_only({"rna", "satfinite"});
    require(d, d.type(1) == Type::f32);
    emit_vector(d, d.has("satfinite") ? lanewise<to_tf32<true>>() : lanewise<to_tf32<false>>(), Type::b32, {Type::f32});
}

void real_to_real(Decoder& d, Type to, Type from) {
    if (is_native(to) && is_native(from)) return native_to_native(d, to, from);
    if (to == Type::tf32) return float_to_tf32(d);
    d.allow_only({"rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi", "ftz", "sat", "relu", "satfinite"});
    require(d, !is_pair(from) && from != Type::tf32 && (whole_rounding(d) < 0 || to == from));
    if (const Handler handler = half_handler(d, to, from)) {
        if (is_pair(to)) return emit_vector(d, handler, to, {from, from});
        return emit_vector(d, handler, to, {from});
    }
    const auto convert = [read = real_reader(d, to, from), format = Format(to), rounding = rounding_of(d),
                          flushes = d.has("ftz") && to == Type::f32, sat = d.has("sat"), relu = d.has("relu"),
                          finite = d.has("satfinite"), source = Format(from),
                          keeps_payload = to == Type::f64 || from == Type::f64](u64 bits) {
        const double value = read(bits);
        if (std::isnan(value) && keeps_payload && !sat) return format.convert_nan(bits, source);
        u64 result = format.round(sat ? saturated(value) : value, rounding);
        if (flushes) result = format.flush(result);
        if (finite && (result & ~format.sign()) == format.infinity()) --result;
        return relu && (result & format.sign()) != 0 ? 0 : result;
    };
    if (is_pair(to)) {
        emit_scalar(d, to, {from, from}, [convert](const Values& v) { return convert(v.a) << 16 | convert(v.b); });
    } else {
        emit_scalar(d, to, {from}, [convert](const Values& v) { return convert(v.a); });
    }
}

/// cvt.pack saturates two integers into the low bits, and fills what is left from a third.
void decode_pack(Decoder& d) {
    d.allow_only({"pack", "sat", "u2", "s2", "u4", "s4"});
    const int form = which(d, {"u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16"});
    require(d, form >= 0);
    const int width = 2 << form / 2;
    const auto meaning = [width, is_signed = form % 2 == 1](const Values& v) {
        const auto part = [&](u64 bits) {
            return saturate(static_cast<s64>(bits), width, is_signed) & low_bits(width);
        };
        return (v.c << width | part(v.a)) << width | part(v.b);
    };
    if (width == 16) return emit_scalar(d, Type::u32, {Type::s32, Type::s32}, meaning);
    emit_scalar(d, Type::u32, {Type::s32, Type::s32, Type::b32}, meaning);
}

void decode_cvt(Decoder& d) {
    if (d.has("pack")) return decode_pack(d);
    require(d, d.instruction().types.size() == 2);
    const Type to = d.type(0);
    const Type from = d.type(1);
    if (is_real(from)) return is_real(to) ? real_to_real(d, to, from) : real_to_integer(d, to, from);
    return is_real(to) ? integer_to_real(d, to, from) : integer_to_integer(d, to, from);
}

}  // namespace

void add_conversions(InstructionSet& set) { set["cvt"] = decode_cvt; }

}  // namespace warpsim::machine::arithmetic
