// The blocks that the program has from malloc and new. This library stands in for malloc and its kin to learn them.
#pragma once

#include <memory>

#include "platform/host_objects.h"

namespace warpsim::native {

/// The block that holds the address or ends at it, also if it was freed a short while ago. Null if none is known.
std::shared_ptr<platform::HostObject> find_heap_block(std::uint64_t address);
/// Blocks are noted from the start of the process until this is called.
void stop_noting_heap_blocks();

}  // namespace warpsim::native
