// A launch that takes long: its progress while it runs, and the words for why it was stopped.
#pragma once

#include <memory>

#include "machine/machine.h"
#include "report/finding.h"

namespace warpsim::report {
class Session;
}

namespace warpsim::checks {

/// Shows the progress in a terminal, and keeps it where the command finds it if the program is killed.
std::unique_ptr<machine::Listener> make_progress_meter(report::Session& session);

/// The `timeout` finding. `stop` is one of the threads that were still running.
report::Finding explain_timeout(const machine::Launch& launch, const machine::Stop& stop,
                                const machine::Progress& progress, const machine::Settings& settings);

}  // namespace warpsim::checks
