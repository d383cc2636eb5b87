#pragma once

#include <memory>

#include "machine/machine.h"
#include "report/finding.h"

namespace warpsim::checks {

/// Finds launches, copies and sets that touch the same bytes from different streams with nothing to order them.
std::unique_ptr<machine::Listener> make_stream_race_check(const machine::Settings& settings, report::Sink& sink);

}  // namespace warpsim::checks
