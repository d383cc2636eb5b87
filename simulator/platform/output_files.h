// The files that a program asks the runtime to write.
#pragma once

#include <string>
#include <string_view>

namespace warpsim::platform {

/// Returns whether the file now holds the text.
bool write_output(const std::string& path, std::string_view text);

}  // namespace warpsim::platform
