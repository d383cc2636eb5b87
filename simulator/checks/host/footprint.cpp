#include "checks/host/footprint.h"

#include <bit>

#include "checks/analysis/load_purpose.h"

namespace warpsim::checks::host {

using machine::Address;

void AddressSet::add(Address begin, Address end) {
    if (!ranges_.empty() && ranges_.back().begin <= begin && begin <= ranges_.back().end) {
        ranges_.back().end = std::max(ranges_.back().end, end);
        return;
    }
    ranges_.push_back({begin, end});
    if (ranges_.size() > 2 * compacted_ + 1024) compact();
}

void AddressSet::add(const AddressSet& other) {
    for (const Range& range : other.ranges_) add(range.begin, range.end);
}

bool AddressSet::overlaps(Address begin, Address end) {
    if (compacted_ != ranges_.size()) compact();
    const auto first = std::ranges::upper_bound(ranges_, begin, {}, &Range::end);
    return first != ranges_.end() && first->begin < end;
}

void AddressSet::compact() {
    std::ranges::sort(ranges_, {}, &Range::begin);
    std::size_t kept = 0;
    for (const Range& range : ranges_) {
        if (kept != 0 && range.begin <= ranges_[kept - 1].end) {
            ranges_[kept - 1].end = std::max(ranges_[kept - 1].end, range.end);
        } else {
            ranges_[kept++] = range;
        }
    }
    ranges_.resize(kept);
    compacted_ = kept;
}

const machine::Site* Footprint::wait_for(Address address) const {
    for (const auto& [site, read] : single_reads) {
        if (read == address && study_load({*site->module, *site->function}, *site->instruction).spins) return site;
    }
    return nullptr;
}

namespace {

class BlockFootprint final : public machine::BlockListener {
public:
    explicit BlockFootprint(Footprint& whole) : whole_(whole) {}

    ~BlockFootprint() override {
        whole_.reads.add(own_.reads);
        whole_.writes.add(own_.writes);
        whole_.atomics.add(own_.atomics);
        whole_.single_reads.merge(own_.single_reads);
        whole_.talks_to_host |= own_.talks_to_host;
    }

    void on_access(const machine::Access& access) override {
        if (!access.region->is_host_visible()) return;
        if (access.ordering == machine::Ordering::volatile_access ||
            (access.ordering != machine::Ordering::weak && access.scope == machine::Scope::system)) {
            own_.talks_to_host = true;
            return;
        }
        AddressSet& set = access.kind == machine::AccessKind::load    ? own_.reads
                          : access.kind == machine::AccessKind::store ? own_.writes
                                                                      : own_.atomics;
        if (access.kind == machine::AccessKind::load && (access.uniform || std::has_single_bit(access.lanes))) {
            own_.single_reads.try_emplace(access.site,
                                          access.region->base + access.offsets[machine::first_lane(access.lanes)]);
        }
        const auto add = [&](int lane, std::uint64_t bytes) {
            const Address begin = access.region->base + access.offsets[lane];
            set.add(begin, begin + bytes);
        };
        if (access.contiguous) {
            add(0, machine::kWarpSize * access.bytes);
        } else {
            machine::for_each_lane(access.lanes, [&](int lane) { add(lane, access.bytes); });
        }
    }

    void on_fence(const machine::Actor& /*actor*/, machine::Scope scope) override {
        own_.talks_to_host |= scope == machine::Scope::system;
    }

private:
    Footprint& whole_;
    Footprint own_;
};

}  // namespace

std::unique_ptr<machine::BlockListener> FootprintListener::make_block_listener() {
    return target == nullptr ? nullptr : std::make_unique<BlockFootprint>(*target);
}

}  // namespace warpsim::checks::host
