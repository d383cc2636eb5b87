// The pages of pinned and managed memory, and what host code may do with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace warpsim::platform {

inline constexpr std::uint64_t kPageSize = 4096;

/// The same pages at two addresses, so that the host's view can be closed while the simulator works through its own.
/// Where pages cannot be closed, the two are one.
struct PinnedRange {
    std::byte* host = nullptr;
    std::byte* simulator = nullptr;
    std::uint64_t size = 0;
};

/// Never given back. The host's view begins closed, if it can be.
std::optional<PinnedRange> reserve_pinned_range();
/// The bytes of these pages, in the simulator's view, are no longer needed.
void discard_pinned_pages(std::byte* first, std::uint64_t size);

enum class HostUse : std::uint8_t { nothing, reading, anything };

bool can_close_pages();
/// Returns whether the whole pages from `begin` to `end` now allow that use. Any other use faults, and the platform
/// brings it to the runtime.
bool allow_host(HostUse use, std::uint64_t begin, std::uint64_t end);
/// Closing and opening cost time for each page that the host has ever touched. This makes pages of the pinned range
/// count as untouched again, and loses none of their bytes.
void make_cheap_to_close(std::uint64_t begin, std::uint64_t end);

}  // namespace warpsim::platform
