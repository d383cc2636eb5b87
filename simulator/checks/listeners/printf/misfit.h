// Whether a printf format fits what it is given, and the words for it if not.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "checks/listeners/printf/arguments.h"
#include "machine/instructions/printf_format.h"
#include "report/finding.h"

namespace warpsim::checks {

struct Misfit {
    enum class Cause : std::uint8_t {
        unknown,
        lone_percent,
        too_many,
        missing,
        unset,
        size,
        real_as_whole,
        whole_as_real,
        no_string,
        unfinished_string,
    };
    Cause cause = Cause::unknown;
    bool is_error = true;
    std::string placeholder;
    char type = '\0';
    std::uint32_t number = 0;  ///< of the value after the format, from 1
    std::uint32_t bytes = 0;   ///< that the placeholder takes
    PrintfArgument given;
};

/// The first thing that is wrong with a call. It is right if any one of the `ways` to it fits.
std::optional<Misfit> find_misfit(const machine::Print& print, std::span<const PrintfArguments> ways);

/// Its first location has a label, and is yet to be given a place.
report::Finding explain(const Misfit& misfit);

}  // namespace warpsim::checks
