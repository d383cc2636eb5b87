// What one warp's access costs, as Nsight Compute counts it.
#pragma once

#include <array>

#include "machine/events.h"

namespace warpsim::checks {

/// The 32-byte sectors that a global access touches.
std::uint32_t count_sectors(const machine::Access& access);

/// One instruction's access to shared memory, which may take several events if it spans variables.
class BankRequest {
public:
    void add(const machine::Access& access);
    /// The passes over the banks beyond those that an access of this width needs anyway.
    std::uint32_t conflicts() const;

private:
    int lanes_per_pass() const;
    bool shares_with_neighbour(int distance) const;

    std::array<std::uint32_t, machine::kWarpSize> addresses_{};
    machine::Mask lanes_ = 0;
    std::uint32_t bytes_ = 0;
    bool may_pair_ = false;
};

}  // namespace warpsim::checks
