// The compiler makes the same constant of `float sum; sum += x;` as of the reader's own NAN. Only the source tells
// them apart.
#pragma once

#include <cstdint>

#include "ptx/module.h"

namespace warpsim::checks::undefined {

enum class OwnNan : std::uint8_t {
    impossible,  ///< no source that the function may be made from asks for a NaN
    possible,
    unknown,  ///< some of the source cannot be read
};

OwnNan look_for_own_nan(const ptx::Module& module, const ptx::Function& function);

}  // namespace warpsim::checks::undefined
