// Deciding what is wrong with one run, from the check's journal and warpsim's report.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/run.h"

namespace judge {

struct Fault {
    std::string reason;  ///< a finding's kind, or one of those in docs/exercises.md
    std::string text;
    bool is_finding = false;
};

using Faults = std::vector<Fault>;

/// The first is the reason why the run fails. None means that it passes. Throws Error if the check is at fault.
Faults faults_of(const Run& run, std::string_view ptx, Language language);

/// For each limit on a counter, a sentence that gives both numbers.
Texts limit_sentences(const Run& run, Language language);

}  // namespace judge
