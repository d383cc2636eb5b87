#include "platform/floating_point.h"

namespace warpsim::platform {

// WebAssembly has no other modes.
void with_default_floating_point(const std::function<void()>& work) { work(); }

}  // namespace warpsim::platform
