#include "judge/declarations.h"

namespace judge {

std::optional<DeclaredFailure> declared_failure(std::string_view source, std::string_view key) {
    const std::string opening = "// " + std::string(key) + ": ";
    for (const std::string& line : lines_of(text_of_file(source))) {
        if (!line.starts_with(opening)) continue;
        const std::string_view rest = trim_end(std::string_view(line).substr(opening.size()));
        const std::string reason(rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz-")));
        const std::string_view quoted = rest.substr(reason.size());
        if (reason.empty()) continue;
        if (quoted.empty()) return DeclaredFailure{reason, ""};
        if (quoted.starts_with(" \"") && quoted.substr(2).ends_with('"')) {
            return DeclaredFailure{reason, std::string(quoted.substr(2, quoted.size() - 3))};
        }
    }
    return std::nullopt;
}

std::string complaint_about_solution(const Verdict& verdict, const Compilation& compilation, const std::string& story) {
    if (!verdict.score.passed()) return "the solution must pass; mend it or check.cu\n" + story;
    return compilation.messages.empty() ? "" : "the solution draws a warning; mend it\n" + compilation.messages;
}

std::string complaint_about_failure(const Verdict& verdict, const DeclaredFailure& declared, const std::string& story) {
    const std::string demand = "this must fail with " + declared.reason;
    const std::string remedy = "; mend it or what it declares\n" + story;
    if (verdict.score.passed()) return demand + ", but it passes; make check.cu stricter";
    const Fault& fault = verdict.faults[0];
    if (fault.reason != declared.reason) return demand + ", but it fails with " + fault.reason + remedy;
    return contains(fault.text, declared.words) ? "" : "the message must say '" + declared.words + "'" + remedy;
}

}  // namespace judge
