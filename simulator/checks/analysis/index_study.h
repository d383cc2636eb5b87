// How the address of one access is computed and guarded, as far as its function's PTX shows. It only chooses advice.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "machine/basics.h"

namespace warpsim::checks {

/// What makes an index differ from one access to the next. The first six are in the order x, y, z.
enum Variation : std::uint16_t {
    kThreadX = 1,
    kThreadAxes = 7,
    kBlockX = 8,
    kBlockAxes = 7 * kBlockX,
    kLoop = 64,
    kData = 128,     ///< a value read from an array
    kResult = 256,   ///< of a call
    kUnknown = 512,  ///< the function's own parameters, or its variables on the stack
};

struct IndexStudy {
    /// A kernel's argument, or a part of one.
    struct Argument {
        std::uint32_t parameter = 0, offset = 0, bytes = 0;
    };
    /// The address holds something times an argument, times `scale` bytes.
    struct Stride {
        Argument argument;
        std::int64_t scale = 1;
    };
    /// The address holds a 32-bit index, widened, times `scale` bytes.
    struct Widening {
        bool is_signed = true;
        std::int64_t scale = 1;
    };

    std::vector<Argument> wide_arguments;  ///< the 64-bit ones that the address is made from
    std::vector<Stride> strides;
    std::vector<Widening> widenings;
    std::int64_t displacement = 0;  ///< the sum of its constants, in bytes
    bool has_loaded_pointer = false;
    bool has_narrow_product = false;  ///< a 32-bit multiplication, which may overflow

    unsigned varies_with = 0;
    unsigned unguarded = 0;            ///< of those, the ones that no comparison, clamp or remainder keeps down
    unsigned half_guarded = 0;         ///< of the rest, those whose only comparisons are alternatives, as in a || b
    bool has_inclusive_guard = false;  ///< i <= n, where n is no constant
    bool adds_after_guard = false;     ///< i is tested, and i + k is used untested, where k is no constant

    bool reads_virtual_table = false;
};

/// The site is an access, or a call whose first argument is the address.
IndexStudy study_index(const machine::Site& site);

}  // namespace warpsim::checks
