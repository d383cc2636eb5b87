#include "platform/host_watch.h"

namespace warpsim::platform {

// ISO C++ sees none of this.
void begin_watching_host() {}

void catch_host_accesses() {}

bool lacks_initial_value(std::uint64_t /*variable*/) { return false; }

void catch_uses_of_stand_ins(std::uint64_t /*begin*/, std::uint64_t /*end*/) {}

}  // namespace warpsim::platform
