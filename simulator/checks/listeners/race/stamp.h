// One access, in the 64 bits that shadow memory keeps of it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "checks/analysis/catalog.h"

namespace warpsim::checks::race {

/// A block's own clock. It ticks whenever any of the block's threads synchronises.
using Time = std::uint32_t;

enum class Role : std::uint8_t {
    read,
    test,  ///< a plain read for which a stale value may do no harm; see LoadPurpose::repeats_at
    peek,  ///< a volatile read of data
    poll,  ///< an atomic read, or a volatile read of a flag
    write,
    copy,    ///< the write of an asynchronous copy
    signal,  ///< a volatile write
    atomic,
};

constexpr bool writes(Role role) { return role >= Role::write; }
constexpr bool is_plain_write(Role role) { return role == Role::write || role == Role::copy; }
constexpr bool is_plain(Role role) { return role <= Role::test || is_plain_write(role); }

/// From the top: block tag, time, place, whether the scope is one block, role, thread. Zero is no access. The order
/// makes "by this block, before its last barrier" a single comparison.
using Stamp = std::uint64_t;

inline constexpr int kRoleShift = 10, kNarrowShift = 13, kPlaceShift = 14, kTimeShift = kPlaceShift + Place::kBits;
inline constexpr Stamp kThreadBits = (1 << kRoleShift) - 1;

constexpr std::uint32_t thread_of(Stamp stamp) { return stamp & kThreadBits; }
constexpr std::uint32_t warp_of(Stamp stamp) { return thread_of(stamp) / machine::kWarpSize; }
constexpr int lane_of(Stamp stamp) { return static_cast<int>(stamp % machine::kWarpSize); }
constexpr Role role_of(Stamp stamp) { return static_cast<Role>((stamp >> kRoleShift) & 7); }
constexpr bool is_narrow(Stamp stamp) { return ((stamp >> kNarrowShift) & 1) != 0; }
constexpr std::uint32_t place_of(Stamp stamp) { return (stamp >> kPlaceShift) & ((1 << Place::kBits) - 1); }

/// The stamp of a warp's lane 0, without block and time.
constexpr Stamp make_deed(std::uint32_t place, bool narrow, Role role, std::uint32_t warp) {
    return Stamp{place} << kPlaceShift | Stamp{narrow} << kNarrowShift | static_cast<Stamp>(role) << kRoleShift |
           Stamp{warp} * machine::kWarpSize;
}

/// How one launch shares the upper bits between block and time: the fewer its blocks, the longer each may run.
class StampLayout {
public:
    explicit StampLayout(std::uint64_t blocks = 1)
        : block_shift_(64 - std::clamp(static_cast<int>(std::bit_width(blocks)), 7, 26)) {}

    /// Never zero. Tags repeat only in grids of 2^26 blocks and more.
    std::uint32_t tag(std::uint64_t block) const { return block % (~Stamp{0} >> block_shift_) + 1; }
    Time last_time() const { return (Time{1} << (block_shift_ - kTimeShift)) - 1; }
    Stamp block_bits() const { return ~Stamp{0} << block_shift_; }

    Stamp moment(std::uint32_t tag, Time time) const { return Stamp{tag} << block_shift_ | Stamp{time} << kTimeShift; }
    std::uint32_t tag_of(Stamp stamp) const { return stamp >> block_shift_; }
    Time time_of(Stamp stamp) const { return (stamp & ~block_bits()) >> kTimeShift; }

private:
    int block_shift_;
};

}  // namespace warpsim::checks::race
