// The one entry to the checks of device code.
#pragma once

#include <memory>
#include <vector>

#include "checks/host/host_accesses.h"
#include "machine/machine.h"

namespace warpsim::report {
struct Session;
}

namespace warpsim::checks {

using Listeners = std::vector<std::unique_ptr<machine::Listener>>;

/// Makes the listeners that the session's settings ask for and adds them to the machine. Call it before anything is
/// allocated or loaded, and keep the result for as long as the machine is used.
[[nodiscard]] Listeners add_checks(machine::Machine& machine, report::Session& session,
                                   host::HostAccesses& host_accesses);

}  // namespace warpsim::checks
