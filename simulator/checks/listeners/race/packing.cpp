#include "checks/listeners/race/packing.h"

#include <algorithm>

namespace warpsim::checks::race {
namespace {

/// How many neighbouring cells one thread commonly has: the channels of a pixel, or a few elements.
constexpr std::array<std::uint16_t, 6> kPeriods{1, 3, 4, 2, 8, 16};
constexpr std::uint16_t kLongEnough = 32;

Stamp before(const Stamp* plane, std::uint32_t cell, std::uint16_t period) {
    return cell >= period ? plane[cell - period] : 0;
}

Run longest_run(std::span<const Stamp> plane, std::uint32_t first) {
    Run best{};
    for (const std::uint16_t period : kPeriods) {
        const Stamp step = plane[first] - before(plane.data(), first, period);
        std::uint32_t end = first + 1;
        while (end < plane.size() && plane[end] - before(plane.data(), end, period) == step) ++end;
        if (end - first > best.count) best = {step, static_cast<std::uint16_t>(end - first), period};
        if (best.count >= kLongEnough) break;
    }
    return best;
}

}  // namespace

std::size_t unpacked_bytes(Page& page) {
    const auto planes = std::ranges::count_if(page.planes(), [](Stamp** plane) { return *plane != nullptr; });
    return page.cells * (planes * sizeof(Stamp) + (page.value != nullptr ? sizeof *page.value : 0));
}

std::size_t pack(Page& page, Arena& arena) {
    const std::size_t bytes = unpacked_bytes(page);
    std::vector<Run> runs;
    for (Stamp** plane : page.planes()) {
        if (*plane == nullptr) runs.push_back({0, static_cast<std::uint16_t>(page.cells), 1});
        for (std::uint32_t cell = 0; *plane != nullptr && cell < page.cells; cell += runs.back().count) {
            runs.push_back(longest_run({*plane, page.cells}, cell));
        }
    }
    if (std::bit_ceil(runs.size() * sizeof(Run)) > bytes / 2) {
        page.lock = nullptr;
        return 0;
    }
    page.packed = {arena.make<Run>(runs.size()), runs.size()};
    std::ranges::copy(runs, page.packed.begin());
    for (Stamp** plane : page.planes()) arena.recycle(*plane, page.cells);
    if (page.value != nullptr && *std::max_element(page.value, page.value + page.cells) <= 0xff) {
        page.packed_value = arena.make<std::uint8_t>(page.cells);
        std::copy_n(page.value, page.cells, page.packed_value);
        arena.recycle(page.value, page.cells);
    }
    return bytes - unpacked_bytes(page);
}

void unpack(Page& page, Arena& arena) {
    const Run* run = page.packed.data();
    for (Stamp** plane : page.planes()) {
        if (run->count == page.cells && run->step == 0) {
            ++run;
            continue;
        }
        Stamp* stamps = *plane = arena.make<Stamp>(page.cells);
        for (std::uint32_t cell = 0; cell < page.cells; ++run) {
            const auto [step, count, period] = *run;
            for (const std::uint32_t end = cell + count; cell < end; ++cell) {
                stamps[cell] = before(stamps, cell, period) + step;
            }
        }
    }
    Run* runs = page.packed.data();
    arena.recycle(runs, page.packed.size());
    page.packed = {};
    if (page.packed_value != nullptr) {
        page.value = arena.make<std::uint16_t>(page.cells);
        std::copy_n(page.packed_value, page.cells, page.value);
        arena.recycle(page.packed_value, page.cells);
    }
    ++page.unpackings;
}

}  // namespace warpsim::checks::race
