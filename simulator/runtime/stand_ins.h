// The host's stand-ins for __device__ and __constant__ variables, whose use by host code is a mistake.
#pragma once

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "machine/memory.h"
#include "platform/host_watch.h"

namespace warpsim::runtime {

class StandIns {
public:
    explicit StandIns(machine::Memory& memory) : memory_(memory) {}

    /// Ignores a const variable, which has its value on the host too.
    void add(machine::StandIn variable) {
        const machine::Address base = variable.base;
        if (!platform::lacks_initial_value(base)) return;
        memory_.add_stand_in(std::move(variable));
        const machine::StandIn* added = memory_.find_stand_in(base);
        if (added == nullptr) return;
        unwatched_.push_back(added);
        lowest_ = std::min<machine::Address>(lowest_, base);
        highest_ = std::max<machine::Address>(highest_, base + added->size);
    }

    /// Has the platform watch those added since the last call.
    void watch() {
        if (unwatched_.empty()) return;
        const auto [first, last] = std::ranges::minmax(std::exchange(unwatched_, {}), {}, &machine::StandIn::base);
        platform::catch_uses_of_stand_ins(first->base, last->base + last->size);
    }

    /// Takes no lock for an address that is far from all stand-ins.
    const machine::StandIn* at(machine::Address address) const {
        return lowest_ <= address && address < highest_ ? memory_.find_stand_in(address) : nullptr;
    }

private:
    machine::Memory& memory_;
    std::vector<const machine::StandIn*> unwatched_;
    std::atomic<machine::Address> lowest_ = ~machine::Address{0}, highest_ = 0;
};

}  // namespace warpsim::runtime
