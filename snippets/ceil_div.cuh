/// @file
/// Division that rounds up, for counting blocks and tiles.
#pragma once

#include <type_traits>

namespace hello {

/// How many pieces of `size` it takes to cover `n`. This is `(n + size - 1) / size`,
/// but is right even where that sum would overflow.
/// @param n An integer, 0 or more. The result has its type.
/// @param size An integer of any type, 1 or more.
template <typename Count, typename Size>
__host__ __device__ constexpr Count ceil_div(Count n, Size size) {
    using Common = decltype(n + size);
    using Unsigned = std::make_unsigned_t<Common>;
    const auto a = static_cast<Unsigned>(n), b = static_cast<Unsigned>(size);
    // The sum of two signed values fits the unsigned type, and costs a kernel less than
    // a remainder does.
    return static_cast<Count>(std::is_signed_v<Common> ? (a + b - 1) / b
                                                       : a / b + (a % b != 0));
}

}  // namespace hello
