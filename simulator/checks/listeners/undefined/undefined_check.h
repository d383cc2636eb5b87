#pragma once

#include <memory>

#include "checks/analysis/catalog.h"
#include "checks/host/host_accesses.h"
#include "machine/machine.h"
#include "report/finding.h"

namespace warpsim::checks {

/// Follows undefined values, and NaNs made from numbers, from where they arise to where they matter. Add it before the
/// check of bad accesses, so that an undefined index is reported before the overrun that it causes.
std::unique_ptr<machine::Listener> make_undefined_check(machine::Machine& machine, std::shared_ptr<Catalog> catalog,
                                                        host::HostAccesses& host_accesses, report::Sink& sink);

}  // namespace warpsim::checks
