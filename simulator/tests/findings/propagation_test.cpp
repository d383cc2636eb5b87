// Random integer programs on partly written memory. A bit that changes with the garbage must be known as undefined.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "checks/listeners/undefined/undefined_check.h"
#include "ptx/parser.h"

namespace warpsim::checks {
namespace {

using machine::Region;

constexpr int kInputs = 4, kSteps = 6;

/// {0} is the result, and the others are earlier registers.
constexpr std::array kInstructions{
    "add.s32 {0}, {1}, {2};",
    "sub.s32 {0}, {1}, {2};",
    "mul.lo.s32 {0}, {1}, {2};",
    "mul.hi.u32 {0}, {1}, {2};",
    "mad.lo.s32 {0}, {1}, {2}, {3};",
    "neg.s32 {0}, {1};",
    "min.u32 {0}, {1}, {2};",
    "and.b32 {0}, {1}, {2};",
    "and.b32 {0}, {1}, 0xff00;",
    "or.b32 {0}, {1}, {2};",
    "xor.b32 {0}, {1}, {2};",
    "lop3.b32 {0}, {1}, {2}, {3}, 0xca;",
    "shl.b32 {0}, {1}, 12;",
    "shr.s32 {0}, {1}, 9;",
    "shr.u32 {0}, {1}, 16;",
    "shf.l.wrap.b32 {0}, {1}, {2}, {3};",
    "prmt.b32 {0}, {1}, {2}, 0x5160;",
    "bfe.s32 {0}, {1}, 4, 9;",
    "bfi.b32 {0}, {1}, {2}, 8, 8;",
    "brev.b32 {0}, {1};",
    "cvt.s32.s8 {0}, {1};",
    "setp.eq.s32 %p0, {1}, {2}; selp.b32 {0}, {3}, {1}, %p0;",
    "setp.lt.u32 %p0, {1}, {2}; mov.b32 {0}, {3}; @%p0 add.s32 {0}, {0}, 1;",
    "mov.b64 %rd1, {{{1}, {2}}}; shr.u64 %rd1, %rd1, 20; cvt.u32.u64 {0}, %rd1;",
    "add.cc.u32 {0}, {1}, {2}; addc.u32 {0}, {3}, 0;",
    "st.shared.u32 [word], {1}; st.shared.u8 [word+1], {2}; ld.shared.s16 {0}, [word];",
};

/// Leaves its result in the word after its inputs, and then stores or not by those bits of it that the next word has.
std::string random_kernel(std::mt19937& random) {
    std::string text =
        ".version 9.0 .file 1 \"reader.cu\" .entry k(.param .u64 data) { .reg .b32 %r<99>; .reg .b64 %rd<2>;"
        ".reg .pred %p<1>; .shared .align 4 .b8 word[4]; ld.param.u64 %rd0, [data];\n.loc 1 1 1\n";
    for (int i = 0; i < kInputs; ++i) text += fmt::format("ld.global.u32 %r{}, [%rd0+{}];\n", i, 4 * i);
    for (int i = kInputs; i < kInputs + kSteps; ++i) {
        const auto earlier = [&] { return fmt::format("%r{}", i - 1 - random() % std::min(i, kInputs + 1)); };
        const std::array<std::string, 3> sources{earlier(), earlier(), earlier()};
        text += fmt::format(fmt::runtime(kInstructions[random() % kInstructions.size()]), fmt::format("%r{}", i),
                            sources[0], sources[1], sources[2]) +
                "\n";
    }
    return text + fmt::format(
                      "st.global.u32 [%rd0+{0}], %r{1}; ld.global.u32 %r97, [%rd0+{2}]; and.b32 %r98, %r{1}, %r97;"
                      "setp.ne.s32 %p0, %r98, 0; @%p0 st.global.u32 [%rd0+{2}], %r97; ret; }}",
                      4 * kInputs, kInputs + kSteps - 1, 4 * kInputs + 4);
}

class Trial : report::Sink, host::HostAccesses {
public:
    explicit Trial(const std::string& text) : machine_({}) {
        check_ = make_undefined_check(machine_, std::make_shared<Catalog>(), *this, *this);
        machine_.add_listener(check_.get());
        machine_.load({ptx::parse(text, "test.ptx")}, nullptr);
    }

    /// Only the bytes in `written` count as written. Returns the result, and sets `steered` by the `tested` bits.
    std::uint32_t run(const std::array<std::byte, 4 * kInputs>& inputs, unsigned written, std::uint32_t tested) {
        Region* region = machine_.memory().allocate(Region::Kind::device, inputs.size() + 8, "data");
        std::memcpy(region->data, inputs.data(), inputs.size());
        std::memcpy(region->data + inputs.size() + 4, &tested, 4);
        machine_.announce({.to = region, .to_offset = inputs.size(), .bytes = 8});
        for (std::uint64_t at = 0; at < inputs.size(); ++at) {
            if ((written >> at & 1U) != 0) machine_.announce({.to = region, .to_offset = at, .bytes = 1});
        }
        machine::Launch launch{.kernel = machine_.program().kernel(0, "k"), .arguments = std::vector<std::byte>(8)};
        std::memcpy(launch.arguments.data(), &region->base, 8);
        steered = false;
        EXPECT_EQ(machine_.run(launch).ending, machine::Ending::finished);
        std::uint32_t result = 0;
        std::memcpy(&result, region->data + inputs.size(), 4);
        machine_.memory().release(region);
        return result;
    }

    bool steered = false;

private:
    void add(report::Finding /*finding*/) override { steered = true; }
    void watch(const Region& /*region*/, std::uint64_t /*offset*/, std::uint64_t /*bytes*/,
               host::HostObserver& /*observer*/) override {}

    machine::Machine machine_;
    std::unique_ptr<machine::Listener> check_;
};

TEST(Propagation, MarksEveryBitThatFollowsTheGarbage) {
    std::mt19937 random(12);
    int varying_bits = 0, bits_known_defined = 0;
    for (int program = 0; program < 300; ++program) {
        const std::string text = random_kernel(random);
        Trial trial(text);
        std::array<std::byte, 4 * kInputs> inputs{};
        for (std::byte& byte : inputs) byte = static_cast<std::byte>(random() % 3 == 0 ? 0 : random());
        const unsigned half = random(), written = half | random();
        const std::uint32_t first = trial.run(inputs, ~0U, ~0U);
        ASSERT_FALSE(trial.steered) << text;

        std::uint32_t varying = 0;
        for (int garbage = 0; garbage < 12; ++garbage) {
            for (std::size_t at = 0; at < inputs.size(); ++at) {
                if ((written >> at & 1U) == 0) inputs[at] = static_cast<std::byte>(garbage < 2 ? -garbage : random());
            }
            varying |= trial.run(inputs, written, 0) ^ first;
        }
        for (int bit = program % 3; bit < 32; bit += 3) {
            trial.run(inputs, written, 1U << bit);
            const bool varies = (varying >> bit & 1U) != 0;
            ASSERT_TRUE(trial.steered || !varies) << "bit " << bit << ", written " << written << "\n" << text;
            varying_bits += varies ? 1 : 0;
            bits_known_defined += trial.steered ? 0 : 1;
        }
    }
    // Marking everything, or having no garbage, would pass the test above.
    EXPECT_GT(varying_bits, 500);
    EXPECT_GT(bits_known_defined, 500);
}

}  // namespace
}  // namespace warpsim::checks
