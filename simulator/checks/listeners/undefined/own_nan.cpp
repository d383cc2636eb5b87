#include "checks/listeners/undefined/own_nan.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "checks/listeners/undefined/source_text.h"
#include "machine/program.h"
#include "platform/source_files.h"

namespace warpsim::checks::undefined {
namespace {

namespace fs = std::filesystem;
using Tokens = std::span<const Token>;
using Lines = std::set<std::uint32_t>;

bool names_nan(const Token& token) {
    constexpr std::array<std::string_view, 7> kNames{"NAN",       "nan",           "nanf",          "nanl",
                                                     "quiet_NaN", "__builtin_nan", "__builtin_nanf"};
    return std::ranges::count(kNames, token.text) != 0;
}

/// In a number, or in the text of an asm statement. A NaN may also be made from the bits of an infinity.
bool spells_nan(const Token& token) {
    constexpr std::array<std::string_view, 6> kDigits{"7fc", "7ff8", "7f80", "7ff0", "2143289344", "92211202370410"};
    std::string text;
    for (const unsigned char letter : token.text) {
        if (letter != '\'') text += static_cast<char>(std::tolower(letter));
    }
    return std::ranges::any_of(kDigits,
                               [&](std::string_view digits) { return text.find(digits) != std::string::npos; });
}

bool divides_by_zero(Tokens rest) {
    return rest.size() > 1 && rest[0].text == "/" && rest[1].text.find('0') != std::string::npos &&
           rest[1].text.find_first_not_of("0.fF") == std::string::npos;
}

/// If the tokens start to define main() or a kernel, which no kernel calls, all of them to its end. Otherwise none.
Tokens uncalled_function(Tokens rest) {
    if (rest[0].text != "main" && rest[0].text != "__global__") return {};
    int depth = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        const std::string& text = rest[i].text;
        if (text == "#" && i + 1 < rest.size() && rest[i + 1].text == "define") break;  // which outlives the function
        if (text == "__device__") break;  // a lambda, which any kernel may be given
        if (text == ";" && depth == 0) break;
        depth += text == "{" ? 1 : 0;
        if (text == "}" && --depth == 0) return rest.first(i + 1);
    }
    return {};
}

class Search {
public:
    Search(const ptx::Module& module, const ptx::Function& function) : is_kernel_(function.is_kernel) {
        std::map<std::uint32_t, Lines> lines;
        for (const ptx::Instruction& instruction : function.instructions) {
            for (std::int32_t at = instruction.location; at >= 0; at = module.locations[at].inlined_at)
                lines[module.locations[at].file].insert(module.locations[at].line);
        }
        for (const ptx::SourceFile& file : module.files) {
            const fs::path path = fs::path(file.path).lexically_normal();
            if (!machine::is_library_file(file.path)) {
                readers_files_[path].merge(lines[file.number]);
            } else if (lines.contains(file.number)) {
                inlined_libraries_.push_back(path);
            }
        }
    }

    OwnNan run() {
        for (const auto& [path, lines] : readers_files_) read(path);
        for (const fs::path& path : inlined_libraries_) {
            const std::optional<std::vector<Token>> tokens = read_tokens(path.string());
            asks_ |= !tokens || std::ranges::any_of(*tokens, names_nan);
        }
        if (asks_) return OwnNan::possible;
        return is_complete_ && !readers_files_.empty() ? OwnNan::impossible : OwnNan::unknown;
    }

private:
    void read(const fs::path& path) {
        if (!seen_.insert(path).second) return;
        const std::optional<std::vector<Token>> tokens = read_tokens(path.string());
        is_complete_ &= tokens.has_value();
        for (Tokens rest = tokens ? Tokens(*tokens) : Tokens(); !rest.empty();) {
            if (const Tokens other = uncalled_function(rest); !other.empty() && is_unrelated(path, other)) {
                rest = rest.subspan(other.size());
                continue;
            }
            asks_ |= names_nan(rest[0]) || spells_nan(rest[0]) || divides_by_zero(rest);
            if (rest[0].text == "include" && rest.size() > 1) follow_include(path, rest.subspan(1));
            rest = rest.subspan(1);
        }
    }

    bool is_unrelated(const fs::path& path, Tokens definition) const {
        const auto file = readers_files_.find(path);
        if (!is_kernel_ || file == readers_files_.end()) return is_kernel_;
        return file->second.lower_bound(definition.front().line) == file->second.upper_bound(definition.back().line);
    }

    /// A header of macros and constants has no line in the PTX, and the compiler's search path is not known.
    void follow_include(const fs::path& from, Tokens rest) {
        const bool is_quoted = rest[0].text.starts_with('"');
        if (!is_quoted && rest[0].text != "<") return;
        std::string name = is_quoted ? rest[0].text.substr(1, rest[0].text.size() - 2) : "";
        for (std::size_t i = 1; !is_quoted && i < rest.size() && rest[i].text != ">"; ++i) name += rest[i].text;

        std::vector<fs::path> folders{from.parent_path()};
        for (const auto& [path, lines] : readers_files_) folders.push_back(path.parent_path());
        for (const fs::path& folder : folders) {
            if (platform::is_file(folder / name)) return read((folder / name).lexically_normal());
        }
        // Many write the toolkit's headers in quotes.
        is_complete_ &= !is_quoted || name.starts_with("cuda") || name.starts_with("device_");
    }

    bool is_kernel_;
    std::map<fs::path, Lines> readers_files_;  ///< with the function's lines in each
    std::vector<fs::path> inlined_libraries_;
    std::set<fs::path> seen_;
    bool asks_ = false, is_complete_ = true;
};

}  // namespace

OwnNan look_for_own_nan(const ptx::Module& module, const ptx::Function& function) {
    return Search(module, function).run();
}

}  // namespace warpsim::checks::undefined
