#include "platform/host_pages.h"

#include <new>

namespace warpsim::platform {

// One block for good, since malloc must never give the program an address that the device knows as freed.
std::optional<PinnedRange> reserve_pinned_range() {
    constexpr std::size_t kSize = 256 << 20;
    auto* const bytes = static_cast<std::byte*>(::operator new(kSize, std::align_val_t{kPageSize}, std::nothrow));
    if (bytes == nullptr) return std::nullopt;
    return PinnedRange{bytes, bytes, kSize};
}

void discard_pinned_pages(std::byte* /*first*/, std::uint64_t /*size*/) {}

bool can_close_pages() { return false; }

bool allow_host(HostUse use, std::uint64_t /*begin*/, std::uint64_t /*end*/) { return use == HostUse::anything; }

void make_cheap_to_close(std::uint64_t /*begin*/, std::uint64_t /*end*/) {}

}  // namespace warpsim::platform
