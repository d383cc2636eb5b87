// Which of its pointer arguments a kernel may write through. Memory that a launch only reads has no races in it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "checks/analysis/value_flow.h"
#include "machine/program.h"

namespace warpsim::checks {

/// Offsets of pointers within Launch::arguments. Nothing if the kernel may write through any pointer at all, as when
/// it loads one from memory or calls a function. Writes to variables by name are not listed.
using WrittenArguments = std::optional<std::vector<std::uint32_t>>;

WrittenArguments find_written_arguments(const machine::Kernel& kernel, const ValueFlow& flow);

}  // namespace warpsim::checks
