// A launch that takes long: its progress while it runs, and the words for why it was stopped.
#pragma once

#include <memory>

#include "machine/machine.h"
#include "report/finding.h"
#include "report/progress.h"

namespace warpsim::checks {

std::unique_ptr<machine::Listener> make_progress_meter(report::ProgressDisplay& display);

/// The `timeout` finding. `stop` is one of the threads that were still running.
report::Finding explain_timeout(const machine::Launch& launch, const machine::Stop& stop,
                                const machine::Progress& progress, const machine::Settings& settings);

}  // namespace warpsim::checks
