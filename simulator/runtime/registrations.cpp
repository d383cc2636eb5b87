#include "runtime/registrations.h"

namespace warpsim::runtime {

void Registrations::add(machine::Region& region) {
    auto owner = platform::find_host_object(region.base);
    // A range that was widened to whole pages may begin in a neighbour, whose end means nothing.
    if (!owner || owner->kind == platform::HostObject::Kind::variable || region.base + region.size > owner->end) return;
    const std::lock_guard lock(mutex_);
    owners_.emplace(&region, std::move(owner));
}

void Registrations::remove(machine::Region& region) {
    const std::lock_guard lock(mutex_);
    if (owners_.erase(&region) != 0) region.freed = false;
}

void Registrations::look_for_frames() {
    const std::lock_guard lock(mutex_);
    for (const auto& [region, owner] : owners_) platform::look_for_frame(*owner);
}

void Registrations::begin_launch() {
    const std::lock_guard lock(mutex_);
    for (const auto& [region, owner] : owners_) {
        if (!platform::is_gone(*owner)) continue;
        region->freed_at = owner->freed_at;
        region->freed = true;
    }
}

void Registrations::end_launch() {
    const std::lock_guard lock(mutex_);
    for (const auto& [region, owner] : owners_) region->freed = false;
}

}  // namespace warpsim::runtime
