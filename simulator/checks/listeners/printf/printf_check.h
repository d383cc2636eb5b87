#pragma once

#include <memory>

#include "machine/machine.h"
#include "report/finding.h"

namespace warpsim::checks {

/// printf-format: a format that does not fit its arguments or that a GPU does not know, and output that does not fit
/// the buffer.
std::unique_ptr<machine::Listener> make_printf_check(const machine::Settings& settings, report::Sink& sink);

}  // namespace warpsim::checks
