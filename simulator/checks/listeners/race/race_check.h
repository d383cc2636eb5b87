#pragma once

#include <memory>

#include "checks/analysis/catalog.h"
#include "machine/machine.h"
#include "report/finding.h"

namespace warpsim::checks {

/// Finds races among the threads of one launch.
std::unique_ptr<machine::Listener> make_race_check(machine::Machine& machine, std::shared_ptr<Catalog> catalog,
                                                   report::Sink& sink);

}  // namespace warpsim::checks
