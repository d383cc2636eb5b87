// What the reader's source says, for the few things that PTX does not record.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "machine/basics.h"

namespace warpsim::checks::undefined {

struct Token {
    std::string text;  ///< a name, a number, a whole string with its quotes, or one sign
    std::uint32_t line = 0;
};

/// Without the comments. Nothing if the file cannot be read.
std::optional<std::vector<Token>> read_tokens(const std::string& path);

/// Whether the site's line names one of these functions, in any precision: "exp" stands for __expf and hexp too.
bool line_calls(const machine::Site& site, std::initializer_list<std::string_view> functions);

}  // namespace warpsim::checks::undefined
