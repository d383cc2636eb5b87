#include "checks/listeners/race/stored_values.h"

#include <cstring>

namespace warpsim::checks::race {

void StoredValues::add(const machine::Access& write, std::uint32_t place, Time time) {
    // Heap memory comes in many small pieces, which would fill the table.
    if (write.stored == nullptr || write.region->kind == machine::Region::Kind::heap) return;
    const auto stored_by = [&](int lane) { return write.stored + std::size_t{write.bytes} * lane; };
    const std::byte* first = stored_by(machine::first_lane(write.lanes));
    Latest latest{place, time};
    std::memcpy(latest.value.data(), first, std::min<std::size_t>(write.bytes, latest.value.size()));
    if (write.lanes == machine::kAllLanes) {
        latest.differs = std::memcmp(first, stored_by(1), std::size_t{write.bytes} * (machine::kWarpSize - 1)) != 0;
    } else {
        machine::for_each_lane(
            write.lanes, [&](int lane) { latest.differs |= std::memcmp(first, stored_by(lane), write.bytes) != 0; });
    }
    offer({write.reader_site, write.region}, latest);
}

void StoredValues::offer(const Key& key, const Latest& latest) {
    const auto [found, is_new] = latest_.try_emplace(key, latest);
    Latest& kept = found->second;
    if (kept.differs && !is_new) return;
    const bool differs = latest.differs || (kept.time == latest.time && kept.value != latest.value);
    kept = latest;
    kept.differs = differs;
    if (differs) differing_.emplace(latest.place, key.second);
}

void StoredValues::merge(const StoredValues& other) {
    for (const auto& [key, latest] : other.latest_) offer(key, latest);
}

}  // namespace warpsim::checks::race
