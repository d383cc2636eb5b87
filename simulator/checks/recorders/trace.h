#pragma once

#include <memory>

#include "machine/events.h"
#include "report/session.h"

namespace warpsim::checks {

/// Records the first few launches of each kernel for --trace and --html. docs/trace.md describes the fields.
std::unique_ptr<machine::Listener> make_trace(report::Session& session);

}  // namespace warpsim::checks
