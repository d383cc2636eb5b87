// Where a launch's shadow pages get their memory, and how it is kept within a few times the memory that they cover.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "checks/listeners/race/page.h"

namespace warpsim::checks::race {

/// Memory that lasts until the launch ends, and then serves the next. Safe to call from several threads.
class ChunkPool {
public:
    static constexpr std::size_t kChunkBytes = 64 << 10;
    /// Pages are packed once the shadow is larger than the allowance plus this many times what it covers.
    static constexpr std::size_t kMostPerByte = 3;

    struct Taken {
        std::byte* chunk;
        bool is_over_budget;
    };

    explicit ChunkPool(std::size_t allowance = std::size_t{64} << 20) : allowance_(allowance) {}

    /// `new_pages`: how many the caller has made since it last came.
    Taken take(std::size_t new_pages);
    void take_all_back();
    /// Only while no other thread takes any.
    std::size_t bytes_taken() const { return taken_ * kChunkBytes; }

    void list(Page& page);
    /// The page that has been listed longest; null if there is none.
    Page* unlist();

    /// For a page of freed memory that was never listed: its room can serve again within the launch.
    void retire(Page& page);
    /// Null if there is none.
    Page* take_retired();

private:
    std::size_t allowance_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<std::byte[]>> chunks_;
    std::size_t taken_ = 0, pages_ = 0;
    std::deque<Page*> listed_;
    std::vector<Page*> retired_;
    std::atomic<bool> has_retired_ = false;  ///< spares most launches the lock
};

/// One host thread's share of the pool.
class Arena {
public:
    explicit Arena(ChunkPool& pool) : pool_(pool) {}

    /// Value-initialised, and never destroyed.
    template <typename T>
    T* make(std::size_t count) {
        T* made = reinterpret_cast<T*>(allocate(size_class(count * sizeof(T))));
        std::uninitialized_value_construct_n(made, count);
        return made;
    }
    /// Takes back what any arena of the pool has made, and sets the pointer to null.
    template <typename T>
    void recycle(T*& made, std::size_t count) {
        if (made != nullptr) spare_[size_class(count * sizeof(T))].push_back(reinterpret_cast<std::byte*>(made));
        made = nullptr;
    }
    Page* make_page();

    /// To be called when a page has grown, by whoever holds its lock.
    void review(Page& page);
    /// Packs the pages that have been large for longest, if the pool is over its budget. Needs all locks released.
    void make_room() {
        if (is_over_budget_) pack_some();
    }

private:
    static int size_class(std::size_t bytes) { return std::bit_width((bytes - 1) | (alignof(Page) - 1)); }

    std::byte* allocate(int size_class);
    void pack_some();

    ChunkPool& pool_;
    std::span<std::byte> free_;
    std::array<std::vector<std::byte*>, std::bit_width(ChunkPool::kChunkBytes)> spare_;  ///< by size class
    std::size_t new_pages_ = 0;
    bool is_over_budget_ = false;
};

}  // namespace warpsim::checks::race
