// Each operation rounds to nearest, finds out on which side of that the exact result lies, and steps there if it must.
#include "machine/arithmetic/directed.h"

#include <algorithm>

#include "machine/arithmetic/emit.h"

namespace warpsim::machine::arithmetic {
namespace {

/// A Rounding, as wide as a lane: mixed widths make slow vector code.
using Mode = u32;
constexpr auto kDown = static_cast<Mode>(Rounding::down), kUp = static_cast<Mode>(Rounding::up);

/// `error` has the sign of the exact result less `nearest`, and is zero or NaN if `nearest` is exact. Neighbours differ
/// by one in their bits, from zero through the subnormals to infinity.
template <typename T>
T stepped(Mode mode, T nearest, double error) {
    using Bits = BitsOf<T>;
    const Bits negative = bits_of(nearest) >> (8 * sizeof(T) - 1);
    const Bits above = error > 0, below = error < 0;
    const Bits outward = mode == (negative != 0 ? kDown : kUp);
    const Bits further = (negative & below) | (~negative & above), nearer = (above | below) ^ further;
    return std::bit_cast<T>(bits_of(nearest) + (outward & further) - (~outward & nearer));
}

/// A double, and what it lacks of the exact result.
struct Unrounded {
    double value, error = 0;
};

Unrounded exact_sum(Mode mode, double a, double b) {
    const bool is_ordered = std::fabs(a) >= std::fabs(b);
    const double larger = is_ordered ? a : b, smaller = is_ordered ? b : a;
    const double sum = a + b;
    // Rounding down, terms that cancel make -0.
    const u64 zero_sign = ((sum == 0) & (mode == kDown)) ? (bits_of(a) | bits_of(b)) & u64{1} << 63 : 0;
    return {double_from(bits_of(sum) | zero_sign), smaller - (sum - larger)};
}

// Floats. A double holds the product of two exactly. Their quotient, or a root, is a float only if it is exact.

float to_float(Mode mode, Unrounded x) {
    const auto nearest = static_cast<float>(x.value);
    return stepped(mode, nearest, (x.value - nearest) + x.error);
}

template <bool Flushes>
struct Floats {
    static float rounded(Mode mode, Unrounded x) {
        const float result = to_float(mode, x);
        return Flushes ? unless_tiny(result, to_float(mode, {2 * x.value, 2 * x.error})) : result;
    }
    static float narrowing(Mode mode, double a) { return rounded(mode, {a}); }
    static float product(Mode mode, float a, float b) { return canonical(rounded(mode, {double{a} * b})); }
    static float quotient(Mode mode, float a, float b) { return canonical(rounded(mode, {double{a} / b})); }
    static float reciprocal(Mode mode, float a) { return quotient(mode, 1, a); }
    static float fused(Mode mode, float a, float b, float c) {
        return canonical(rounded(mode, exact_sum(mode, double{a} * b, c)));
    }
};

// A tiny sum is exact and a root is never tiny, so .ftz needs nothing of these.
float float_sum(Mode mode, float a, float b) { return canonical(to_float(mode, exact_sum(mode, a, b))); }
float float_difference(Mode mode, float a, float b) { return float_sum(mode, a, -b); }
float float_root(Mode mode, float a) { return canonical(to_float(mode, {std::sqrt(double{a})})); }

template <bool Flushes>
Handler float_handler(Operation operation) {
    switch (operation) {
        case Operation::sum: return lanewise<float_sum>();
        case Operation::difference: return lanewise<float_difference>();
        case Operation::product: return lanewise<Floats<Flushes>::product>();
        case Operation::fused: return lanewise<Floats<Flushes>::fused>();
        case Operation::quotient: return lanewise<Floats<Flushes>::quotient>();
        case Operation::reciprocal: return lanewise<Floats<Flushes>::reciprocal>();
        case Operation::root: return lanewise<float_root>();
        case Operation::narrowing: return lanewise<Floats<Flushes>::narrowing>();
        default: return nullptr;
    }
}

// Doubles.

/// A number with the sign of a * b + c, even where that underflows. Such a zero keeps its sign, and a true one is +0.
double residual(double a, double b, double c) {
    const double rest = std::fma(a, b, c), opposite = std::fma(-a, b, -c);
    const double hidden = std::copysign(1.0, rest) - std::copysign(1.0, opposite);
    return ((rest == 0) & (a != 0) & (b != 0)) ? hidden : rest;
}

double sum(Mode mode, double a, double b) {
    const Unrounded exact = exact_sum(mode, a, b);
    return stepped(mode, exact.value, exact.error);
}

double difference(Mode mode, double a, double b) { return sum(mode, a, std::isnan(b) ? b : -b); }

double product(Mode mode, double a, double b) { return stepped(mode, a * b, residual(a, b, -(a * b))); }

double quotient(Mode mode, double a, double b) {
    return stepped(mode, a / b, residual(-(a / b), std::fabs(b), a * std::copysign(1.0, b)));
}

double reciprocal(Mode mode, double a) { return quotient(mode, 1, a); }

double root(Mode mode, double a) {
    const double nearest = std::sqrt(a);
    return stepped(mode, nearest, residual(-nearest, nearest, a));
}

/// size * 2^exponent
struct Term {
    u128 size;
    int exponent;

