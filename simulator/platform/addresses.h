// The host's address space, as far as the device must know it.
#pragma once

#include <cstdint>

namespace warpsim::platform {

/// Finds `size` addresses that no host object will have, at `preferred` if it can. They may lie beyond what a pointer
/// can hold, and are never read or written. Throws std::system_error.
std::uint64_t reserve_addresses(std::uint64_t preferred, std::uint64_t size);
void release_addresses(std::uint64_t first, std::uint64_t size);

/// Whether the address is mapped or reserved. False where the platform cannot tell.
bool is_mapped(std::uint64_t address);

}  // namespace warpsim::platform
