#include <gtest/gtest.h>
#include <xmmintrin.h>

#include <cfenv>

#include "host_threads.h"
#include "platform/addresses.h"

namespace warpsim::machine {
namespace {

TEST(NativePlatform, OneWorkerIsTheCallerAndMoreAreThreads) {
    EXPECT_EQ(threads_used_when_given(1), std::set{std::this_thread::get_id()});
    const std::size_t used = threads_used_when_given(3).size();
    EXPECT_GT(used, 1U);
    EXPECT_LE(used, 3U);
}

TEST(NativePlatform, TheHostsFloatingPointModesReachNoWorkerAndAreKept) {
    constexpr unsigned kFlags = 0x3f, kSubnormalsAreZero = 0x40;
    // Even threads add 2^-30 to one, and odd ones halve a subnormal.
    ThreadWitness witness;
    Rig rig(
        "add.rn.f32 %r1, 0f3f800000, 0f30800000; mul.rn.f32 %r2, 0f00000008, 0f3f000000;"
        "and.b32 %r3, %r0, 1; setp.eq.u32 %p0, %r3, 0; selp.b32 %r4, %r1, %r2, %p0; st.global.u32 [%rd1], %r4;",
        {.threads = 3}, "", [&](Machine& machine) { machine.add_listener(&witness); });
    const unsigned usual = _mm_getcsr();
    const unsigned chosen = (usual & ~kFlags) | _MM_ROUND_UP | _MM_FLUSH_ZERO_ON | kSubnormalsAreZero;
    _mm_setcsr(chosen);
    rig.run(128, 32);
    const unsigned afterwards = _mm_getcsr() & ~kFlags;
    _mm_setcsr(usual);

    EXPECT_EQ(afterwards, chosen);
    EXPECT_GT(witness.threads.size(), 1U);
    for (std::size_t i = 0; i < Rig::kWords; ++i) ASSERT_EQ(rig.word(i), i % 2 == 0 ? 0x3f800000U : 4U) << i;
}

TEST(NativePlatform, TheHostsRoundingModeReachesNoLiteral) {
    std::fesetround(FE_DOWNWARD);
    Rig rig("mov.f64 %rd2, 0.1; st.global.f64 [%rd0], %rd2; mov.f32 %r1, 0.1; st.global.f32 [%rd0+8], %r1;");
    rig.run(1, 1);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(rig.word(0), 0x9999999aU);
    EXPECT_EQ(rig.word(2), 0x3dcccccdU);
}

TEST(NativePlatform, KnowsWhichAddressesAreMapped) {
    const int local = 0;
    EXPECT_TRUE(platform::is_mapped(reinterpret_cast<Address>(&local)));
    EXPECT_FALSE(platform::is_mapped(8));
}

}  // namespace
}  // namespace warpsim::machine
