#include "platform/source_files.h"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <utility>

namespace warpsim::platform {

SourceFile read_source(const std::string& path, std::size_t most_bytes) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return {.error = error};
    if (size > most_bytes) return {.error = std::make_error_code(std::errc::file_too_large)};
    std::ifstream file(path, std::ios::binary);
    if (!file) return {.error = std::make_error_code(std::errc::permission_denied)};
    std::string text(static_cast<std::size_t>(size), '\0');
    if (!file.read(text.data(), std::ssize(text))) return {.error = std::make_error_code(std::errc::io_error)};
    return {.text = std::move(text)};
}

bool is_file(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

}  // namespace warpsim::platform
