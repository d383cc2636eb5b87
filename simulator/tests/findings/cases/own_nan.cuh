// A header that leaves no line in the PTX.
#pragma once

#include <limits>

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();
