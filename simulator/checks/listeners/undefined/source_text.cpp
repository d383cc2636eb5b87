#include "checks/listeners/undefined/source_text.h"

#include <algorithm>
#include <cctype>

#include "checks/common/source_file.h"

namespace warpsim::checks::undefined {
namespace {

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }
bool is_in_name(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

/// Of the token, comment or space that the text starts with.
std::size_t first_length(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    std::size_t end = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
        return std::min(end + 1, text.size());
    }
    const bool is_number = is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
    const auto goes_on = [&](char next) { return is_in_name(next) || (is_number && (next == '.' || next == '\'')); };
    while ((is_number || is_in_name(text[0])) && end < text.size() && goes_on(text[end])) ++end;
    return end;
}

bool is_form_of(std::string_view name, std::string_view function) {
    for (const std::string_view prefix : {"__", "h2", "h"}) {
        if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
    }
    return name == function || (name.ends_with('f') && name.substr(0, name.size() - 1) == function);
}

}  // namespace

std::optional<std::vector<Token>> read_tokens(const std::string& path) {
    const std::optional<std::string> contents = read_source_file(path);
    if (!contents) return std::nullopt;
    std::vector<Token> tokens;
    std::uint32_t line = 1;
    for (std::string_view rest = *contents; !rest.empty();) {
        const std::string_view first = rest.substr(0, first_length(rest));
        const bool is_comment = first.starts_with("//") || first.starts_with("/*");
        if (!is_comment && std::isspace(static_cast<unsigned char>(first[0])) == 0)
            tokens.push_back({std::string(first), line});
        line += std::ranges::count(first, '\n');
        rest.remove_prefix(first.size());
    }
    return tokens;
}

bool line_calls(const machine::Site& site, std::initializer_list<std::string_view> functions) {
    const std::optional<std::vector<Token>> tokens = read_tokens(std::string(site.file));
    return tokens && std::ranges::any_of(*tokens, [&](const Token& token) {
               return token.line == site.line && std::ranges::any_of(functions, [&](std::string_view function) {
                          return is_form_of(token.text, function);
                      });
           });
}

}  // namespace warpsim::checks::undefined
