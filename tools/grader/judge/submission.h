// How a check gets at the answer.
#pragma once

#include <string>
#include <string_view>

#include "judge/words.h"

namespace judge {

/// The text of submission.cuh, which includes the answer so that its macros do not get in the check's way. Throws Error
/// if no #include can name the path.
std::string submission_header(const std::string& path, std::string_view source, Language language);

}  // namespace judge
