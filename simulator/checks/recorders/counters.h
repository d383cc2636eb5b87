#pragma once

#include <memory>

#include "machine/events.h"
#include "report/session.h"

namespace warpsim::checks {

/// Counts what report/counts.h lists, for each launch and each line, and records it when the launch ends.
std::unique_ptr<machine::Listener> make_counters(report::Session& session);

}  // namespace warpsim::checks
