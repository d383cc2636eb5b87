#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/settings.h"

namespace warpsim::cli {

struct Options {
    std::vector<std::string> inputs;  ///< source files; or, where settings.ptx_paths is given, the one program
    std::vector<std::string> arguments;
    std::vector<std::string> nvcc_flags;
    std::string report_path, trace_path, html_path;
    report::Settings settings;
    bool explain = false;

    bool is_traced() const { return !trace_path.empty() || !html_path.empty(); }
};

/// Gives nothing once it has printed the help, the version or the kinds. Throws Failure for a command line that cannot
/// work.
std::optional<Options> parse_options(std::vector<std::string> words);

}  // namespace warpsim::cli
