#include "judge/text.h"

#include <algorithm>

namespace judge {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kSpaces = " \t\n\v\f\r";
constexpr std::u32string_view kLineBreaks = U"\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029";

struct Character {
    char32_t code;
    std::string_view bytes;
};

/// Takes one from the front of a text that is not empty.
Character take_character(std::string_view& text) {
    const unsigned char lead = text[0];
    const std::size_t length = lead < 0x80   ? 1
                               : lead < 0xc2 ? 0
                               : lead < 0xe0 ? 2
                               : lead < 0xf0 ? 3
                               : lead < 0xf5 ? 4
                                             : 0;
    // Narrow bounds on the second byte keep out overlong forms, surrogates and what lies beyond U+10FFFF.
    unsigned low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    char32_t code = length == 1 ? lead : lead & (0x7f >> length);
    std::size_t taken = 1;
    for (; taken < length && taken < text.size(); ++taken, low = 0x80, high = 0xbf) {
        const unsigned char next = text[taken];
        if (next < low || next > high) break;
        code = code << 6 | (next & 0x3f);
    }
    const Character character = taken == length ? Character{code, text.substr(0, taken)} : Character{0xfffd, "\ufffd"};
    text.remove_prefix(taken);
    return character;
}

bool is_printable(char32_t code) {
    // Controls, spaces, marks of direction and of joining, and private use.
    constexpr char32_t kHidden[][2] = {{0, 0x1f},        {0x7f, 0xa0},       {0xad, 0xad},       {0x61c, 0x61c},
                                       {0x1680, 0x1680}, {0x180e, 0x180e},   {0x2000, 0x200f},   {0x2028, 0x202f},
                                       {0x205f, 0x206f}, {0x3000, 0x3000},   {0xe000, 0xf8ff},   {0xfeff, 0xfeff},
                                       {0xfff0, 0xfffb}, {0xe0000, 0xe00ff}, {0xf0000, 0x10ffff}};
    for (const auto& [first, last] : kHidden) {
        if (first <= code && code <= last) return false;
    }
    return true;
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) text += take_character(bytes).bytes;
    return text;
}

std::string text_of_file(std::string_view bytes) {
    constexpr std::string_view kByteOrderMark = "\ufeff";
    if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
    return replaced(replaced(valid_utf8(bytes), "\r\n", "\n"), "\r", "\n");
}

Texts lines_of(std::string_view bytes) {
    Texts lines;
    while (!bytes.empty()) {
        std::string& line = lines.emplace_back();
        while (!bytes.empty()) {
            const Character character = take_character(bytes);
            if (character.code == '\r' && bytes.starts_with('\n')) continue;
            if (kLineBreaks.find(character.code) != kNowhere) break;
            line += character.bytes;
        }
    }
    return lines;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
    std::string_view rest = text;
    for (; count > 0 && !rest.empty(); --count) take_character(rest);
    return text.substr(0, text.size() - rest.size());
}

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const Character character = take_character(text);
        shown += is_printable(character.code) ? character.bytes : " ";
    }
    return shown;
}

std::string_view trim_start(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(kSpaces), text.size()));
}

std::string_view trim_end(std::string_view text) { return text.substr(0, text.find_last_not_of(kSpaces) + 1); }

bool contains(std::string_view text, std::string_view part) { return text.find(part) != kNowhere; }

bool is_name_character(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_';
}

std::string joined(const Texts& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) text += separator;
        text += part;
    }
    return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != kNowhere; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace judge
