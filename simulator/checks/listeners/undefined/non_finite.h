// How an infinity or a NaN gets its mark. One that the program was given, or wrote as a constant, gets none.
#pragma once

#include "checks/listeners/undefined/step.h"

namespace warpsim::checks::undefined {

/// Call it once the instruction has written `result`. `earlier` holds the marks that its sources had.
void mark_non_finite(const Step& step, const Value& result, const Marks& earlier);

/// Whether a value of this many bytes could be an infinity or a NaN, or hold one. Marks outlive that when halves are
/// unpacked or bits are masked.
bool may_be_non_finite(std::uint64_t bits, std::uint32_t bytes);

}  // namespace warpsim::checks::undefined
