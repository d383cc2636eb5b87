#pragma once

#include <optional>
#include <string>
#include <utility>

#include "platform/source_files.h"

namespace warpsim::checks {

/// The text of a file that the PTX names. Nothing if it cannot be read, or is too large to be anyone's source.
inline std::optional<std::string> read_source_file(const std::string& path) {
    constexpr std::size_t kMostBytes = 64 << 20;
    platform::SourceFile file = platform::read_source(path, kMostBytes);
    if (file.error) return std::nullopt;
    return std::move(file.text);
}

}  // namespace warpsim::checks
