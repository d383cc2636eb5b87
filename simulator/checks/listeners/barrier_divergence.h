#pragma once

#include <memory>

#include "machine/events.h"
#include "report/finding.h"

namespace warpsim::checks {

/// Finds block barriers that not every thread reaches.
std::unique_ptr<machine::Listener> make_barrier_check(report::Sink& sink);

}  // namespace warpsim::checks
