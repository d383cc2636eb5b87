// The folder through which the warpsim command and the simulator inside the program talk.
//
//   settings.json   written by the command before the program starts
//   journal         the records of report/journal.h, appended by the program
//   state           a SharedState, mapped by the program, so that counting a repeat needs no system call
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "report/journal.h"
#include "report/progress.h"
#include "report/settings.h"

namespace warpsim::native {

inline constexpr const char* kSessionVariable = "WARPSIM_SESSION";
inline constexpr const char* kSettingsFile = "settings.json";
inline constexpr const char* kJournalFile = "journal";
inline constexpr const char* kStateFile = "state";

/// What the command must learn however the program ends.
struct SharedState {
    report::Tallies tallies;
    /// Where a signal ended the program, as offsets in its executable, innermost first; then zeros.
    std::array<std::uintptr_t, 64> crash_stack{};
    report::Share running;       ///< the launch that is under way, if it has blocks
    int journal_error = 0;       ///< the errno for which the program gave up, when it could not write the journal
    bool out_of_memory = false;  ///< it gave up because the system refused the simulator memory
};

/// The text of the settings' file. Throws std::invalid_argument if a path is not UTF-8.
std::string settings_text(const report::Settings& settings);
/// Throws std::exception if `folder` is no channel.
report::Settings read_settings(const std::string& folder);

}  // namespace warpsim::native
