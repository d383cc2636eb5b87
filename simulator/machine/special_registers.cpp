#include "machine/special_registers.h"

#include <algorithm>

#include "machine/machine.h"

namespace warpsim::machine {
namespace {

constexpr std::array<std::string_view, 10> kWarpNames{
    "%tid.x",       "%tid.y",       "%tid.z",       "%laneid",      "%warpid",
    "%lanemask_eq", "%lanemask_lt", "%lanemask_le", "%lanemask_gt", "%lanemask_ge",
};
constexpr std::array<std::string_view, 17> kBlockNames{
    "%ctaid.x",
    "%ctaid.y",
    "%ctaid.z",
    "%smid",
    "%ntid.x",
    "%ntid.y",
    "%ntid.z",
    "%nctaid.x",
    "%nctaid.y",
    "%nctaid.z",
    "%nwarpid",
    "%nsmid",
    "%dynamic_smem_size",
    "%total_smem_size",
    "%envreg1",
    "%envreg2",
    "%gridid",
};
constexpr std::uint32_t kWarpsPerMultiprocessor = 64;

}  // namespace

std::optional<Slot> special_register(std::string_view name) {
    // NOLINTNEXTLINE(readability-qualified-auto): no pointer in libc++
    if (const auto found = std::ranges::find(kWarpNames, name); found != kWarpNames.end()) {
        return (found - kWarpNames.begin()) * kRowBytes | kWarpBank;
    }
    // NOLINTNEXTLINE(readability-qualified-auto): no pointer in libc++
    if (const auto found = std::ranges::find(kBlockNames, name); found != kBlockNames.end()) {
        return (found - kBlockNames.begin()) * kRowBytes | kBlockBank;
    }
    return std::nullopt;
}

LaneRows make_warp_registers(const Dim3& block, std::uint32_t warp) {
    LaneRows rows(kWarpNames.size());
    for (std::uint32_t lane = 0; lane < kWarpSize; ++lane) {
        const Dim3 thread = block.locate(warp * kWarpSize + lane);
        const Mask self = Mask{1} << lane, below = self - 1;
        const std::array<std::uint32_t, kWarpNames.size()> values{
            thread.x, thread.y, thread.z, lane, warp, self, below, below | self, ~(below | self), ~below,
        };
        for (std::size_t i = 0; i < values.size(); ++i) rows[i].lanes[lane] = values[i];
    }
    return rows;
}

LaneRows make_block_registers(const Launch& launch, Address grid_workspace) {
    const std::array<std::uint64_t, kBlockNames.size()> values{
        0,
        0,
        0,
        0,
        launch.block.x,
        launch.block.y,
        launch.block.z,
        launch.grid.x,
        launch.grid.y,
        launch.grid.z,
        kWarpsPerMultiprocessor,
        kMultiprocessors,
        launch.dynamic_shared_bytes,
        launch.dynamic_shared_bytes + launch.kernel->static_shared_bytes,
        grid_workspace >> 32,
        grid_workspace,
        launch.number + 1,
    };
    LaneRows rows(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) rows[i].lanes.fill(static_cast<std::uint32_t>(values[i]));
    return rows;
}

void set_block_index(LaneRows& block_registers, const Dim3& grid, std::uint64_t flat_number) {
    const Dim3 index = grid.locate(flat_number);
    const std::array<std::uint32_t, 4> values{index.x, index.y, index.z,
                                              static_cast<std::uint32_t>(flat_number % kMultiprocessors)};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (block_registers[i].lanes[0] != values[i]) block_registers[i].lanes.fill(values[i]);
    }
}

}  // namespace warpsim::machine
