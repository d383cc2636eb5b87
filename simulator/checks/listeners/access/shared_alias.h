#pragma once

#include <memory>

#include "machine/events.h"
#include "report/finding.h"

namespace warpsim::checks {

/// Warns of two extern __shared__ arrays that are used as if they were apart. It costs other kernels nothing.
std::unique_ptr<machine::Listener> make_shared_alias_check(report::Sink& sink);

}  // namespace warpsim::checks
