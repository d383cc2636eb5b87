#include "checks/listeners/undefined/ignored_pitch.h"

#include <algorithm>

#include "checks/listeners/undefined/explanation.h"

namespace warpsim::checks::undefined {

bool PitchedUse::note(const machine::Access& access) {
    const machine::Region& region = *access.region;
    const std::uint64_t highest = *std::max_element(access.offsets, access.offsets + kWarpSize);
    if (highest % region.pitch >= region.row_bytes) {
        // The first line, and not the first in time, so that the finding is the same on any number of threads.
        const machine::Site* known = in_padding_;
        while ((known == nullptr || access.reader_site->id < known->id) &&
               !in_padding_.compare_exchange_weak(known, access.reader_site)) {
        }
    }
    std::uint64_t end = end_;
    while (end < highest + access.bytes && !end_.compare_exchange_weak(end, highest + access.bytes)) {
    }
    return end == 0;
}

std::optional<report::Finding> PitchedUse::judge(const machine::Region& region, const machine::Launch& launch) {
    const machine::Site* site = in_padding_.exchange(nullptr);
    const std::uint64_t end = end_.exchange(0), rows = region.size / region.pitch, dense_end = rows * region.row_bytes;
    // A stencil leaves out the last row or so. A kernel that means to include the padding ends with a whole pitch.
    if (site == nullptr || end > dense_end || end + 2 * region.row_bytes < dense_end || end % region.pitch == 0)
        return std::nullopt;
    return explain_ignored_pitch(region, launch, *site, end);
}

}  // namespace warpsim::checks::undefined
