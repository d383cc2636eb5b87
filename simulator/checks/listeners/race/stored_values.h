// Whether the threads that run a store all store one value. A race between such a store and a test may be harmless.
#pragma once

#include <map>
#include <set>

#include "checks/listeners/race/stamp.h"
#include "machine/events.h"

namespace warpsim::checks::race {

class StoredValues {
public:
    /// Values are compared only at one time of their blocks' clocks, since a search may go on to its next level
    /// after a barrier.
    void add(const machine::Access& write, std::uint32_t place, Time time);
    void merge(const StoredValues& other);
    bool differ(std::uint32_t place, const machine::Region& region) const {
        return differing_.contains({place, &region});
    }

private:
    struct Latest {
        std::uint32_t place = 0;
        Time time = 0;
        std::array<std::byte, 16> value{};
        bool differs = false;
    };
    using Key = std::pair<const machine::Site*, const machine::Region*>;

    void offer(const Key& key, const Latest& latest);

    std::map<Key, Latest> latest_;
    std::set<std::pair<std::uint32_t, const machine::Region*>> differing_;
};

}  // namespace warpsim::checks::race
