// A program that only times a kernel, or warms the device up, may run it on an allocation that nothing has written.
// Steering by that garbage is no error until something that the launch may have written reaches the host.
#pragma once

#include <vector>

#include "checks/listeners/undefined/follower.h"
#include "machine/machine.h"

namespace warpsim::checks::undefined {

/// What a launch that has just ended did write, and what it might have written with other garbage.
std::vector<const machine::Region*> regions_at_stake(machine::Machine& machine, const Shared& shared,
                                                     const machine::Launch& launch);

}  // namespace warpsim::checks::undefined
