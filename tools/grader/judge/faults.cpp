#include "judge/faults.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace judge {
namespace {

constexpr int kWarp = 32;
/// Enough for a flag or a count to cross the bus, and too little for the work to.
constexpr int kSmallCopy = 64;
/// For each thread, how often whole warps may store to a single sector before it looks like one loop run by all.
constexpr int kMostLoneStores = 8;
constexpr int kMostCharactersQuoted = 200;

Faults operator+(Faults first, const Faults& second) {
    for (const Fault& fault : second) first.push_back(fault);
    return first;
}

const Count* find(const Counts& counts, std::string_view name) {
    for (const Count& count : counts) {
        if (count.name == name) return &count;
    }
    return nullptr;
}

long long value_of(const Counts& counts, std::string_view name) {
    const Count* count = find(counts, name);
    return count != nullptr ? count->value : 0;
}

long long& entry(Counts& counts, const std::string& name) {
    const Count* count = find(counts, name);
    return count != nullptr ? counts[count - counts.data()].value : counts.emplace_back(Count{name}).value;
}

/// Every counter that a check may set a limit on.
Counts totals(const Run& run) {
    Counts counts{{"launches"}, {"blocks"}, {"threads"}, {"idle_lanes"}, {"threads_per_block"}};
    for (const Launch& launch : run.launches) {
        const long long size = launch.threads_per_block;
        entry(counts, "launches") += 1;
        entry(counts, "blocks") += launch.blocks;
        entry(counts, "threads") += launch.blocks * size;
        entry(counts, "idle_lanes") += launch.blocks * ((kWarp - size % kWarp) % kWarp);
        entry(counts, "threads_per_block") = std::max(size, value_of(counts, "threads_per_block"));
        for (const auto& [name, value] : launch.counters) entry(counts, name) += value;
    }
    for (const auto& [name, value] : run.journal.measured) entry(counts, name) = value;
    return counts;
}

/// With single spaces between its words.
std::string squeezed(std::string_view line) {
    std::string text;
    for (const char character : trim_start(trim_end(line))) {
        const bool is_space = character == ' ' || character == '\t';
        if (!is_space || text.back() != ' ') text += is_space ? ' ' : character;
    }
    return text;
}

/// Only where a word ends with it, so that ".f16" is not found in ".f16x2".
bool has_part(std::string_view line, std::string_view part) {
    for (auto at = line.find(part); at != std::string_view::npos; at = line.find(part, at + 1)) {
        const std::size_t end = at + part.size();
        const bool word_before = end > 0 && is_name_character(line[end - 1]);
        if (word_before != (end < line.size() && is_name_character(line[end]))) return true;
    }
    return false;
}

/// An instruction if there is one, else a declaration, else nothing.
std::string line_with(std::string_view ptx, std::string_view part) {
    std::string declaration;
    for (const std::string& written : lines_of(ptx)) {
        std::string line = squeezed(written);
        if (!has_part(line, part) || line.starts_with("//") || line.starts_with(".file")) continue;
        if (!line.starts_with('.')) return line;
        if (declaration.empty()) declaration = line;
    }
    return declaration;
}

class Examiner {
public:
    Examiner(const Run& run, Language language) : run_(run), journal_(run.journal), language_(language) {}

    Faults faults(std::string_view ptx) const {
        const Faults errors = refusals() + unprovoked(run_.errors);
        const Faults answer = wrong_values() + wrong_output();
        // An error explains the bad end. A warning, such as a leak, only follows from it.
        if (const Faults ending = bad_end(); !ending.empty()) return (errors.empty() ? ending : errors) + answer;
        if (!journal_.compared) {
            throw Error("check.cu compares nothing; call expect_equal, expect_status or expect_printed");
        }
        Faults faults = errors + answer + unprovoked(run_.warnings);
        if (!faults.empty() || !run_.has_report) return faults;

        // How an answer was reached matters only once it is right.
        const Counts counts = totals(run_);
        faults = on_host(counts);
        if (faults.empty()) faults = not_parallel();
        if (faults.empty()) faults = repeated();
        return faults + broken_limits(counts) + in_ptx(ptx);
    }

    struct Comparison {
        bool kept;
        std::string sentence;
    };

    Comparison compare(const Journal::Limit& limit, const Counts& counts) const {
        const auto& [name, bound] = limit.bound;
        // Until something has been launched, the report's counters are unknown.
        if (find(counts, name) == nullptr && find(counts, "barriers") != nullptr) {
            Texts names;
            for (const Count& count : counts) names.push_back(count.name);
            throw Error("check.cu sets a limit on '" + name + "', which is none of: " + joined(names, ", "));
        }
        const long long count = value_of(counts, name);
        const auto comparison = [&](bool kept, const Phrase& phrase) {
            return Comparison{kept, say(language_, phrase, {describe_counter(language_, name), count, bound})};
        };
        if (limit.relation == Journal::Limit::at_most) return comparison(count <= bound, words::kAtMost);
        if (limit.relation == Journal::Limit::at_least) return comparison(count >= bound, words::kAtLeast);
        return comparison(count == bound, words::kExactly);
    }

private:
    Faults fault(const char* reason, const Phrase& phrase, std::initializer_list<Value> values = {}) const {
        return {{reason, say(language_, phrase, values)}};
    }

    Faults refusals() const {
        Faults faults;
        for (const Finding& refusal : run_.refusals) faults.push_back({"unsupported", refusal.text, true});
        return faults;
    }

