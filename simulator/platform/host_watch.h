// What host code does behind the runtime's back: it crashes, forks, and touches memory that it should not. A platform
// that can see such things brings them to the runtime; see docs/runtime.md.
#pragma once

#include <cstdint>

namespace warpsim::platform {

/// Called once, when the runtime has been made.
void begin_watching_host();
/// From now on, accesses to device memory and to closed pages are explained. Called again whenever pages are closed,
/// in case the program has got in the way since.
void catch_host_accesses();

/// Whether a static variable was given no value by the compiler. False where the platform cannot tell.
bool lacks_initial_value(std::uint64_t variable);
/// Reports the host's uses of the device variables' stand-ins between these addresses, which one file has registered.
void catch_uses_of_stand_ins(std::uint64_t begin, std::uint64_t end);

}  // namespace warpsim::platform
