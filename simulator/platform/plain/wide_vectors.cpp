#include "platform/wide_vectors.h"

namespace warpsim::platform {

bool has_wide_vectors() { return false; }

}  // namespace warpsim::platform
