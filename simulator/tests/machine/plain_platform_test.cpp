#include <gtest/gtest.h>

#include "host_threads.h"

namespace warpsim::machine {
namespace {

TEST(PlainPlatform, ALaunchStaysOnTheCallersThreadWhateverItIsGiven) {
    EXPECT_EQ(threads_used_when_given(4), std::set{std::this_thread::get_id()});
}

TEST(PlainPlatform, ALargeAllocationIsAlignedPoisonedAndBeyondA32BitHost) {
    Machine machine({});
    const Region* region = machine.memory().allocate(Region::Kind::device, 5 << 20, "large");
    EXPECT_GT(region->base, Address{1} << 32);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(region->data) % 64, 0U);
    EXPECT_EQ(region->data[region->size - 1], kPoison);
}

}  // namespace
}  // namespace warpsim::machine
