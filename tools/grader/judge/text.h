// Text from an answer or a compiler, which may be any bytes at all.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

using Texts = std::vector<std::string>;

/// With U+FFFD in the place of whatever is not UTF-8.
std::string valid_utf8(std::string_view bytes);
/// That, without a byte-order mark, and with "\n" for "\r\n".
std::string text_of_file(std::string_view bytes);

/// In UTF-8, and without their line breaks, which may be of any kind.
Texts lines_of(std::string_view bytes);
std::string_view first_characters(std::string_view text, std::size_t count);
/// With a space for each character that a terminal would obey or hide.
std::string printable(std::string_view text);

std::string_view trim_start(std::string_view text);
std::string_view trim_end(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool is_name_character(char character);
std::string joined(const Texts& parts, std::string_view separator);
std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace judge
