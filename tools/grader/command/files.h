// Files and streams, with errors that a reader can act on.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "judge/words.h"

namespace grade {

namespace fs = std::filesystem;

/// By the same rule as warpsim's.
judge::Language language();
std::string say(const judge::Phrase& phrase, std::initializer_list<judge::Value> values = {});
/// Throws judge::Error.
[[noreturn]] void fail(const judge::Phrase& phrase, std::initializer_list<judge::Value> values = {});
/// For the cause in errno.
[[noreturn]] void fail_to_write(const fs::path& path);

class OpenFile {
public:
    /// Creates the file if it is missing. `flags` add to open()'s.
    static OpenFile for_writing(const fs::path& path, int flags);
    ~OpenFile();
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;

    int descriptor() const { return descriptor_; }
    fs::path path() const;

private:
    explicit OpenFile(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

std::string read_file(const fs::path& path, std::size_t most = std::string::npos);
/// Empty if there is no such file.
std::string read_if_present(const fs::path& path, std::size_t most = std::string::npos);
void write_file(const fs::path& path, std::string_view bytes);

/// A line on stdout, at once.
void print(const std::string& text);
/// A line on stderr, under the name by which this program was started.
void complain(const std::string& text);
/// With the files under the working folder named from there.
std::string with_short_paths(std::string text);

}  // namespace grade
