// The folder through which the warpsim command and the simulator inside the program talk.
//
//   settings.json   written by the command before the program starts
//   journal         one JSON object a line, appended by the program; "record" says what each is
//   tallies         a Tallies, mapped by the program, so that counting a repeat needs no system call
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "report/progress.h"

namespace warpsim::report {

inline constexpr const char* kSessionVariable = "WARPSIM_SESSION";
inline constexpr const char* kSettingsFile = "settings.json";
inline constexpr const char* kJournalFile = "journal";
inline constexpr const char* kTalliesFile = "tallies";

struct Tallies {
    /// Distinct findings past this many are only counted. Warnings get half, so that they never crowd out an error.
    static constexpr std::uint64_t kSlots = 4096;

    std::uint64_t used = 0;
    std::uint64_t dropped = 0;
    std::array<std::uint64_t, kSlots> counts{};
    std::uint64_t launches = 0;
    /// How many launches had begun when each finding was last made.
    std::array<std::uint64_t, kSlots> last_launches{};
    /// Where a signal ended the program, as offsets in its executable, innermost first; then zeros.
    std::array<std::uintptr_t, 64> crash_stack{};
    Share running;               ///< the launch that is under way, if it has blocks
    int journal_error = 0;       ///< the errno for which the program gave up, when it could not write the journal
    bool out_of_memory = false;  ///< it gave up because the system refused the simulator memory
};

/// One call can fail for several reasons, which must not fold into one. They differ in their words, not their numbers.
inline std::string cause_of_failure(Kind kind, std::string message) {
    if (kind != Kind::api_error && kind != Kind::invalid_launch) return {};
    std::erase_if(message, [](char c) { return c >= '0' && c <= '9'; });
    return message;
}

}  // namespace warpsim::report
