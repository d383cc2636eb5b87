#pragma once

#include <cstdint>
#include <optional>

namespace warpsim::platform {

/// The pointer that the program keeps at an address. Empty where a load would crash, or the platform cannot tell.
std::optional<std::uint64_t> peek_at_pointer(std::uint64_t address);

}  // namespace warpsim::platform
