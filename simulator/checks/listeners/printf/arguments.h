// What a call of printf is given. PTX has only the address of a buffer, so the stores that filled it tell the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "ptx/module.h"

namespace warpsim::checks {

struct PrintfArgument {
    std::uint32_t offset = 0, bytes = 0;
    /// Stored as a floating-point number. The compiler may store any value as either, so this is only a hint.
    bool is_real = false;
    bool is_constant = false;
    /// It has its place and no store: the compiler knows that its variable has no value. It may stand for several.
    bool is_unset = false;

    auto operator<=>(const PrintfArgument&) const = default;
};

/// In order of their offsets.
using PrintfArguments = std::vector<PrintfArgument>;

/// Those that start within the buffer's first `bytes`, or just after. There is one list for each way to the call,
/// since the compiler merges calls, and none at all if the code is not understood.
std::vector<PrintfArguments> find_printf_arguments(const ptx::Function& function, const ptx::Instruction& call,
                                                   std::uint32_t bytes);

}  // namespace warpsim::checks