    /// For a finite number that is not zero. The size has 53 bits.
    static Term of(double a) {
        int exponent = 0;
        const double fraction = std::frexp(std::fabs(a), &exponent);
        return {static_cast<u64>(fraction * 0x1p53), exponent - 53};
    }
    int width() const {
        const auto high = static_cast<u64>(size >> 64);
        return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<u64>(size));
    }
    /// The same number with another exponent. Bits that are lost set the lowest one, which is all that rounding needs.
    Term at(int wanted) const {
        const int shift = wanted - exponent;
        if (shift <= 0) return {size << -shift, wanted};
        const u128 kept = shift < 128 ? size >> shift : 0;
        return {kept | (kept == 0 || kept << shift != size ? 1 : 0), wanted};
    }
};

[[gnu::noinline]] double fused_in_integers(Mode mode, double a, double b, double c) {
    if (!std::isfinite(a) || !std::isfinite(b) || !std::isfinite(c)) return std::fma(a, b, c);
    if (a == 0 || b == 0) return sum(mode, a * b, c);
    if (c == 0) return product(mode, a, b);
    const Term left = Term::of(a), right = Term::of(b), addend = Term::of(c);
    const Term multiple{left.size * right.size, left.exponent + right.exponent};
    // With 126 bits a sum cannot carry out, and terms that are close enough to cancel lose none.
    const int exponent = std::max(multiple.exponent + multiple.width(), addend.exponent + addend.width()) - 126;
    const u128 x = multiple.at(exponent).size, y = addend.at(exponent).size;
    const bool x_negative = std::signbit(a) != std::signbit(b), y_negative = std::signbit(c);
    const Term total{x_negative == y_negative ? x + y : std::max(x, y) - std::min(x, y), exponent};
    if (total.size == 0) return mode == kDown ? -0.0 : 0.0;
    const Term cut = total.at(exponent + total.width() - 64);
    return double_from(Format(Type::f64).round(x > y ? x_negative : y_negative, static_cast<u64>(cut.size),
                                               cut.exponent, static_cast<Rounding>(mode)));
}

/// Knuth's, which is quicker than exact_sum where nothing can overflow.
Unrounded two_sum(double a, double b) {
    const double sum = a + b, of_b = sum - a;
    return {sum, (a - (sum - of_b)) + (b - of_b)};
}

/// The error is found as by Boldo and Muller's ErrFma, which holds where nothing on the way overflows or underflows.
double fused(Mode mode, double a, double b, double c) {
    const double nearest = std::fma(a, b, c), multiple = a * b;
    const bool is_moderate = std::fabs(multiple) > 0x1p-900 && std::fabs(multiple) + std::fabs(c) < 0x1p1000;
    if (!is_moderate || nearest == 0) [[unlikely]]
        return fused_in_integers(mode, a, b, c);
    const Unrounded low = two_sum(c, std::fma(a, b, -multiple)), high = two_sum(multiple, low.value);
    return stepped(mode, nearest, ((high.value - nearest) + high.error) + low.error);
}

Handler double_handler(Operation operation) {
    switch (operation) {
        case Operation::sum: return lanewise<sum>();
        case Operation::difference: return lanewise<difference>();
        case Operation::product: return lanewise<product>();
        case Operation::fused: return lanewise<fused>();
        case Operation::quotient: return lanewise<quotient>();
        case Operation::reciprocal: return lanewise<reciprocal>();
        case Operation::root: return lanewise<root>();
        default: return nullptr;
    }
}

}  // namespace

Handler directed_handler(Operation operation, Type result, bool flushes) {
    if (result == Type::f64) return double_handler(operation);
    return flushes ? float_handler<true>(operation) : float_handler<false>(operation);
}

double directed_fused(Rounding rounding, double a, double b, double c) {
    return fused(static_cast<Mode>(rounding), a, b, c);
}

}  // namespace warpsim::machine::arithmetic
