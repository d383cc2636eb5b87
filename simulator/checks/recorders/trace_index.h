// Finds the line where a kernel works out each thread's index. A wrong index need not show in memory, as when the
// threads only add to a sum, so the page draws the index itself.
#pragma once

#include <string_view>
#include <vector>

#include "machine/launch.h"

namespace warpsim::checks {

/// per_block * blockIdx.d + per_thread * threadIdx.d + constant, where d is the dimension.
struct ThreadIndex {
    int dimension = 0;
    std::int64_t per_block = 0, per_thread = 0, constant = 0;
    std::string_view file;
    std::uint32_t line = 0;
};

/// For each dimension, the first line before any loop that combines blockIdx with threadIdx, if it uses nothing else
/// but constants and the launch's sizes.
std::vector<ThreadIndex> find_thread_indices(const ptx::Module& module, const machine::Launch& launch);

}  // namespace warpsim::checks
