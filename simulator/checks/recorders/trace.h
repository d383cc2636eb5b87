#pragma once

#include <memory>

#include "machine/events.h"
#include "report/session.h"

namespace warpsim::checks {

/// Records what --html draws, for the first few launches of each kernel. cli/page/ reads the result.
std::unique_ptr<machine::Listener> make_trace(report::Session& session);

}  // namespace warpsim::checks
