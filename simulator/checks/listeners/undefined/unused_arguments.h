// Where the compiler can see that a result comes of a variable with no value, it deletes the store, or for a float
// stores a constant NaN, and leaves nothing to follow. What remains is a kernel that never uses one of its pointers.
#pragma once

#include <map>
#include <vector>

#include "machine/launch.h"

namespace warpsim::checks::undefined {

/// The numbers of the kernel's 8-byte parameters that it does nothing with.
std::vector<std::uint32_t> unused_parameters(const ptx::Function& kernel);

class UnusedArguments {
public:
    /// The values that the launch gives to those.
    std::vector<machine::Address> pointers(const machine::Launch& launch);

private:
    std::map<const machine::Kernel*, std::vector<std::uint32_t>> kernels_;
};

}  // namespace warpsim::checks::undefined
