#include <gtest/gtest.h>

#include "rig.h"

namespace warpsim::machine {
namespace {

const char* const kPrintfDeclarations =
    ".extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 a); .global .b8 format[4] = {37, 100, 32};";
const char* const kPrintNumber =
    ".local .b32 value; .param .b64 f; .param .b64 a; st.local.u32 [value], %r0; cvta.local.u64 %rd2, value;"
    "mov.u64 %rd3, format; st.param.b64 [f], %rd3; st.param.b64 [a], %rd2; call vprintf, (f, a);";
// Thread 0 of each block signs in, and waits until all have.
const char* const kWaitForAllBlocks =
    "setp.ne.u32 %p0, %tid.x, 0; @%p0 ret; red.global.add.u32 [%rd0], 1;\n"
    "poll: ld.volatile.global.u32 %r1, [%rd0]; setp.ne.u32 %p1, %r1, %nctaid.x; @%p1 bra poll;";

TEST(Scheduling, OutputDependsOnTheSeedAndNotOnTheThreads) {
    const auto printed = [](unsigned threads, std::uint64_t seed) {
        return Rig(kPrintNumber, {.threads = threads, .seed = seed}, kPrintfDeclarations).run(50, 70).printed;
    };
    EXPECT_EQ(printed(1, 3), printed(4, 3));
    EXPECT_NE(printed(1, 3), printed(1, 4));
}

TEST(Scheduling, KeepsTheNewestOutputWhenTheBufferIsFull) {
    const std::string all = Rig(kPrintNumber, {}, kPrintfDeclarations).run(50, 32).printed;
    const std::string kept = Rig(kPrintNumber, {.printf_bytes = 1000}, kPrintfDeclarations).run(50, 32).printed;
    EXPECT_LE(kept.size(), 1000U);
    EXPECT_GT(kept.size(), 500U);
    EXPECT_TRUE(all.ends_with(kept));
}

TEST(Scheduling, CountsTheSameLostOutputWithAnyNumberOfThreads) {
    for (const unsigned threads : {1, 4}) {
        const Outcome outcome =
            Rig(kPrintNumber, {.threads = threads, .printf_bytes = 1000}, kPrintfDeclarations).run(500, 32);
        // Whole warps are kept, of 32 numbers with five digits and a space each.
        EXPECT_EQ(outcome.lost_prints, (500 - 1000 / (32 * 6)) * 32U);
    }
}

TEST(Scheduling, StorageFollowsTheResidentBlocksAndNotTheGrid) {
    Rig rig("red.global.add.u32 [%rd0], 1;", {.threads = 3});
    EXPECT_EQ(rig.run(100000, 32).ending, Ending::finished);
    EXPECT_EQ(rig.word(0), 3200000U);
    EXPECT_LE(rig.blocks_made, 3);
}

TEST(Scheduling, BlocksMayWaitForResidentBlocksOnly) {
    for (const unsigned threads : {1, 4}) {
        Rig fitting(kWaitForAllBlocks, {.threads = threads}), rig(kWaitForAllBlocks, {.threads = threads});
        fitting.excuse_races_on_first_word();
        rig.excuse_races_on_first_word();
        EXPECT_EQ(fitting.run(64, 40, 64).ending, Ending::finished);
        EXPECT_EQ(rig.run(65, 40, 64).ending, Ending::deadlock);
        ASSERT_EQ(rig.stops.size(), 64U);
        EXPECT_EQ(rig.stops[0].detail, "loop");
        EXPECT_EQ(rig.stops[0].site->line, 3U);
    }
}

TEST(Scheduling, AWaitThatGivesUpIsNoDeadlock) {
    Rig rig(
        "mov.u32 %r2, 0; poll: ld.volatile.global.u32 %r1, [%rd0]; add.u32 %r2, %r2, 1; add.u32 %r1, %r1, %r2;"
        "setp.lt.u32 %p0, %r1, 50000; @%p0 bra poll;");
    EXPECT_EQ(rig.run(1, 1).ending, Ending::finished);
}

TEST(Scheduling, ALaneThatSpinsOnAPlainLoadStillLetsItsNeighbourWrite) {
    Rig rig(
        "setp.ne.u32 %p0, %r0, 0; @%p0 bra write; poll: ld.global.u32 %r1, [%rd0]; setp.eq.u32 %p1, %r1, 0;"
        "@%p1 bra poll; write: st.global.u32 [%rd0], 1;");
    EXPECT_EQ(rig.run(1, 2).ending, Ending::finished);
}

TEST(Scheduling, WarpsAtDifferentBarriersDeadlock) {
    Rig rig("shr.u32 %r1, %r0, 5; bar.sync %r1;");
    EXPECT_EQ(rig.run(1, 64).ending, Ending::deadlock);
    ASSERT_EQ(rig.stops.size(), 2U);
    EXPECT_EQ(rig.stops[0].detail, "barrier");
}

TEST(Scheduling, AnEndlessLoopAndAnEnormousGridRunOutOfTime) {
    Rig endless("setp.ne.u32 %p0, %r0, 3; @%p0 bra wait;\nagain: bra again;\nwait: bar.sync 0;",
                {.threads = 2, .timeout_seconds = 0.05});
    EXPECT_EQ(endless.run(1, 64).ending, Ending::timeout);
    ASSERT_FALSE(endless.stops.empty());
    EXPECT_EQ(endless.stops[0].site->line, 3U);

    Rig enormous("", {.threads = 2, .timeout_seconds = 0.05});
    EXPECT_EQ(enormous.run(0x7fffffff, 1024).ending, Ending::timeout);
    EXPECT_FALSE(enormous.stops.empty());
}

TEST(Scheduling, EndlessRecursionOverflowsTheStack) {
    EXPECT_EQ(Rig("call f;", {}, ".func f() { call f; ret; }").run(4, 64).ending, Ending::stack_overflow);
}

TEST(Scheduling, AnUnknownInstructionIsRefusedOnlyWhenReached) {
    const std::string body = "setp.eq.u32 %p0, %r0, 40;\n@%p0 wgmma.fence.sync.aligned;";
    EXPECT_EQ(Rig(body).run(1, 40).ending, Ending::finished);
    Rig rig(body);
    EXPECT_EQ(rig.run(1, 41).ending, Ending::unsupported);
    ASSERT_EQ(rig.stops.size(), 1U);
    EXPECT_EQ(rig.stops[0].detail, "wgmma.fence.sync.aligned");
    EXPECT_EQ(rig.stops[0].site->line, 3U);
}

TEST(Decoding, AVectorRegisterIsUsedWholeAndByElement) {
    Rig rig(
        ".reg .v4 .u32 v, w<2>; mov.v4.u32 v, {1, 2, 3, 4}; add.u32 v.x, v.y, v.a;"
        "mov.v4.u32 v, {v.w, v.z, v.y, v.x}; st.global.v4.u32 [%rd0], v;"
        "ld.global.v4.u32 w1, [%rd0]; mov.v4.u32 w0, w1; st.global.u32 [%rd0+16], w0.g;");
    EXPECT_EQ(rig.run(1, 1).ending, Ending::finished);
    EXPECT_EQ((std::vector{rig.word(0), rig.word(1), rig.word(2), rig.word(3), rig.word(4)}),
              (std::vector{4U, 3U, 2U, 6U, 3U}));
    EXPECT_THROW(Rig(".reg .v2 .u32 v; mov.u32 v.z, 0;"), ptx::ParseError);
}

TEST(Gateway, NoAddressInAnySpaceReachesTheHost) {
    for (const char* space : {"", ".global", ".shared", ".local", ".const"}) {
        for (const char* address :
             {"0", "-4", "0x200000000000", "0x200100000000", "0x200201000000", "0x7ffffffff000"}) {
            Rig rig(std::string("mov.u64 %rd2, ") + address + "; st" + space + ".u32 [%rd2], 1;");
            EXPECT_EQ(rig.run(2, 33).ending, Ending::illegal_address) << space << " " << address;
        }
    }
    EXPECT_EQ(Rig("st.global.u32 [%rd1+2], 1;").run(1, 1).ending, Ending::misaligned_address);
}

TEST(Gateway, ASmallOverrunReadsPoisonAndGoesOn) {
    Rig rig("ld.global.u32 %r1, [%rd1+16380]; st.global.u32 [%rd1], %r1;");
    EXPECT_EQ(rig.run(1, 2).ending, Ending::finished);
    EXPECT_EQ(rig.word(0), 0U);
    EXPECT_EQ(rig.word(1), 0xcdcdcdcdU);
}

}  // namespace
}  // namespace warpsim::machine