    Faults unprovoked(const std::vector<Finding>& findings) const {
        Faults faults;
        const Texts& provoked = journal_.provoked;
        for (const auto& [kind, text] : findings) {
            if (std::count(provoked.begin(), provoked.end(), kind) == 0) faults.push_back({kind, text, true});
        }
        return faults;
    }

    Faults bad_end() const {
        if (run_.exit_status == kStatusOfSignal + kSignalOutOfTime) return fault("timeout", words::kTooLong);
        if (run_.signal == kSignalKilled) return fault("crash", words::kKilled);
        if (run_.signal != 0) return fault("crash", words::kCrashed, {strsignal(run_.signal)});
        if (run_.exit_status != 0 || !journal_.finished) return fault("early-exit", words::kExited, {run_.exit_status});
        if (!journal_.first_device_failure || !journal_.provoked.empty()) return {};
        return fault("crash", words::kDeviceFailed, {*journal_.first_device_failure});
    }

    Faults wrong_values() const {
        if (!journal_.first_wrong) return {};
        const auto& [name, got, want, count, size] = *journal_.first_wrong;
        Faults faults = fault("wrong-value", got.empty() ? words::kUnwritten : words::kWrong, {name, got, want});
        if (size > 1) faults[0].text += say(language_, words::kHowMany, {count, size});
        return faults;
    }

    Faults wrong_output() const {
        const Texts& want = journal_.wanted_lines;
        for (const long long bytes : journal_.printed_bytes) {
            const Texts got = lines_of(std::string_view(run_.out).substr(0, bytes));
            if (got == want) continue;
            const auto [line, wanted] = std::mismatch(got.begin(), got.end(), want.begin(), want.end());
            const long long number = line - got.begin() + 1;
            if (line == got.end()) return fault("wrong-output", words::kLineMissing, {number, "", *wanted});
            const std::string_view quoted = first_characters(*line, kMostCharactersQuoted);
            if (wanted == want.end()) return fault("wrong-output", words::kLineExtra, {number, quoted});
            return fault("wrong-output", words::kLineWrong, {number, quoted, *wanted});
        }
        return {};
    }

    Faults on_host(const Counts& counts) const {
        if (!journal_.on_device) return {};
        if (value_of(counts, "global_store_requests") == 0 && value_of(counts, "global_atomics") == 0) {
            return fault("on-host", words::kNoKernel);
        }
        const long long copied = value_of(counts, "bytes_to_host") + value_of(counts, "bytes_to_device");
        if (value_of(counts, "device_arrays_given") == 0 || copied <= kSmallCopy) return {};
        return fault("on-host", words::kRoundTrip, {copied});
    }

    Faults not_parallel() const {
        for (const long long wanted : journal_.parallel_threads) {
            Faults faults = too_few("global_store_requests", "storing_threads", wanted, words::kFewStore);
            if (faults.empty()) faults = too_few("global_load_requests", "loading_threads", wanted, words::kFewLoad);
            if (!faults.empty()) return faults;
        }
        return {};
    }

    /// By the busiest launch, or a wide one that does nothing much would cover for a serial one.
    Faults too_few(const char* requests, const char* threads, long long wanted, const Phrase& phrase) const {
        const auto strain = [&](const Launch& launch) {
            return std::pair(value_of(launch.counters, requests), -value_of(launch.counters, threads));
        };
        const Launch* busiest = nullptr;
        for (const Launch& launch : run_.launches) {
            if (strain(launch).first != 0 && (busiest == nullptr || strain(*busiest) < strain(launch)))
                busiest = &launch;
        }
        if (busiest == nullptr || value_of(busiest->counters, threads) >= wanted) return {};
        return fault("not-parallel", phrase, {busiest->kernel, value_of(busiest->counters, threads), wanted});
    }

    /// Threads that all store the same value make no race, so one loop that they all run must be caught here.
    Faults repeated() const {
        if (journal_.parallel_threads.empty()) return {};
        for (const Launch& launch : run_.launches) {
            const long long requests = value_of(launch.counters, "global_store_requests");
            const long long sectors = value_of(launch.counters, "global_store_sectors");
            const long long threads = value_of(launch.counters, "storing_threads");
            if (threads >= kWarp && sectors <= requests && requests > kMostLoneStores * threads) {
                return fault("not-parallel", words::kRepeated, {launch.kernel});
            }
        }
        return {};
    }

    Faults broken_limits(const Counts& counts) const {
        Faults faults;
        for (const Journal::Limit& limit : journal_.limits) {
            if (const auto [kept, sentence] = compare(limit, counts); !kept) faults.push_back({"counter", sentence});
        }
        return faults;
    }

    Faults in_ptx(std::string_view ptx) const {
        Faults faults;
        for (const std::string& part : journal_.not_in_ptx) {
            const std::string line = line_with(ptx, part);
            if (!line.empty()) faults.push_back({"in-ptx", say(language_, words::kInPtx, {part, line})});
        }
        return faults;
    }

    const Run& run_;
    const Journal& journal_;
    Language language_;
};

}  // namespace

Faults faults_of(const Run& run, std::string_view ptx, Language language) {
    return Examiner(run, language).faults(ptx);
}

Texts limit_sentences(const Run& run, Language language) {
    if (!run.has_report) return {};
    const Counts counts = totals(run);
    Texts sentences;
    for (const Journal::Limit& limit : run.journal.limits) {
        sentences.push_back(Examiner(run, language).compare(limit, counts).sentence);
    }
    return sentences;
}

}  // namespace judge
