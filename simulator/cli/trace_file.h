#pragma once

#include <string>
#include <vector>

#include "cli/guide.h"
#include "cli/run.h"

namespace warpsim::cli {

/// The JSON of --trace, as docs/trace.md describes it. It names no folder of this machine.
/// The files of `always_shown` are in it even if no kernel ran.
std::string trace_json(const Run& run, const std::vector<std::string>& always_shown, SourceText& sources,
                       const Guide& guide);

}  // namespace warpsim::cli
