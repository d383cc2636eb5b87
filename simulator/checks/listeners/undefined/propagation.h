// How marks pass from registers to registers, by the instruction's ptx::Dependence.
#pragma once

#include "checks/listeners/undefined/step.h"

namespace warpsim::checks::undefined {

/// Marks the results of an instruction that touches no memory. Call it just before the instruction runs.
void propagate(const Step& step);
/// The same for a shuffle, vote, match or reduction, just after it has run.
void propagate_across_lanes(std::span<const Step> parts);

}  // namespace warpsim::checks::undefined
