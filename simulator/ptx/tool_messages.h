// Reading what nvcc and its tools say. All inline, so that compile/ builds without the parser and its libraries.
#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>

namespace warpsim::ptx {

/// With its line break.
inline std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    return line;
}

/// Whether it is one of those that `ptxas -v` and `nvlink -v` add.
inline bool is_resource_line(std::string_view line) {
    return line.starts_with("ptxas info") || line.starts_with("nvlink info") ||
           (line.starts_with("    ") && line.find(" bytes stack frame, ") != std::string_view::npos);
}

/// 80 for "sm_80" or "compute_80", wherever in the text the first of them stands; 0 if there is none.
inline int architecture_in(std::string_view text) {
    const auto at = std::min(text.find("sm_"), text.find("compute_"));
    int number = 0;
    if (at != std::string_view::npos) {
        std::from_chars(text.data() + text.find('_', at) + 1, text.data() + text.size(), number);
    }
    return number;
}

}  // namespace warpsim::ptx
