#pragma once

#include <cstdint>
#include <span>

namespace warpsim::native {

/// As platform::capture_host_stack, without allocating: the heap may be damaged. Returns how many addresses there are.
std::size_t unwind_into(std::span<std::uintptr_t> addresses);

}  // namespace warpsim::native
