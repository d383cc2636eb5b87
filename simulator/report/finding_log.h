// Folds repeated findings: the first becomes a record of the journal, and the rest only raise its tally.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>

#include "report/finding.h"
#include "report/journal.h"

namespace warpsim::report {

class FindingLog final : public Sink {
public:
    /// With the checks off, only refusals and launches that could not finish are kept.
    FindingLog(Journal& journal, bool checks) : journal_(journal), tallies_(journal.tallies()), checks_(checks) {}

    void add(Finding finding) override;
    /// Takes back what add() has counted. A finding with no count left is not reported.
    void retract(const Finding& finding);

private:
    Journal& journal_;
    Tallies& tallies_;
    const bool checks_;
    std::mutex mutex_;
    std::unordered_map<std::string, std::uint64_t> slots_;  ///< by kind, severity and locations
};

/// One call can fail for several reasons, which must not fold into one. They differ in their words, not their numbers.
std::string cause_of_failure(Kind kind, std::string message);

}  // namespace warpsim::report
