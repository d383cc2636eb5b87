// What is known of one case once it has run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judge/text.h"
#include "judge/words.h"

namespace judge {

/// As Linux numbers them, and so does a report from anywhere.
inline constexpr int kSignalKilled = 9;
inline constexpr int kSignalOutOfTime = 24;
/// A shell gives this plus the signal's number as a status.
inline constexpr int kStatusOfSignal = 128;

/// What a case leaves behind, however it was run.
struct Evidence {
    int status = 0;                     ///< as a shell gives it; a case that was cut short ends by kSignalOutOfTime
    std::string journal;                ///< from library/
    std::optional<std::string> report;  ///< warpsim's, in version 1, with counters; without it only values are judged
    std::string out;
    std::string err;
};

struct Count {
    std::string name;
    long long value = 0;
};

using Counts = std::vector<Count>;

/// What the check wrote down. grader.cuh documents the call behind each member.
struct Journal {
    struct Wrong {
        std::string name;
        std::string got;  ///< empty if it was never written
        std::string want;
        long long count = 0;
        long long size = 0;
    };
    struct Limit {
        enum Relation { at_most, at_least, exactly } relation;
        Count bound;
    };

    int cases = 1;
    Texts given;  ///< each as "n = 31"
    bool finished = false;
    bool compared = false;
    std::optional<Wrong> first_wrong;
    std::optional<std::string> first_device_failure;
    Texts wanted_lines;
    std::vector<long long> printed_bytes;  ///< at each call of expect_printed
    bool on_device = false;
    std::vector<long long> parallel_threads;
    std::vector<Limit> limits;
    Counts measured;
    Texts not_in_ptx;
    Texts provoked;
};

struct Finding {
    std::string kind;
    std::string text;
};

struct Launch {
    std::string kernel;
    long long blocks = 0;
    long long threads_per_block = 0;
    Counts counters;  ///< empty if it did not run
};

struct Run {
    int exit_status = 0;  ///< the program's own, since warpsim's says only that it found something
    int signal = 0;       ///< that ended the program, if the report names one
    Journal journal;
    bool has_report = false;
    std::vector<Finding> refusals, errors, warnings;
    std::vector<Launch> launches;
    std::string out, err;
};

/// Findings are taken in this language. Throws Error if the journal or the report is not as documented.
Run read_run(Evidence evidence, Language language);

}  // namespace judge
