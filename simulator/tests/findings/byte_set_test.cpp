#include "checks/common/byte_set.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace warpsim::checks {
namespace {

TEST(ByteSet, AgreesWithAVectorOfFlags) {
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
        const std::uint64_t size = 1 + random() % 400;
        ByteSet set(size, round % 2 == 0);
        std::vector<char> flags(size);
        for (int step = 0; step < 20; ++step) {
            const std::uint64_t bytes = 1 + random() % size / (1 + random() % 4);
            const std::uint64_t to = random() % (size - bytes + 1), from = random() % (size - bytes + 1);
            const std::vector<char> source(flags.begin() + from, flags.begin() + from + bytes);
            ASSERT_EQ(set.has_all(from, bytes), std::ranges::count(source, 0) == 0);
            ASSERT_EQ(set.has_any(from, bytes), std::ranges::count(source, 1) != 0);
            ASSERT_EQ(set.is_full(), std::ranges::count(flags, 0) == 0);
            if (random() % 3 == 0) {
                set.add(to, bytes);
                std::fill_n(flags.begin() + to, bytes, 1);
            } else {
                set.copy(to, set, from, bytes);
                std::ranges::copy(source, flags.begin() + to);
            }
        }
    }
}

}  // namespace
}  // namespace warpsim::checks
