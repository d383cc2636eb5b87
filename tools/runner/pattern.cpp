#include "runner/pattern.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "compare.h"

namespace runner {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kHexDigits = "0123456789abcdefABCDEF";
constexpr std::string_view kNumberCharacters = "0123456789abcdefABCDEFxX+-.";

bool made_of(std::string_view text, std::string_view alphabet) {
    return !text.empty() && text.find_first_not_of(alphabet) == std::string_view::npos;
}

// "nan" and "inf" are not numbers here: a pattern must never let them pass.
std::optional<double> parse_finite(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

// Output such as {{1, 2}, {3, 4}} holds no placeholder: a placeholder's name starts with a letter.
size_t find_placeholder(std::string_view text) {
    for (size_t at = text.find("{{"); at != std::string_view::npos; at = text.find("{{", at + 1)) {
        if (at + 2 < text.size() && text[at + 2] >= 'a' && text[at + 2] <= 'z') return at;
    }
    return std::string_view::npos;
}

}  // namespace

Pattern::Pattern(std::string_view text) {
    while (!text.empty()) {
        const size_t open = std::min(find_placeholder(text), text.size());
        if (open > 0) {
            pieces_.push_back({.literal = std::string(text.substr(0, open))});
            text.remove_prefix(open);
            continue;
        }
        const size_t close = text.find("}}");
        if (close == std::string_view::npos) throw std::invalid_argument("a placeholder lacks its closing }}");
        pieces_.push_back(parse_placeholder(text.substr(2, close - 2)));
        text.remove_prefix(close + 2);
    }
}

Pattern::Piece Pattern::parse_placeholder(std::string_view name) {
    if (name == "int") return {Kind::kInt, {}};
    if (name == "float") return {Kind::kFloat, {}};
    if (name == "hex") return {Kind::kHex, {}};
    if (name == "word") return {Kind::kWord, {}};
    if (name == "text") return {Kind::kText, {}};
    constexpr std::string_view kNearPrefix = "float~";
    if (const size_t colon = name.find(':'); name.starts_with(kNearPrefix) && colon != std::string_view::npos) {
        const auto tolerance = parse_finite(name.substr(kNearPrefix.size(), colon - kNearPrefix.size()));
        const auto value = parse_finite(name.substr(colon + 1));
        if (tolerance && value && *tolerance >= 0) return {Kind::kNear, {}, *value, *tolerance};
    }
    throw std::invalid_argument("{{" + std::string(name) +
                                "}} is no placeholder; use {{int}}, {{float}}, {{hex}}, {{word}}, {{text}} or "
                                "{{float~TOLERANCE:VALUE}}");
}

bool Pattern::Piece::accepts_number(std::string_view text) const {
    if (kind == Kind::kInt) return made_of(text.substr(text[0] == '-' || text[0] == '+' ? 1 : 0), kDigits);
    if (kind == Kind::kHex)
        return made_of(text.substr(text.starts_with("0x") || text.starts_with("0X") ? 2 : 0), kHexDigits);
    const auto number = parse_finite(text);
    if (!number || kind == Kind::kFloat) return number.has_value();
    // Nothing is relatively near zero, so there the tolerance is absolute.
    return hello::is_close(*number, value, tolerance, value == 0 ? 1 : 0);
}

std::vector<size_t> Pattern::Piece::lengths_in(std::string_view text) const {
    std::vector<size_t> lengths;
    if (kind == Kind::kLiteral) {
        if (text.starts_with(literal)) lengths.push_back(literal.size());
    } else if (kind == Kind::kWord || kind == Kind::kText) {
        const size_t longest = kind == Kind::kText ? text.size() : std::min(text.find_first_of(" \t"), text.size());
        for (size_t length = 1; length <= longest; ++length) lengths.push_back(length);
    } else {
        // A number takes the spaces that pad it, whose count varies with its width.
        const size_t start = std::min(text.find_first_not_of(' '), text.size());
        const size_t longest = std::min(text.find_first_not_of(kNumberCharacters, start), text.size());
        for (size_t end = start + 1; end <= longest; ++end) {
            if (accepts_number(text.substr(start, end - start))) lengths.push_back(end);
        }
    }
    return lengths;
}

bool Pattern::matches(std::string_view line) const {
    // Tracks every position that the pieces so far can reach, so that no line needs backtracking.
    std::vector<bool> reached(line.size() + 1);
    reached[0] = true;
    for (const Piece& piece : pieces_) {
        std::vector<bool> next(line.size() + 1);
        for (size_t at = 0; at <= line.size(); ++at) {
            if (!reached[at]) continue;
            for (const size_t length : piece.lengths_in(line.substr(at))) next[at + length] = true;
        }
        reached = std::move(next);
    }
    return reached.back();
}

}  // namespace runner
