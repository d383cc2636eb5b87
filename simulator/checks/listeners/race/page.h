// The shadow of up to a kilobyte: for each cell, the accesses that a later one could race with.
#pragma once

#include <array>
#include <atomic>
#include <span>

#include "checks/listeners/race/stamp.h"

namespace warpsim::checks::race {

class SpinLock {
public:
    void lock();
    bool try_lock() { return !busy_.exchange(true, std::memory_order_acquire); }
    void unlock() { busy_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> busy_ = false;
};

/// `count` stamps, each of which is `step` more than the one `period` cells before it.
struct Run {
    Stamp step;
    std::uint16_t count, period;
};

/// A cell is as wide as the narrowest access that the page has seen. Each array is made when it is first needed, so
/// memory that is only read, or only written, costs one stamp a cell.
struct Page {
    static constexpr std::uint32_t kBytes = 1024;
    /// The latest access, and the earlier one that the fewest kinds of synchronisation would order with it.
    using Pair = std::array<Stamp*, 2>;

    int shift = 0;  ///< log2 of a cell's width
    std::uint32_t cells = 0;
    /// While the page is packed: the runs of all its planes, of which none is there as an array.
    std::span<Run> packed;
    Stamp* write = nullptr;          ///< the latest plain write
    std::uint16_t* value = nullptr;  ///< a hash of what that wrote
    Pair reads{};
    Pair updates{};           ///< atomic and volatile writes
    Stamp* cached = nullptr;  ///< the latest read through the read-only cache

    std::uint8_t* packed_value = nullptr;  ///< stands for `value` where all the hashes are bytes
    SpinLock* lock = nullptr;              ///< null if the page must not be packed
    std::uint8_t unpackings = 0;
    bool is_listed = false;  ///< by the pool, as worth packing

    std::array<Stamp**, 6> planes() { return {&write, &reads[0], &reads[1], &updates[0], &updates[1], &cached}; }
};

}  // namespace warpsim::checks::race
