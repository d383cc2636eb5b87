#include "platform/workers.h"

namespace warpsim::platform {

std::unique_ptr<Helpers> make_helpers() { return nullptr; }

void yield() {}

}  // namespace warpsim::platform
