// Packed shadow pages lose nothing, and keep byte-wise kernels within the pool's budget.
#include <gtest/gtest.h>

#include <random>

#include "checks/listeners/race/packing.h"
#include "checks/listeners/race/shadow.h"

namespace warpsim::checks::race {
namespace {

/// Blocks of 256 threads, each of which has `cells_each` neighbouring cells and a line for each of those.
Stamp stamp_at(std::uint64_t cell, std::uint32_t cells_each) {
    const std::uint64_t thread = cell / cells_each;
    return StampLayout(1 << 20).moment(thread / 256 + 1, 0) + make_deed(1 + cell % cells_each, false, Role::write, 0) +
           thread % 256;
}

void fill(Page& page, std::uint64_t first_cell, std::uint32_t cells_each, Arena& arena) {
    for (Stamp** plane : {&page.write, &page.reads[0], &page.reads[1]}) {
        *plane = arena.make<Stamp>(page.cells);
        for (std::uint32_t cell = 0; cell < page.cells; ++cell)
            (*plane)[cell] = stamp_at(first_cell + cell, cells_each);
    }
    page.value = arena.make<std::uint16_t>(page.cells);
    for (std::uint32_t cell = 0; cell < page.cells; ++cell)
        page.value[cell] = (first_cell + cell) % (page.shift == 0 ? 251 : 999);
    arena.review(page);
}

TEST(Packing, KeepsNarrowCellsWithinTheBudgetAndGivesThemBack) {
    constexpr std::uint64_t kBytes = 4 << 20;
    const machine::Region region{.size = kBytes};
    for (const auto& [shift, cells_each] : {std::pair{0, 1U}, {0, 3U}, {0, 4U}, {1, 1U}, {2, 1U}}) {
        ChunkPool pool(kBytes / 2);
        Arena arena(pool);
        Shadow shadow(region);
        for (std::uint64_t at = 0; at < kBytes; at += Page::kBytes) {
            fill(shadow.page(at, shift, 1, arena), at >> shift, cells_each, arena);
            arena.make_room();
        }
        EXPECT_LT(pool.bytes_taken(), 4 * kBytes) << shift << ' ' << cells_each;
        for (std::uint64_t at = 0; at < kBytes; at += 37 * Page::kBytes) {
            const Page& page = shadow.page(at, shift, 1, arena);
            ASSERT_EQ(page.updates[0], nullptr);
            for (std::uint32_t cell = 0; cell < page.cells; ++cell) {
                ASSERT_EQ(page.write[cell], stamp_at((at >> shift) + cell, cells_each));
                ASSERT_EQ(page.reads[1][cell], page.write[cell]);
                ASSERT_EQ(page.value[cell], ((at >> shift) + cell) % (shift == 0 ? 251 : 999));
            }
        }
    }
}

TEST(Packing, LeavesAPageWithoutPatternAsItIs) {
    ChunkPool pool;
    Arena arena(pool);
    Shadow shadow(machine::Region{.size = Page::kBytes});
    Page& page = shadow.page(0, 0, 1, arena);
    page.write = arena.make<Stamp>(page.cells);
    std::generate_n(page.write, page.cells, std::mt19937_64(1));
    EXPECT_EQ(pack(page, arena), 0U);
    EXPECT_EQ(page.write[0], std::mt19937_64(1)());
}

}  // namespace
}  // namespace warpsim::checks::race
