// Shadow memory for races within a launch.
#pragma once

#include "checks/common/zeroed_array.h"
#include "checks/listeners/race/arena.h"
#include "machine/memory.h"

namespace warpsim::checks::race {

/// The pages of one region.
class Shadow {
public:
    struct Slot {
        Page* page;
        std::uint32_t generation;  ///< the page is left over from an earlier launch unless this is current
        SpinLock lock;
    };

    explicit Shadow(const machine::Region& region);

    /// Added to an offset in the region, gives a position that is aligned as the address is.
    std::uint32_t bias() const { return bias_; }
    Slot& slot(std::uint64_t position) { return slots_[position / Page::kBytes]; }

    /// The page at a position, unpacked, with cells no wider than 1 << shift.
    Page& page(std::uint64_t position, int shift, std::uint32_t generation, Arena& arena) {
        Slot& found = slot(position);
        if (found.generation != generation || found.page->shift > shift || !found.page->packed.empty()) {
            prepare(position, shift, generation, arena);
        }
        return *found.page;
    }

    /// Gives back the pages of a heap block that is being freed.
    void retire(std::uint32_t generation, ChunkPool& pool);

private:
    void prepare(std::uint64_t position, int shift, std::uint32_t generation, Arena& arena);

    std::uint32_t bias_;
    std::uint64_t end_;
    bool may_pack_;
    ZeroedArray<Slot> slots_;
};

}  // namespace warpsim::checks::race
