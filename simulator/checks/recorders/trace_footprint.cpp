#include "checks/recorders/trace_footprint.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "checks/recorders/trace_marks.h"

namespace warpsim::checks {
namespace {

using machine::AccessKind;

constexpr std::uint64_t kEachByte = 0x0101'0101'0101'0101, kMostCellsInRow = 256;

std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

/// The elements with some property: how many, and between which two.
struct Extent {
    std::uint64_t count = 0, first = 0, last = 0;

    void add(std::uint64_t element) {
        if (count++ == 0) first = element;
        last = element;
    }
    nlohmann::json json() const { return {{"count", count}, {"first", first}, {"last", last}}; }
};

/// Elements are laid out in rows of `columns`, and a cell covers `width` by `height` of them.
struct Tiling {
    std::uint64_t columns = 0, width = 1, height = 1;

    std::uint64_t cells_in_row() const { return divide_up(columns, width); }
    std::uint64_t cell_of(std::uint64_t element) const {
        return element / columns / height * cells_in_row() + element % columns / width;
    }
};

Tiling tiling_for(std::uint64_t elements, std::uint64_t row, std::uint64_t most_cells) {
    if (row == 0) {
        const std::uint64_t width = std::bit_ceil(divide_up(elements, most_cells));
        return {(elements <= 256 ? 32 : elements <= 2048 ? 64 : 128) * width, width};
    }
    Tiling tiling{row};
    while (tiling.cells_in_row() > kMostCellsInRow) tiling.height = tiling.width *= 2;
    while (tiling.cell_of(elements - 1) >= most_cells) {
        tiling.height *= 2;
        if (tiling.cells_in_row() > 32) tiling.width *= 2;
    }
    return tiling;
}

}  // namespace

Footprint::Footprint(std::uint64_t bytes)
    : bytes_(bytes), marks_(static_cast<std::uint64_t*>(std::calloc(bytes / 8 + 1, 8)), std::free) {
    if (!marks_) throw std::bad_alloc();
}

void Footprint::add(const machine::Access& access) {
    const auto& types = access.site->instruction->types;
    const std::uint32_t scalar = std::clamp(types.empty() ? 4 : ptx::size_of(types.back()), 1U, access.bytes);
    for (std::uint32_t known = element_bytes_; scalar < known;) element_bytes_.compare_exchange_weak(known, scalar);
    if (!is_float_ && !types.empty() && ptx::is_float(types.back())) is_float_ = true;

    const CellMark mark = access.kind == AccessKind::load    ? kRead
                          : access.kind == AccessKind::store ? kWritten
                                                             : kAtomic;
    machine::for_each_lane(access.lanes, [&](int lane) {
        const std::uint64_t end = std::uint64_t{access.offsets[lane]} + access.bytes;
        for (std::uint64_t at = access.offsets[lane]; at < end; at = at / 8 * 8 + 8) {
            const std::uint64_t length = std::min(end - at, 8 - at % 8);
            const std::uint64_t bytes = kEachByte >> (64 - 8 * length) << (8 * (at % 8));
            const std::atomic_ref word(marks_.get()[at / 8]);
            if (mark != kWritten && (word.load(std::memory_order_relaxed) & bytes * mark) == bytes * mark) continue;
            const std::uint64_t again = word.fetch_or(bytes * mark, std::memory_order_relaxed) & bytes * kWritten;
            if (mark == kWritten && again != 0)
                word.fetch_or(again / kWritten * kWrittenAgain, std::memory_order_relaxed);
        }
    });
}

nlohmann::json Footprint::summary(std::uint64_t row_bytes, std::uint64_t most_cells) const {
    const std::uint32_t size = element_bytes_;
    const std::uint64_t elements = bytes_ / size;
    const Tiling tiling = tiling_for(elements, row_bytes / size, most_cells);
    std::string cells(tiling.cell_of(elements - 1) + 1, '\0');
    Extent unread, unwritten, rewritten;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(marks_.get());
    for (std::uint64_t element = 0; element < elements; ++element) {
        std::uint8_t marks = bytes[element * size];
        if ((marks & (kRead | kAtomic)) == 0) unread.add(element);
        if ((marks & kWrittenAgain) != 0) rewritten.add(element);
        if ((marks & (kWritten | kAtomic)) == 0) {
            unwritten.add(element);
            marks |= kSomeUnwritten;
        }
        const std::uint64_t cell = tiling.cell_of(element);
        if (cell >= cells.size()) cells.resize(cell + 1);
        cells[cell] = static_cast<char>(cells[cell] | marks);
    }
    for (char& cell : cells) cell = map_character(cell);
    return {{"elements", elements},
            {"element_bytes", size},
            {"is_float", is_float_.load()},
            {"is_matrix", row_bytes != 0},
            {"columns", tiling.columns},
            {"tile", {tiling.width, tiling.height}},
            {"cells", cells},
            {"unread", unread.json()},
            {"unwritten", unwritten.json()},
            {"rewritten", rewritten.json()}};
}

}  // namespace warpsim::checks
