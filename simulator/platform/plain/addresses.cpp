#include "platform/addresses.h"

namespace warpsim::platform {

// Nothing is reserved: the device's addresses lie beyond the reach of a 32-bit host.
std::uint64_t reserve_addresses(std::uint64_t preferred, std::uint64_t /*size*/) { return preferred; }

void release_addresses(std::uint64_t /*first*/, std::uint64_t /*size*/) {}

bool is_mapped(std::uint64_t /*address*/) { return false; }

}  // namespace warpsim::platform
