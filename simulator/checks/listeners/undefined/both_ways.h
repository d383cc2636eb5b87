// In `garbage > best && i < n` the first test does not matter where the second fails, but it has a branch of its own.
// To see that, both ways from the branch are run on trial, as far as where they meet.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "checks/listeners/undefined/step.h"

namespace warpsim::checks::undefined {

struct BothWays {
    Mask only_compute = 0;     ///< the lanes that do nothing else on any way that the garbage may send them
    std::vector<Mask> agreed;  ///< for each of Fork::decided, those of them in which it gets one defined value
};

/// Gives what a load would read, with no event. Nothing if that is undefined, or cannot be told.
using Peek = std::function<std::optional<std::uint64_t>(const ptx::Instruction& load, machine::Address address)>;

/// The step is the fork's branch, which has yet to run. The warp is left as it was.
BothWays try_both_ways(const Step& step, const CodeFlows& flows, const Fork& fork, Mask lanes, const Peek& peek);

}  // namespace warpsim::checks::undefined
