// Storage for allocations of megabytes, which a system may serve better than malloc does.
#pragma once

#include <cstddef>

namespace warpsim::platform {

inline constexpr std::size_t kCacheLine = 64;

/// Starts on a cache line, and holds anything. Null if there is no room.
std::byte* allocate_large_block(std::size_t size);
void free_large_block(std::byte* block, std::size_t size);

}  // namespace warpsim::platform
