// The accesses of a few blocks, lane by lane and with their values.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "checks/recorders/trace_footprint.h"

namespace warpsim::checks {

struct SampledAccess {
    const machine::Region* region = nullptr;
    const machine::Site* site = nullptr;
    std::uint32_t warp = 0, bytes = 0;
    machine::Mask lanes = 0;
    machine::AccessKind kind = machine::AccessKind::load;
    std::uint32_t cost = 0;              ///< sectors; for shared memory, conflicts
    std::vector<std::uint32_t> offsets;  ///< of the lanes that took part, as are the values
    std::string values;  ///< in hexadecimal: what was loaded or given; empty if the machine does not say
};

struct BlockSample {
    std::uint32_t most_per_warp = 0;
    std::array<std::uint32_t, 32> made{};  ///< how many accesses each warp made, kept or not
    std::vector<SampledAccess> accesses;
    std::map<const machine::Region*, Footprint> shared;

    void add(const machine::Access& access);
    /// The bytes from one row to the next, if a two-dimensional block treats the region as a matrix; else 0.
    std::uint64_t row_bytes(const machine::Region& region, const machine::Dim3& block) const;
};

/// Empty samples, by flat number, for all blocks of a small launch or for evenly spaced ones of a large one.
std::map<std::uint64_t, BlockSample> choose_samples(const machine::Launch& launch);

std::string hexadecimal(const std::byte* bytes, std::size_t count);

}  // namespace warpsim::checks
