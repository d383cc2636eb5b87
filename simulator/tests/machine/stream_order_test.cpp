// StreamClock against a plain map, over seeded random operations.
#include "machine/stream_order.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <vector>

namespace warpsim::machine {
namespace {

struct Pair {
    StreamClock clock;
    std::map<std::uint32_t, std::uint64_t> plain;

    std::uint64_t at(std::uint32_t stream) const { return plain.contains(stream) ? plain.at(stream) : 0; }
};

TEST(StreamClock, AgreesWithAPlainMap) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same run each time
    for (const std::uint32_t streams : {3U, 40U, 5000U, ~0U}) {
        std::array<Pair, 6> pairs;
        for (int step = 0; step < 2000; ++step) {
            Pair& own = pairs[random() % pairs.size()];
            const Pair other = pairs[random() % pairs.size()];
            std::vector<std::uint32_t> due, found;
            for (const auto& [stream, sequence] : other.plain) {
                ASSERT_EQ(other.clock.at(stream), sequence);
                if (sequence > own.at(stream)) due.push_back(stream);
            }
            own.clock.any_ahead_in(other.clock, [&](std::uint32_t stream) { return found.push_back(stream), false; });
            ASSERT_EQ(found, due);
            ASSERT_EQ(own.clock.covers(other.clock), due.empty());
            if (const auto choice = random() % 20; choice < 12) {
                const std::uint32_t stream = random() % streams;
                own.plain[stream] = own.at(stream) + 1;
                own.clock.add(stream, own.at(stream));
            } else if (choice < 18) {
                own.clock.join(other.clock);
                for (const std::uint32_t stream : due) own.plain[stream] = other.at(stream);
            } else {
                own = {};
            }
        }
    }
}

}  // namespace
}  // namespace warpsim::machine
