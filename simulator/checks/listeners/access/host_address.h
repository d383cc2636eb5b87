#pragma once

#include "machine/memory.h"

namespace warpsim::checks {

/// No system maps its first pages, so an address among them is an index added to a null pointer.
inline constexpr machine::Address kNullReach = 1 << 20;

/// Whether the process has mapped the address for itself.
bool is_host_memory(const machine::Memory& memory, machine::Address address);

}  // namespace warpsim::checks
