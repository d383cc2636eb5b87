#include "judge/submission.h"

#include "judge/text.h"

namespace judge {
namespace {

/// Empty unless the line is a #define.
std::string_view macro_defined_by(std::string_view line) {
    for (const std::string_view word : {"#", "define"}) {
        line = trim_start(line);
        if (!line.starts_with(word)) return {};
        line.remove_prefix(word.size());
    }
    const std::string_view rest = trim_start(line);
    if (rest.size() == line.size()) return {};
    std::size_t length = 0;
    while (length < rest.size() && is_name_character(rest[length])) ++length;
    return rest.substr(0, length);
}

}  // namespace

std::string submission_header(const std::string& path, std::string_view source, Language language) {
    if (path.find_first_of("\"\\\n") != std::string::npos) throw Error(say(language, words::kBadPath, {path}));
    std::string header = "#include \"" + path + "\"\n";
    for (const std::string& line : lines_of(text_of_file(source))) {
        if (const std::string macro(macro_defined_by(line)); !macro.empty()) header += "#undef " + macro + "\n";
    }
    return header;
}

}  // namespace judge
