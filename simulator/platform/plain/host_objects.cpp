#include "platform/host_objects.h"

namespace warpsim::platform {

// ISO C++ cannot tell what a pointer points to, so no copy is judged by the host's buffers.
std::shared_ptr<HostObject> find_host_object(std::uint64_t /*address*/) { return nullptr; }

void look_for_frame(HostObject& /*object*/) {}

bool is_gone(const HostObject& object) { return object.is_gone; }

std::unique_ptr<HostObject> find_misused_local(const HostObject& /*frame*/, std::uint64_t /*address*/,
                                               std::uint64_t /*bytes*/) {
    return nullptr;
}

bool holds_heap_pointer(std::uint64_t /*address*/) { return false; }

std::size_t count_blocks_like(const HostObject& /*block*/) { return 1; }

bool is_from_new(const HostObject& /*block*/) { return false; }

}  // namespace warpsim::platform
