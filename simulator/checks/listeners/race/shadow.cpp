#include "checks/listeners/race/shadow.h"

#include "checks/listeners/race/packing.h"
#include "platform/workers.h"

namespace warpsim::checks::race {
namespace {

using Kind = machine::Region::Kind;

constexpr std::uint32_t kWidestAccess = 32;

template <typename T>
void split_cells(T*& plane, const Page& page, std::uint32_t cells, int shift, Arena& arena) {
    if (plane == nullptr) return;
    T* finer = arena.make<T>(cells);
    for (std::uint32_t cell = 0; cell < cells; ++cell) finer[cell] = plane[cell >> (page.shift - shift)];
    arena.recycle(plane, page.cells);
    plane = finer;
}

}  // namespace

void SpinLock::lock() {
    constexpr int kTriesBeforeYielding = 256;
    while (!try_lock()) {
        for (int tries = 0; busy_.load(std::memory_order_relaxed); ++tries) {
            if (tries >= kTriesBeforeYielding) platform::yield();
        }
    }
}

Shadow::Shadow(const machine::Region& region)
    : bias_(region.base % kWidestAccess),
      end_(bias_ + region.size),
      // Shared memory has no locks, and a kernel may free its heap memory while the pool still lists a page.
      may_pack_(region.kind != Kind::shared && region.kind != Kind::heap),
      slots_(make_zeroed<Slot>(end_ / Page::kBytes + 1)) {}

void Shadow::retire(std::uint32_t generation, ChunkPool& pool) {
    for (std::uint64_t position = 0; position < end_; position += Page::kBytes) {
        const Slot& found = slot(position);
        if (found.page != nullptr && found.generation == generation) pool.retire(*found.page);
    }
}

void Shadow::prepare(std::uint64_t position, int shift, std::uint32_t generation, Arena& arena) {
    Slot& found = slot(position);
    const bool is_new = found.generation != generation;
    if (is_new) {
        found.generation = generation;
        found.page = arena.make_page();
        if (may_pack_) found.page->lock = &found.lock;
    }
    Page& page = *found.page;
    if (!page.packed.empty()) unpack(page, arena);
    if (is_new || page.shift > shift) {
        const std::uint64_t bytes =
            std::min<std::uint64_t>(Page::kBytes, end_ - position / Page::kBytes * Page::kBytes);
        const auto cells = static_cast<std::uint32_t>(((bytes - 1) >> shift) + 1);
        for (Stamp** plane : page.planes()) split_cells(*plane, page, cells, shift, arena);
        split_cells(page.value, page, cells, shift, arena);
        page.shift = shift;
        page.cells = cells;
    }
    arena.review(page);
}

}  // namespace warpsim::checks::race
