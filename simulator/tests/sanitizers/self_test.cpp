// Shows that the sanitizer is at work in the machine's own code, and that its report ends the test.
#include <gtest/gtest.h>

#include <limits>

#include "tests/machine/host_threads.h"

namespace warpsim::machine {
namespace {

#if defined(__SANITIZE_THREAD__)

TEST(SanitizerDeathTest, WorkersThatStoreToOneWordAreReported) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    ThreadWitness witness;
    Rig rig(
        "mov.u32 %r1, 0; again: st.global.u32 [%rd0], %r1; add.u32 %r1, %r1, 1;"
        "setp.lt.u32 %p0, %r1, 1000; @%p0 bra again;",
        {.threads = 3}, "", [&](Machine& machine) { machine.add_listener(&witness); });
    EXPECT_DEATH(rig.run(200, 1), "ThreadSanitizer: data race");
}

#else

TEST(SanitizerDeathTest, AUseOfFreedMemoryAndAnOverflowAreReported) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    Machine machine({});
    auto* region = new Region;
    delete region;
    EXPECT_DEATH(machine.memory().release(region), "heap-use-after-free");  // NOLINT(clang-analyzer-*)
    volatile int greatest = std::numeric_limits<int>::max();
    EXPECT_DEATH(greatest = greatest + 1, "signed integer overflow");
}

#endif

}  // namespace
}  // namespace warpsim::machine
