// Turns a stack of the host program into the one line of the reader's that it is about.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cli/sources.h"

namespace warpsim::cli {

/// An object file and an address in it, as report::portable_stack writes them.
using Frame = std::pair<std::string, std::uint64_t>;

class HostLines {
public:
    explicit HostLines(Sources& sources) : sources_(sources) {}

    /// The innermost line in the reader's own files, past helper headers and the stubs that nvcc makes for a launch.
    std::optional<SourceLine> resolve(const std::vector<Frame>& stack);

private:
    struct Call {
        SourceLine place;
        std::string function;
    };
    /// More than one where calls were inlined, innermost first.
    const std::vector<Call>& calls_at(const Frame& frame);

    Sources& sources_;
    std::map<Frame, std::vector<Call>> calls_;
};

}  // namespace warpsim::cli
