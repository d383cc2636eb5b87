// The operands that every operation is tried on: all pairs of 32 edge values, then seeded random ones.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>

using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

constexpr int kEdges = 32;
constexpr int kCases = 2 * kEdges * kEdges;
constexpr int kMaxOperands = 4;

/// H and B are half and bfloat16, H2 and B2 pairs of them. Count is a shift or a bit position, and Bit one below 32.
/// Angle lies within pi of zero. Mild32 and Mild64 have a size between 1/16 and 16.
enum Kind { I16, I32, I64, Count, Bit, H, H2, B, B2, F32, F64, Angle, Mild32, Mild64, kKinds };

template <typename To, typename From>
__host__ __device__ To bits_as(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

/// SplitMix64.
inline u64 mix(u64 x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

struct Layout {
    int exponent_bits, fraction_bits;

    int bias() const { return (1 << (exponent_bits - 1)) - 1; }
    u64 sign() const { return 1ULL << (exponent_bits + fraction_bits); }
    u64 infinity() const { return sign() - (1ULL << fraction_bits); }
    u64 power(int exponent) const {
        return exponent > bias() ? infinity() : static_cast<u64>(exponent + bias()) << fraction_bits;
    }
    bool is_nan(u64 bits) const { return (bits & (sign() - 1)) > infinity(); }

    long double value(u64 bits) const {
        const u64 size = bits & (sign() - 1);
        const int exponent = static_cast<int>(size >> fraction_bits);
        const u64 significand = (size & ((1ULL << fraction_bits) - 1)) | (exponent == 0 ? 0 : 1ULL << fraction_bits);
        const long double number = ldexpl(significand, (exponent == 0 ? 1 : exponent) - bias() - fraction_bits);
        return copysignl(is_nan(bits) ? NAN : size == infinity() ? INFINITY : number, (bits & sign()) != 0 ? -1 : 1);
    }
};

inline Layout layout_of(Kind kind) {
    if (kind == H || kind == H2) return {5, 10};
    if (kind == B || kind == B2) return {8, 7};
    return kind == F64 || kind == Mild64 ? Layout{11, 52} : Layout{8, 23};
}

inline u64 real_operand(Layout f, int edge, u64 random) {
    const u64 half = 1ULL << (f.fraction_bits - 1);
    if (edge >= 0) {
        // 0, the least and greatest subnormal, the least normal, about 1, 0.5, 2.5, integer limits, and the very top.
        const u64 sizes[] = {0,
                             1,
                             2 * half - 1,
                             2 * half,
                             f.power(0) - 1,
                             f.power(0),
                             f.power(0) + 1,
                             f.power(-1),
                             f.power(1) + half / 2,
                             f.power(31),
                             f.power(32),
                             f.power(63),
                             f.infinity() - 1,
                             f.infinity(),
                             f.infinity() + half + 1,
                             f.infinity() + half / 2 + 2};
        return sizes[edge / 2] | (edge % 2 == 1 ? f.sign() : 0);
    }
    const u64 choice = mix(random);
    // Short fractions make ties, and close exponents make sums cancel.
    const int zeros = choice % 2 == 0 ? 0 : static_cast<int>((choice >> 8) % f.fraction_bits);
    const u64 rest = (random & f.sign()) | (random & (2 * half - 1)) >> zeros << zeros;
    const auto step = static_cast<int>(choice >> 32 & 0xffff);
    switch (choice >> 1 & 7) {
        case 0: return random & (2 * f.sign() - 1);
        case 1: return rest | static_cast<u64>(step % 3) << f.fraction_bits;
        case 2: return rest | f.power(f.bias() > 15 ? step % 96 - 28 : step % 29 - 14);
        case 3: return rest | f.power(f.bias() > 127 ? step % 32 - 152 : -step % f.bias());
        case 4: return rest | f.power(step % 16);
        default: return rest | f.power(step % 8 - 4);
    }
}

inline u64 integer_operand(int width, int edge, u64 random) {
    const u64 all = ~0ULL >> (64 - width);
    const u64 top = 1ULL << (width - 1);
    const u64 edges[] = {0,      1,       2,        7,         0x7f,       0x80,       0xff,    0x7fff,
                         0x8000, 0x10000, 0x800000, 0x1000001, 0x80000000, 0x807f80ff, top + 1, top};
    if (edge >= 0) return (edge % 2 == 0 ? edges[edge / 2] : ~edges[edge / 2]) & all;
    const u64 choice = mix(random);
    const u64 size = (random & all) >> (choice % 2 == 0 ? 0 : (choice >> 8) % width);
    return ((choice & 2) == 0 ? size : ~size) & all;
}

inline u64 operand(Kind kind, int position, int index) {
    const u64 random = mix(mix(position) + index);
    const int pair[] = {index % kEdges, index / kEdges};
    const int edge = index >= kEdges * kEdges ? -1 : position < 2 ? pair[position] : static_cast<int>(random % kEdges);
    const Layout f = layout_of(kind);
    switch (kind) {
        case I16: return integer_operand(16, edge, random);
        case I32: return integer_operand(32, edge, random);
        case I64: return integer_operand(64, edge, random);
        case Count: {
            const u32 edges[] = {0, 1, 7, 15, 16, 17, 31, 32, 33, 63, 64, 65, 255, 256, 0x10004, 0xffffffff};
            return edge >= 0 ? edges[edge % 16] : random % 70;
        }
        case Bit: return random % 32;
        case H2:
        case B2: return real_operand(f, edge, random) | real_operand(f, -1, mix(~random)) << 16;
        case Angle: return bits_as<u32>(static_cast<float>(static_cast<int>(random) * 0x1p-31 * 3.14159));
        case Mild32:
        case Mild64: return (random & (f.sign() | ((1ULL << f.fraction_bits) - 1))) | f.power(index % 8 - 4);
        default: return real_operand(f, edge, random);
    }
}
