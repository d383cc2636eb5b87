#pragma once

#include <string>

#include "cli/exit.h"
#include "cli/guide.h"
#include "cli/run.h"

namespace warpsim::cli {

/// The JSON of --report, as docs/warpsim.md describes it.
std::string report_json(const Run& run, const Exit& exit, SourceText& sources, const Guide& guide);

}  // namespace warpsim::cli
