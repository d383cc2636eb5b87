#pragma once

#include <memory>

#include "machine/machine.h"
#include "report/finding.h"

namespace warpsim::checks {

/// Explains why a launch did not finish: assertion, deadlock, timeout, stack-overflow, or something unsupported.
std::unique_ptr<machine::Listener> make_stop_check(const machine::Settings& settings, report::Sink& sink);

}  // namespace warpsim::checks
