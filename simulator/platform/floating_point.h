#pragma once

#include <functional>

namespace warpsim::platform {

/// Calls `work` with rounding to nearest, subnormals kept and no traps, whatever the host program has chosen.
void with_default_floating_point(const std::function<void()>& work);

}  // namespace warpsim::platform
