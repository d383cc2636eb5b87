// D = A * B + C: the fragments are unpacked into plain arrays, multiplied there, and packed again.
#include <algorithm>
#include <limits>

#include "machine/arithmetic/float_modifiers.h"
#include "machine/matrix/fragment.h"
#include "machine/matrix/matrix.h"

namespace warpsim::machine::matrix {
namespace {

using namespace arithmetic;

struct Product {
    Fragment d, left, right, c;  ///< D has a line for each of `left`, and in it an element for each line of `right`
    bool saturates = false;
    bool by_xor = false;  ///< for single bits; otherwise by and
    Rounding rounding = Rounding::nearest_even;
};

/// Stores a fragment's lines one after another. `part(word, i)` is the i'th of the Count elements in a register.
template <int Count, typename Word = u32, typename T, typename Part>
void unpack(const Registers& registers, const Fragment& fragment, T* out, Part part) {
    const int length = fragment.element == Element::b1 ? fragment.length / 32 : fragment.length;
    for (const Fragment::Register& held : fragment.distinct_registers()) {
        const Word* words = registers.lanes<Word>(held.slot);
        alignas(32) T tile[kWarpSize * Count];
        for (int lane = 0; lane < kWarpSize; ++lane) {
            for (int i = 0; i < Count; ++i) tile[lane * Count + i] = part(words[lane], i);
        }
        T* corner = out + held.line * length + (fragment.element == Element::b1 ? held.offset / 32 : held.offset);
        if (Count == 1 && fragment.run == 2) {  // two registers share the tile
            for (int lane = 0; lane < kWarpSize; ++lane) corner[lane / 4 * length + lane % 4 * 2] = tile[lane];
        } else {
            for (int line = 0; line < 8; ++line)
                std::memcpy(corner + line * length, tile + line * 4 * Count, sizeof tile / 8);
        }
    }
}

void unpack(const Registers& registers, const Fragment& f, float* out) {
    if (f.element == Element::f16)
        return unpack<2>(registers, f, out, [](u32 w, int i) { return Half::widen(w >> 16 * i); });
    if (f.element == Element::bf16)
        return unpack<2>(registers, f, out, [](u32 w, int i) { return Bfloat::widen(w >> 16 * i); });
    const u32 kept = f.element == Element::tf32 ? 0xffffe000 : ~0U;
    unpack<1>(registers, f, out, [kept](u32 w, int) { return float_from(w & kept); });
}

void unpack(const Registers& registers, const Fragment& f, s32* out) {
    const bool is_signed = f.element == Element::s8 || f.element == Element::s4;
    const auto field = [is_signed](int width) {
        return [width, sign = is_signed ? 1 << (width - 1) : 0](u32 w, int i) {
            return static_cast<s32>((w >> width * i & ((1 << width) - 1)) ^ sign) - sign;
        };
    };
    if (bits_in(f.element) == 8) return unpack<4>(registers, f, out, field(8));
    if (bits_in(f.element) == 4) return unpack<8>(registers, f, out, field(4));
    unpack<1>(registers, f, out, [](u32 w, int) { return static_cast<s32>(w); });
}

void unpack(const Registers& registers, const Fragment& f, double* out) {
    unpack<1, double>(registers, f, out, [](double value, int) { return value; });
}

template <typename T>
void pack(Registers& registers, const Fragment& fragment, Mask mask, const T* in) {
    for (const Fragment::Register& held : fragment.registers) {
        // The tile's lines, each 8 long; a register takes every other element, or as halves both.
        alignas(32) T tile[2 * kWarpSize];
        const T* corner = in + held.line * fragment.length + (held.offset & ~1);
        for (int line = 0; line < 8; ++line)
            std::memcpy(tile + line * 8, corner + line * fragment.length, 8 * sizeof(T));
        if constexpr (std::is_same_v<T, float>) {
            if (fragment.element == Element::f16) {
                write_lanes<u32>(registers, held.slot, mask, [&](int lane) {
                    return Half::narrow(tile[2 * lane]) | Half::narrow(tile[2 * lane + 1]) << 16;
                });
                continue;
            }
        }
        const bool odd = held.offset % 2 == 1;
        write_lanes<T>(registers, held.slot, mask, [&](int lane) {
            const T first = tile[2 * lane], second = tile[2 * lane + 1];
            return odd ? second : first;
        });
    }
}

/// Replaces each sum by finish(sum, total), where `step` folds the pairs of elements into start(sum) to make the total.
template <typename T, typename Start, typename Step, typename Finish>
void multiply(Registers& registers, const Product& p, Mask mask, Start start, Step step, Finish finish) {
    alignas(32) T left[kMaxElements], right[kMaxElements], sums[kMaxElements / 4], across[kMaxElements / 2];
    unpack(registers, p.left, left);
    unpack(registers, p.right, right);
    unpack(registers, p.c, sums);
    const int depth = p.left.element == Element::b1 ? p.left.length / 32 : p.left.length;
    // Eight lines of `right` at a time are turned on their side, so that the innermost loop is one vector.
    for (int column = 0; column < p.right.lines; column += 8) {
        for (int k = 0; k < depth; ++k) {
            for (int j = 0; j < 8; ++j) across[k * 8 + j] = right[(column + j) * depth + k];
        }
        for (int row = 0; row < p.left.lines; row += 8) {
            T* block = sums + row * p.c.length + column;
            T totals[8][8];
            for (int i = 0; i < 8; ++i) {
                for (int j = 0; j < 8; ++j) totals[i][j] = start(block[i * p.c.length + j]);
            }
            for (int k = 0; k < depth; ++k) {
                for (int i = 0; i < 8; ++i) {
                    const T a = left[(row + i) * depth + k];
#pragma GCC unroll 1
                    for (int j = 0; j < 8; ++j) totals[i][j] = step(a, across[k * 8 + j], totals[i][j]);
                }
            }
            for (int i = 0; i < 8; ++i) {
#pragma GCC unroll 1
                for (int j = 0; j < 8; ++j) block[i * p.c.length + j] = finish(block[i * p.c.length + j], totals[i][j]);
            }
        }
    }
    pack(registers, p.d, mask, sums);
}

const Product& product_of(const Op& op) { return *static_cast<const Product*>(op.more); }

/// The products are exact in a float. As on a GPU, they are summed before they meet the accumulator.
void multiply_floats(Registers& registers, const Op& op, Mask mask) {
    multiply<float>(
        registers, product_of(op), mask, [](float) { return -0.0F; },
        [](float a, float b, float total) { return a * b + total; },
        [](float sum, float total) { return canonical(sum + total); });
}

void multiply_doubles(Registers& registers, const Op& op, Mask mask) {
    multiply<double>(
        registers, product_of(op), mask, [](double sum) { return sum; },
        [](double a, double b, double total) { return std::fma(a, b, total); },
        [](double, double total) { return total; });
}

void multiply_doubles_in_mode(Registers& registers, const Op& op, Mask mask) {
    const Rounding rounding = product_of(op).rounding;
    multiply<double>(
        registers, product_of(op), mask, [](double sum) { return sum; },
        [rounding](double a, double b, double total) { return directed_fused(rounding, a, b, total); },
        [](double, double total) { return total; });
}

void multiply_integers(Registers& registers, const Op& op, Mask mask) {
    using Limits = std::numeric_limits<s32>;
    multiply<s32>(
        registers, product_of(op), mask, [](s32) { return 0; }, [](s32 a, s32 b, s32 total) { return a * b + total; },
        [saturates = product_of(op).saturates](s32 sum, s32 total) {
            const s64 exact = s64{sum} + total;
            return static_cast<s32>(saturates ? std::clamp<s64>(exact, Limits::min(), Limits::max()) : exact);
        });
}

void multiply_bits(Registers& registers, const Op& op, Mask mask) {
    multiply<s32>(
        registers, product_of(op), mask, [](s32) { return 0; },
        [by_xor = product_of(op).by_xor](s32 a, s32 b, s32 total) {
            return total + std::popcount<u32>(by_xor ? a ^ b : a & b);
        },
        [](s32 sum, s32 total) { return static_cast<s32>(s64{sum} + total); });
}

/// The types of D, A, B and C. For halves, wmma names only the first and the last.
std::vector<Element> operand_elements(const Decoder& d) {
    std::vector<Element> types = elements_named_by(d);
    if (types.size() == 2) types.insert(types.begin() + 1, 2, Element::f16);
    require(d, types.size() == 4);
    const auto kind = [](Element type) { return type < Element::f64 ? 0 : type == Element::f64 ? 1 : 2; };
    require(d, std::ranges::all_of(types, [&](Element type) { return kind(type) == kind(types[0]); }));
    require(d, bits_in(types[1]) == bits_in(types[2]) && types[0] != Element::bf16);
    return types;
}

}  // namespace

void decode_product(FunctionDecoder& d) {
    const Shape shape = shape_named_by(d);
    const std::vector<Element> types = operand_elements(d);
    const Element factor = types[1];
    d.allow_only({shape.name, "mma", "sync", "aligned", "row", "col", "satfinite", "s4", "u4", "b1", "xor", "and",
                  "popc", "rn", "rz", "rm", "rp"});
    require(d, !d.has("satfinite") || types[0] == Element::s32);

    d.converge();
    Product product{.d = Fragment(d, 0, true, Role::accumulator, types[0], shape),
                    .left = Fragment(d, 1, false, Role::a, types[1], shape),
                    .right = Fragment(d, 2, false, Role::b, types[2], shape),
                    .c = Fragment(d, 3, false, Role::accumulator, types[3], shape),
                    .saturates = d.has("satfinite"),
                    .by_xor = d.has("xor"),
                    .rounding = rounding_of(d)};
    if (shape.is_transposed()) std::swap(product.left, product.right);

    Handler handler = factor == Element::b1      ? multiply_bits
                      : types[0] == Element::s32 ? vectorised<multiply_integers>()
                      : factor == Element::f64   ? vectorised<multiply_doubles>()
                                                 : vectorised<multiply_floats>();
    if (product.rounding != Rounding::nearest_even) {
        require(d, factor == Element::f64);
        handler = multiply_doubles_in_mode;
    }
    const Product* kept = d.keep(std::move(product));
    d.emit(handler, {}).more = kept;
}

}  // namespace warpsim::machine::matrix
