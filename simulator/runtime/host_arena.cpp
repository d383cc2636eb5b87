#include "runtime/host_arena.h"

#include "machine/spacing.h"
#include "runtime/properties.h"

namespace warpsim::runtime {
namespace {

using platform::HostUse;
using platform::kPageSize;

/// Closed gaps split the host's view into mappings, of which a process may have about 65,000.
constexpr std::size_t kMostBlocksWithGaps = 8192;

}  // namespace

machine::Address HostArena::host_address(std::uint64_t offset) const {
    return reinterpret_cast<machine::Address>(range_->host) + offset;
}

std::optional<HostArena::Block> HostArena::allocate(std::uint64_t size) {
    if (!range_) range_ = platform::reserve_pinned_range();
    if (!range_) return std::nullopt;
    // An overrun lands in a gap, and so is traced to its block. Failing that, one open page keeps it from the next.
    const bool has_gaps = platform::can_close_pages() && used_.size() < kMostBlocksWithGaps;
    const std::uint64_t gap = has_gaps ? round_up(machine::overrun_reach(size), kPageSize) : 0;
    const std::uint64_t open = round_up(size, kPageSize) + (gap == 0 ? kPageSize : 0);
    const std::uint64_t length = gap + open + gap;
    for (const std::uint64_t from : {cursor_, std::uint64_t{0}}) {
        std::uint64_t offset = from;
        for (auto next = used_.lower_bound(from); next != used_.end() && next->first < offset + length; ++next) {
            offset = next->first + next->second;
        }
        if (offset + length > range_->size) continue;
        const machine::Address host = host_address(offset + gap);
        if (!platform::allow_host(HostUse::anything, host, host + open)) break;
        used_[offset] = length;
        cursor_ = offset + length;
        return Block{host, range_->simulator + offset + gap};
    }
    return std::nullopt;
}

void HostArena::free(machine::Address host) {
    const auto entry = used_.extract(std::prev(used_.upper_bound(host - host_address(0))));
    platform::discard_pinned_pages(range_->simulator + entry.key(), entry.mapped());
    platform::allow_host(HostUse::nothing, host_address(entry.key()), host_address(entry.key() + entry.mapped()));
}

}  // namespace warpsim::runtime
