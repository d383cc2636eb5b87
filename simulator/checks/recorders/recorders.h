// The listeners that judge nothing: they write down what ran, for the report, --counters, --trace and --html.
#pragma once

#include <memory>
#include <vector>

#include "machine/events.h"
#include "report/session.h"

namespace warpsim::checks {

/// Those that the session's settings ask for; the log of launches is always among them.
std::vector<std::unique_ptr<machine::Listener>> make_recorders(report::Session& session);

}  // namespace warpsim::checks
