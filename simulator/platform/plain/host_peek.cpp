#include "platform/host_peek.h"

namespace warpsim::platform {

std::optional<std::uint64_t> peek_at_pointer(std::uint64_t /*address*/) { return std::nullopt; }

}  // namespace warpsim::platform
