#include "platform/host_stack.h"

namespace warpsim::platform {

// ISO C++ cannot see its callers, so findings name no line of host code. An empty stack would mean that no call was
// made at all, as for a variable's memory.
std::vector<std::uintptr_t> capture_host_stack() { return {0}; }

std::optional<ObjectPlace> place_in_object(std::uintptr_t /*address*/) { return std::nullopt; }

}  // namespace warpsim::platform
