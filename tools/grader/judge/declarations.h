// What an exercise's own answers say will happen to them, and whether it does.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/verdict.h"

namespace judge {

struct DeclaredFailure {
    std::string reason;
    std::string words;  ///< that the English message must hold
};

/// From the first line `// KEY: REASON` or `// KEY: REASON "WORDS"`.
std::optional<DeclaredFailure> declared_failure(std::string_view source, std::string_view key);

// Each gives what the author must mend, or nothing if the verdict is as it should be. `story` explains the verdict.
std::string complaint_about_solution(const Verdict& verdict, const Compilation& compilation, const std::string& story);
std::string complaint_about_failure(const Verdict& verdict, const DeclaredFailure& declared, const std::string& story);

}  // namespace judge
