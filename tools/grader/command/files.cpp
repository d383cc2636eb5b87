#include "command/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "judge/text.h"

namespace grade {
namespace {

void write_all(int descriptor, std::string_view bytes, const fs::path& name) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0) fail_to_write(name);
        bytes.remove_prefix(count);
    }
}

}  // namespace

judge::Language language() {
    for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const char* value = std::getenv(variable);
        if (value == nullptr || *value == '\0') continue;
        return std::string_view(value).starts_with("zh") ? judge::Language::chinese : judge::Language::english;
    }
    return judge::Language::english;
}

std::string say(const judge::Phrase& phrase, std::initializer_list<judge::Value> values) {
    return judge::say(language(), phrase, values);
}

void fail(const judge::Phrase& phrase, std::initializer_list<judge::Value> values) {
    throw judge::Error(say(phrase, values));
}

void fail_to_write(const fs::path& path) {
    const char* cause = std::strerror(errno);
    fail(judge::words::kCannotWrite, {path.native(), cause});
}

OpenFile OpenFile::for_writing(const fs::path& path, int flags) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
    if (descriptor < 0) fail_to_write(path);
    return OpenFile(descriptor);
}

OpenFile::~OpenFile() { close(descriptor_); }

fs::path OpenFile::path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

std::string read_file(const fs::path& path, std::size_t most) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    std::string bytes;
    char buffer[1 << 16];
    ssize_t count = descriptor < 0 ? -1 : 1;
    while (count > 0 && (count = read(descriptor, buffer, std::min(sizeof buffer, most - bytes.size()))) > 0) {
        bytes.append(buffer, count);
    }
    const int cause = errno;
    if (descriptor >= 0) close(descriptor);
    if (count < 0) fail(judge::words::kCannotRead, {path.native(), std::strerror(cause)});
    return bytes;
}

std::string read_if_present(const fs::path& path, std::size_t most) {
    return fs::is_regular_file(path) ? read_file(path, most) : "";
}

void write_file(const fs::path& path, std::string_view bytes) {
    write_all(OpenFile::for_writing(path, O_TRUNC).descriptor(), bytes, path);
}

void print(const std::string& text) { write_all(STDOUT_FILENO, text + '\n', "stdout"); }

void complain(const std::string& text) {
    std::fprintf(stderr, "%s: %s\n", program_invocation_short_name, text.c_str());
}

std::string with_short_paths(std::string text) {
    const std::string here = fs::current_path().native() + '/';
    return judge::replaced(judge::replaced(std::move(text), ' ' + here, " "), '\n' + here, "\n");
}

}  // namespace grade
