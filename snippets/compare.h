/// @file
/// Comparing a result from the GPU with the CPU's, element by element.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdio>
#include <string>
#include <type_traits>
#include <vector>

namespace hello {

// region: is_close
/// Whether `got` is within `tolerance` of `want`: relatively where `want` is beyond
/// ±`floor`, absolutely where it is nearer zero. NaN is close to nothing, and an
/// infinity only to itself.
template <typename T>
bool is_close(T got, T want, double tolerance, double floor = 1) {
    if (got == want) return true;
    const double scale = std::fmax(floor, std::fabs(static_cast<double>(want)));
    const double error =
        std::fabs(static_cast<double>(got) - static_cast<double>(want));
    // Every comparison with NaN is false, so ask whether the error is small, never
    // whether it is large.
    return tolerance > 0 && std::isfinite(error) && error <= tolerance * scale;
}
// endregion: is_close

/// A number as text, with enough digits to tell it from its neighbours.
template <typename T>
std::string to_text(T value) {
    if constexpr (std::is_integral_v<T>) {
        return std::to_string(value);
    } else {
        char text[32];
        std::snprintf(text, sizeof text, "%.*g", sizeof(T) > sizeof(float) ? 17 : 9,
                      static_cast<double>(value));
        return text;
    }
}

// region: report_match
/// Compares every element with is_close(), and prints `match` or the first difference.
/// @return Whether the two match.
template <typename T>
bool report_match(const std::vector<T>& got, const std::vector<T>& want,
                  double tolerance = 0) {
    if (got.size() != want.size()) {
        std::printf("mismatch: got %zu elements, want %zu\n", got.size(), want.size());
        return false;
    }
    for (std::size_t i = 0; i < got.size(); ++i) {
        if (!is_close(got[i], want[i], tolerance)) {
            std::printf("mismatch at %zu: got %s, want %s\n", i,
                        to_text(got[i]).c_str(), to_text(want[i]).c_str());
            return false;
        }
    }
    std::puts("match");
    return true;
}
// endregion: report_match

}  // namespace hello
