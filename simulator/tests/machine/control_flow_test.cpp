// Random tangles of branches, run a warp at a time, against the same program run a thread at a time.
// This holds the block order, the sharing of register slots and the scheduler to account together.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

#include "rig.h"

namespace warpsim::machine {
namespace {

constexpr std::uint32_t kRegisters = 6, kFuel = 40;

/// r[to] = r[a] * factor + r[b] through a temporary; then, while fuel lasts, a jump if a bit of the result is set.
struct Step {
    std::uint32_t to, a, b, factor, bit, target;
    bool always_jumps;
};

std::string text_of(const std::vector<Step>& steps) {
    std::string text = fmt::format("mov.u32 %r10, {};\n", kFuel);
    for (std::uint32_t r = 1; r <= kRegisters; ++r) text += fmt::format("mad.lo.u32 %r{0}, %r0, {0}, 1;\n", r);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Step& s = steps[i];
        text += fmt::format(
            "L{0}: mul.lo.u32 %r{1}, %r{2}, {3}; add.u32 %r{4}, %r{1}, %r{5}; and.b32 %r{6}, %r{4}, {7};"
            "sub.u32 %r10, %r10, 1; setp.eq.u32 %p0, %r10, 0; @%p0 bra end; setp.ne.u32 %p1, %r{6}, 0; {8} bra L{9};\n",
            i, 20 + i, s.a + 1, s.factor, s.to + 1, s.b + 1, 50 + i, 1U << s.bit, s.always_jumps ? "" : "@%p1",
            s.target);
    }
    text += "end: activemask.b32 %r11; st.global.u32 [%rd1+2048], %r11;\n";
    for (std::uint32_t r = 2; r <= kRegisters; ++r) text += fmt::format("mad.lo.u32 %r1, %r1, 31, %r{};\n", r);
    return text + "st.global.u32 [%rd1], %r1;";
}

std::uint32_t run_alone(const std::vector<Step>& steps, std::uint32_t thread) {
    std::array<std::uint32_t, kRegisters> r{};
    for (std::uint32_t i = 0; i < kRegisters; ++i) r[i] = thread * (i + 1) + 1;
    for (std::uint32_t at = 0, fuel = kFuel; at < steps.size() && fuel > 0; --fuel) {
        const Step& s = steps[at];
        r[s.to] = r[s.a] * s.factor + r[s.b];
        at = s.always_jumps || (r[s.to] >> s.bit & 1) != 0 ? s.target : at + 1;
    }
    for (std::uint32_t i = 1; i < kRegisters; ++i) r[0] = r[0] * 31 + r[i];
    return r[0];
}

TEST(ControlFlow, AnyGraphOfBranchesGivesEachThreadItsOwnResultAndEndsReunited) {
    std::mt19937 random(7);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    for (int round = 0; round < 500; ++round) {
        std::vector<Step> steps(1 + below(14));
        for (Step& step : steps) {
            step = {below(kRegisters), below(kRegisters),   below(kRegisters), below(99),
                    below(6),          below(steps.size()), below(5) == 0};
        }
        const std::string text = text_of(steps);
        Rig rig(text);
        ASSERT_EQ(rig.run(1, 45).ending, Ending::finished) << text;
        for (std::uint32_t thread = 0; thread < 45; ++thread) {
            ASSERT_EQ(rig.word(thread), run_alone(steps, thread)) << "thread " << thread << "\n" << text;
        }
        ASSERT_EQ(rig.word(512), kAllLanes) << text;
    }
}

}  // namespace
}  // namespace warpsim::machine
