// The program's PTX, and the sources that the PTX names.
#pragma once

#include <cstddef>
#include <string>
#include <system_error>

namespace warpsim::platform {

struct SourceFile {
    std::string text;
    std::error_code error;  ///< std::errc::file_too_large past `most_bytes`
};

SourceFile read_source(const std::string& path, std::size_t most_bytes);

/// Whether the path leads to a regular file.
bool is_file(const std::string& path);

}  // namespace warpsim::platform
