// Rounding toward zero, down and up, against the processor's own in those modes.
#include <gtest/gtest.h>

#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <random>

#include "instruction.h"
#include "tests/machine/rig.h"

namespace warpsim::testing {
namespace {

constexpr std::pair<const char*, int> kModes[] = {{".rz", FE_TOWARDZERO}, {".rm", FE_DOWNWARD}, {".rp", FE_UPWARD}};

template <typename T>
using Bits = std::conditional_t<sizeof(T) == 8, u64, std::uint32_t>;
template <typename T>
using Meaning = T (*)(T, T, T);

template <typename T>
u64 bits_of(T value) {
    return std::bit_cast<Bits<T>>(value);
}

template <typename T>
T value_of(u64 bits) {
    return std::bit_cast<T>(static_cast<Bits<T>>(bits));
}

/// The volatiles keep the arithmetic between the two changes of mode.
template <typename T>
T in_mode(int mode, Meaning<T> meaning, T a, T b, T c) {
    const volatile T operands[] = {a, b, c};
    std::fesetround(mode);
    const volatile T result = meaning(operands[0], operands[1], operands[2]);
    std::fesetround(FE_TONEAREST);
    return result;
}

/// Every triple of the edges, then random ones: of any size, with short fractions that give exact results, with
/// products next to the least normal number or the greatest, and with an addend that nearly cancels.
template <typename T>
std::vector<Operands> cases() {
    using Limits = std::numeric_limits<T>;
    std::vector<u64> edges;
    for (const T size : {T{0}, Limits::denorm_min(), Limits::min() - Limits::denorm_min(), Limits::min(), T{0.5},
                         1 - Limits::epsilon() / 2, T{1}, T{3}, Limits::max(), Limits::infinity()}) {
        edges.insert(edges.end(), {bits_of(size), bits_of(-size)});
    }
    std::vector<Operands> all;
    for (const u64 a : edges) {
        for (const u64 b : edges) {
            for (const u64 c : edges) all.push_back({a, b, c});
        }
    }
    const u64 nan = bits_of(Limits::quiet_NaN()) + 5, one = bits_of(T{1});
    all.insert(all.end(), {{nan, one, one}, {one, nan, one}, {one, one, nan}});

    std::mt19937_64 random(11);
    const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
    const auto around = [&](int exponent) {
        const int kept = random() % 2 == 0 ? Limits::digits - 1 : between(1, Limits::digits - 1);
        const T size = 1 + std::ldexp(static_cast<T>(random() >> (64 - kept)), -kept);
        return std::ldexp(random() % 2 == 0 ? size : -size, exponent);
    };
    const int lowest = Limits::min_exponent - Limits::digits, highest = Limits::max_exponent - 1;
    for (int i = 0; i < 12000; ++i) {
        const int first = between(lowest, highest), nearby = between(-2 * Limits::digits, 2 * Limits::digits);
        const int extreme = random() % 2 == 0 ? highest : between(lowest - 2, Limits::min_exponent);
        const int seconds[] = {between(lowest, highest), first + nearby / 2, extreme - first, first - extreme};
        const T a = around(first), b = around(seconds[random() % 4]);
        const T addends[] = {around(between(lowest, highest)), -a * b, std::ldexp(a * b, nearby), a * b * around(-1)};
        const T c = addends[random() % 4];
        all.push_back({bits_of(a), bits_of(b), bits_of(std::isnan(c) ? 0 : c)});
    }
    return all;
}

template <typename T>
struct Operation {
    std::string name;
    std::size_t sources;
    Meaning<T> meaning;
};

template <typename T>
std::vector<Operation<T>> operations() {
    return {
        {"add", 2, [](T a, T b, T) { return a + b; }},      {"sub", 2, [](T a, T b, T) { return a - b; }},
        {"mul", 2, [](T a, T b, T) { return a * b; }},      {"fma", 3, [](T a, T b, T c) { return std::fma(a, b, c); }},
        {"div", 2, [](T a, T b, T) { return a / b; }},      {"rcp", 1, [](T a, T, T) { return 1 / a; }},
        {"sqrt", 1, [](T a, T, T) { return std::sqrt(a); }}};
}

u64 as_a_gpu_has_it(float result) { return std::isnan(result) ? 0x7fffffff : bits_of(result); }
u64 as_a_gpu_has_it(double result) { return bits_of(result); }

template <typename T>
void compare_with_the_processor(const std::string& type) {
    constexpr int kWidth = 8 * sizeof(T);
    const std::vector<Operands> all = cases<T>();
    for (const Operation<T>& operation : operations<T>()) {
        for (const auto& [suffix, mode] : kModes) {
            const auto reference = [&](const Operands& v) {
                return as_a_gpu_has_it(
                    in_mode(mode, operation.meaning, value_of<T>(v.a), value_of<T>(v.b), value_of<T>(v.c)));
            };
            const Instruction instruction{operation.name + suffix + type, kWidth,
                                          std::vector(operation.sources, kWidth)};
            EXPECT_EQ(first_difference(instruction, all, reference), "");
        }
    }
}

TEST(DirectedRounding, FloatsAgreeWithTheProcessor) { compare_with_the_processor<float>(".f32"); }

TEST(DirectedRounding, DoublesAgreeWithTheProcessor) { compare_with_the_processor<double>(".f64"); }

float flushed(float a) { return std::fpclassify(a) == FP_SUBNORMAL ? std::copysign(0.0F, a) : a; }

/// .ftz flushes what is subnormal once it is rounded to 24 bits, as if the exponent had no limit. Rounding twice in one
/// direction is rounding once, so a double can stand for the exact result.
float narrowed_and_flushed(int mode, double wide) {
    const Meaning<double> narrow = [](double a, double scale, double) -> double {
        return static_cast<float>(a * scale);
    };
    const bool is_tiny = std::fabs(in_mode(mode, narrow, wide, 0x1p64, 0.0)) < 0x1p-62;
    return static_cast<float>(is_tiny ? std::copysign(0.0, wide) : in_mode(mode, narrow, wide, 1.0, 0.0));
}

TEST(DirectedRounding, FlushedFloatsAgreeWithTheProcessor) {
    const std::vector<Operands> all = cases<float>();
    const auto read = [](u64 bits) -> double { return flushed(value_of<float>(bits)); };
    for (const Operation<double>& operation : operations<double>()) {
        for (const auto& [suffix, mode] : kModes) {
            const auto reference = [&](const Operands& v) {
                const double wide = in_mode(mode, operation.meaning, read(v.a), read(v.b), read(v.c));
                return as_a_gpu_has_it(narrowed_and_flushed(mode, wide));
            };
            const Instruction instruction{operation.name + suffix + ".ftz.f32", 32, std::vector(operation.sources, 32)};
            EXPECT_EQ(first_difference(instruction, all, reference), "");
        }
    }
}

TEST(DirectedRounding, NarrowingAgreesWithTheProcessor) {
    std::vector<Operands> all = cases<double>();
    for (const Operands& v : cases<float>())
        all.push_back({bits_of(double{value_of<float>(v.a)} * value_of<float>(v.b))});
    const Meaning<double> narrow = [](double a, double, double) -> double { return static_cast<float>(a); };
    for (const auto& [suffix, mode] : kModes) {
        const auto plain = [&](const Operands& v) {
            return bits_of(static_cast<float>(in_mode(mode, narrow, value_of<double>(v.a), 0.0, 0.0)));
        };
        const auto flushing = [&](const Operands& v) {
            return bits_of(narrowed_and_flushed(mode, value_of<double>(v.a)));
        };
        EXPECT_EQ(first_difference({std::string("cvt") + suffix + ".f32.f64", 32, {64}}, all, plain), "");
        EXPECT_EQ(first_difference({std::string("cvt") + suffix + ".ftz.f32.f64", 32, {64}}, all, flushing), "");
    }
}

TEST(DirectedRounding, AProductOfMatricesRoundsAtEachStep) {
    // Every element is 1 + 4 * (2^-40 * -2^-40), and each step down loses a last place.
    for (const auto& [suffix, steps] : {std::pair{".rz", 4U}, {".rm", 4U}, {".rp", 0U}, {".rn", 0U}}) {
        machine::Rig rig(std::string(".reg .f64 a, b, c, d, e; mov.f64 a, 0d3d70000000000000; neg.f64 b, a;"
                                     "mov.f64 c, 0d3ff0000000000000; mma.sync.aligned.m8n8k4.row.col") +
                         suffix + ".f64.f64.f64.f64 {d, e}, {a}, {b}, {c, c}; st.global.f64 [%rd0], d;");
        ASSERT_EQ(rig.run(1, 32).ending, machine::Ending::finished);
        EXPECT_EQ(u64{rig.word(1)} << 32 | rig.word(0), bits_of(1.0) - steps) << suffix;
    }
}

}  // namespace
}  // namespace warpsim::testing
