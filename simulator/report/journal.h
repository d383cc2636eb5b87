// What a run leaves behind: records, one JSON object a line, whose "record" says what each is; and tallies.
#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>

#include "report/finding.h"

namespace warpsim::report {

/// The counts that go on changing after a record is written. Plain bytes, so that processes can share them.
struct Tallies {
    /// Distinct findings past this many are only counted. Warnings get half, so that they never crowd out an error.
    static constexpr std::uint64_t kSlots = 4096;

    std::uint64_t used = 0;
    std::uint64_t dropped = 0;
    std::array<std::uint64_t, kSlots> counts{};  ///< by a finding's "slot"; 0 for one that was retracted
    std::uint64_t launches = 0;
    /// How many launches had begun when each finding was last made.
    std::array<std::uint64_t, kSlots> last_launches{};
};

/// Safe to call from any thread.
class Journal {
public:
    virtual ~Journal() = default;

    void append(const nlohmann::json& record);
    void append_finding(const Finding& finding, std::uint64_t slot);
    /// Findings from now on belong to another launch.
    void count_launch();

    virtual Tallies& tallies() = 0;

private:
    /// Takes one whole line, with its end.
    virtual void write(std::string_view line) = 0;
};

/// The stack as [[object file, offset], ...], which can be resolved after the program has gone.
nlohmann::json portable_stack(std::span<const std::uintptr_t> stack);

}  // namespace warpsim::report
