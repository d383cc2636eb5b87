#include "checks/recorders/trace_sample.h"

#include <algorithm>
#include <cstdlib>

#include "checks/recorders/counters_traffic.h"

namespace warpsim::checks {
namespace {

using namespace machine;

// Together these keep a launch's part of the page under about a megabyte.
constexpr std::uint64_t kMostWarps = 64, kMostBlocks = 32, kMostAccesses = 2048;

}  // namespace

void BlockSample::add(const Access& access) {
    const bool is_shared = access.region->kind == Region::Kind::shared;
    if (is_shared) shared.try_emplace(access.region, access.region->size).first->second.add(access);
    if (made[access.warp]++ >= most_per_warp) return;

    BankRequest banks;
    if (is_shared) banks.add(access);
    SampledAccess sample{access.region,
                         access.reader_site,
                         access.warp,
                         access.bytes,
                         access.lanes,
                         access.kind,
                         is_shared ? banks.conflicts() : count_sectors(access)};
    for_each_lane(access.lanes, [&](int lane) {
        sample.offsets.push_back(access.offsets[lane]);
        if (access.kind == AccessKind::load) sample.values += hexadecimal(access.memory(lane), access.bytes);
        if (access.stored != nullptr) sample.values += hexadecimal(access.stored + lane * access.bytes, access.bytes);
    });
    accesses.push_back(std::move(sample));
}

std::uint64_t BlockSample::row_bytes(const Region& region, const Dim3& block) const {
    if (block.x == 1 || block.y == 1) return 0;
    // Where threads (0,0), (1,0) and (0,1) first go at each instruction.
    std::map<std::uint32_t, std::map<std::uint32_t, std::int64_t>> firsts;
    for (const SampledAccess& access : accesses) {
        if (access.region != &region) continue;
        auto offset = access.offsets.begin();
        for_each_lane(access.lanes, [&](int lane) {
            const std::uint32_t thread = access.warp * kWarpSize + lane;
            if (thread <= 1 || thread == block.x) firsts[access.site->id].emplace(thread, *offset);
            ++offset;
        });
    }
    for (auto& [site, offsets] : firsts) {
        if (offsets.size() < 3) continue;
        const std::uint64_t row = std::max(std::abs(offsets[1] - offsets[0]), std::abs(offsets[block.x] - offsets[0]));
        if (row >= 16 && row < region.size && region.size % row == 0) return row;
    }
    return 0;
}

std::map<std::uint64_t, BlockSample> choose_samples(const Launch& launch) {
    const std::uint64_t warps = (launch.block.count() + kWarpSize - 1) / kWarpSize, blocks = launch.grid.count();
    const std::uint64_t count = std::min({blocks, kMostWarps / warps, kMostBlocks});
    std::map<std::uint64_t, BlockSample> samples;
    for (std::uint64_t i = 0; i < count; ++i) {
        // The last block is always one: it is where guards go wrong.
        const std::uint64_t number = i + 1 == count ? blocks - 1 : i * ((blocks - 1) / (count - 1));
        samples[number].most_per_warp = kMostAccesses / (count * warps);
    }
    return samples;
}

std::string hexadecimal(const std::byte* bytes, std::size_t count) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text;
    for (const std::byte byte : std::span(bytes, count)) {
        text += kDigits[std::to_integer<unsigned>(byte) / 16];
        text += kDigits[std::to_integer<unsigned>(byte) % 16];
    }
    return text;
}

}  // namespace warpsim::checks
