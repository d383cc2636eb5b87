#pragma once

#include <memory>

#include "machine/events.h"
#include "report/finding.h"

namespace warpsim::checks {

/// Explains the accesses that the machine refused: out-of-bounds, misaligned, use-after-free, host-pointer-on-device.
std::unique_ptr<machine::Listener> make_bad_access_check(const machine::Memory& memory, report::Sink& sink);

}  // namespace warpsim::checks
