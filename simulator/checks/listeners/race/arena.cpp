#include "checks/listeners/race/arena.h"

#include <utility>

#include "checks/listeners/race/packing.h"

namespace warpsim::checks::race {
namespace {

/// A page that is needed again and again stays as it is, or packing would take more time than checking.
constexpr std::uint8_t kMostUnpackings = 16;
/// For each chunk beyond the budget, pages give back this many.
constexpr std::size_t kChunksWonBack = 16;

bool is_worth_packing(Page& page) { return unpacked_bytes(page) > ChunkPool::kMostPerByte * Page::kBytes; }

}  // namespace

ChunkPool::Taken ChunkPool::take(std::size_t new_pages) {
    const std::scoped_lock lock(mutex_);
    if (taken_ == chunks_.size()) chunks_.push_back(std::make_unique_for_overwrite<std::byte[]>(kChunkBytes));
    pages_ += new_pages;
    std::byte* chunk = chunks_[taken_++].get();
    return {chunk, bytes_taken() > allowance_ + kMostPerByte * pages_ * Page::kBytes};
}

void ChunkPool::take_all_back() {
    taken_ = pages_ = 0;
    listed_.clear();
    retired_.clear();
    has_retired_ = false;
}

void ChunkPool::list(Page& page) {
    const std::scoped_lock lock(mutex_);
    listed_.push_back(&page);
}

Page* ChunkPool::unlist() {
    const std::scoped_lock lock(mutex_);
    if (listed_.empty()) return nullptr;
    Page* page = listed_.front();
    listed_.pop_front();
    return page;
}

void ChunkPool::retire(Page& page) {
    const std::scoped_lock lock(mutex_);
    retired_.push_back(&page);
    has_retired_ = true;
}

Page* ChunkPool::take_retired() {
    if (!has_retired_.load(std::memory_order_relaxed)) return nullptr;
    const std::scoped_lock lock(mutex_);
    if (retired_.empty()) return nullptr;
    Page* page = retired_.back();
    retired_.pop_back();
    return page;
}

Page* Arena::make_page() {
    if (Page* old = pool_.take_retired()) {
        for (Stamp** plane : old->planes()) recycle(*plane, old->cells);
        recycle(old->value, old->cells);
        recycle(old, 1);
    } else {
        ++new_pages_;
    }
    return make<Page>(1);
}

std::byte* Arena::allocate(int size_class) {
    if (std::vector<std::byte*>& spare = spare_[size_class]; !spare.empty()) {
        std::byte* made = spare.back();
        spare.pop_back();
        return made;
    }
    const std::size_t bytes = std::size_t{1} << size_class;
    if (free_.size() < bytes) {
        const ChunkPool::Taken taken = pool_.take(std::exchange(new_pages_, 0));
        free_ = {taken.chunk, ChunkPool::kChunkBytes};
        is_over_budget_ = taken.is_over_budget;
    }
    std::byte* start = free_.data();
    free_ = free_.subspan(bytes);
    return start;
}

void Arena::review(Page& page) {
    if (page.lock == nullptr || page.is_listed || page.unpackings >= kMostUnpackings || !is_worth_packing(page)) return;
    page.is_listed = true;
    pool_.list(page);
}

void Arena::pack_some() {
    std::size_t spare_bytes = 0;
    for (std::size_t size_class = 0; size_class < spare_.size(); ++size_class) {
        spare_bytes += spare_[size_class].size() << size_class;
    }
    while (spare_bytes < kChunksWonBack * ChunkPool::kChunkBytes) {
        Page* page = pool_.unlist();
        if (page == nullptr) break;
        const std::scoped_lock lock(*page->lock);
        page->is_listed = false;
        if (is_worth_packing(*page)) spare_bytes += pack(*page, *this);
    }
    is_over_budget_ = false;
}

}  // namespace warpsim::checks::race
