// Compares one warp's access with what shadow memory remembers, and records it there.
#pragma once

#include "checks/listeners/race/block_order.h"
#include "checks/listeners/race/race_log.h"
#include "checks/listeners/race/shadow.h"

namespace warpsim::checks::race {

/// A warp's access as the race check sees it.
struct Touch {
    const machine::Access& access;
    Stamp stamp;  ///< lane 0's
    /// It has seen the atomic and volatile writes before it, which are therefore ordered before it.
    bool observes = false;
    Cache cache = Cache::coherent;
    /// It is only remembered: a copy that lands has been judged since its start.
    bool is_judged = false;
};

/// Serves one block at a time.
class Inspector {
public:
    /// `concurrent`: other host threads use the shadows of global memory at the same time.
    Inspector(const Catalog& catalog, StampLayout layout, BlockOrder& order, ChunkPool& pool, RaceLog& log,
              bool concurrent)
        : catalog_(catalog), layout_(layout), order_(order), arena_(pool), log_(log), concurrent_(concurrent) {}

    void begin_block(std::uint64_t number) { block_ = number; }
    void inspect(const Touch& touch, Shadow& shadow, std::uint32_t generation);

private:
    /// How far apart two accesses are: the higher, the fewer ways there are to order them.
    enum Distance : std::uint8_t { kOrdered, kOtherLane, kOtherWarp, kOtherBlock };

    /// Whether an earlier access is ordered before `stamp` for one of the simple reasons: there is none, the block
    /// has passed a barrier since, or it is the same thread's.
    struct Settled {
        Stamp low = 0, span = 0, identity = 0;

        bool operator()(Stamp earlier, Stamp stamp) const {
            return (earlier == 0) | (earlier - low < span) | (((earlier ^ stamp) & identity) == 0);
        }
    };

    void inspect_pages(Shadow& shadow, std::uint32_t generation);
    bool inspect_row(Page& page, std::uint32_t first_cell);
    void inspect_lanes(machine::Mask lanes, Shadow& shadow, std::uint32_t generation);
    void inspect_write(Page& page, std::uint32_t cell, Stamp stamp, std::uint16_t value);
    void inspect_other(Page& page, std::uint32_t cell, Stamp stamp);
    void inspect_cached(Page& page, std::uint32_t cell, Stamp stamp);
    void remember(Page& page, Page::Pair& pair, std::uint32_t cell, Stamp stamp);
    Stamp* plane(Page& page, Stamp*& slot);

    bool is_ordered(Stamp earlier, Stamp stamp, Search::Effort effort = Search::Effort::thorough);
    bool same_block(Stamp a, Stamp b) const { return ((a ^ b) & layout_.block_bits()) == 0; }
    Distance distance(Stamp earlier, Stamp stamp);
    bool conflicts(Stamp earlier, Stamp stamp) const;
    void report(Stamp earlier, Stamp stamp, Cause cause = Cause::unordered);

    const Catalog& catalog_;
    StampLayout layout_;
    BlockOrder& order_;
    Arena arena_;
    std::span<Stamp> blank_plane_;  ///< spare, and all zeros
    RaceLog& log_;
    bool concurrent_;
    std::uint64_t block_ = 0;

    // About the touch under inspection.
    const Touch* touch_ = nullptr;
    Settled settled_;
    bool raced_ = false;
};

}  // namespace warpsim::checks::race
