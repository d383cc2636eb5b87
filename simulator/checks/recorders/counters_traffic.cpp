#include "checks/recorders/counters_traffic.h"

#include <algorithm>

namespace warpsim::checks {
namespace {

using machine::for_each_lane;
using machine::kWarpSize;

constexpr std::uint32_t kSectorBytes = 32, kBanks = 32, kBankBytes = 4;

/// The distinct numbers among a warp's.
class LaneSet {
public:
    bool insert(std::uint64_t value) {
        // Lanes mostly ascend, and then there is nothing to search.
        const auto end = values_.begin() + size_;
        if (size_ != 0 &&
            (value == *(end - 1) || (value <= largest_ && std::find(values_.begin(), end, value) != end))) {
            return false;
        }
        largest_ = std::max(largest_, value);
        values_[size_++] = value;
        return true;
    }
    std::uint32_t size() const { return size_; }

private:
    std::array<std::uint64_t, kWarpSize> values_;
    std::uint64_t largest_ = 0;
    std::uint32_t size_ = 0;
};

}  // namespace

std::uint32_t count_sectors(const machine::Access& access) {
    LaneSet sectors;
    for_each_lane(access.lanes,
                  [&](int lane) { sectors.insert((access.region->base + access.offsets[lane]) / kSectorBytes); });
    return sectors.size();
}

void BankRequest::add(const machine::Access& access) {
    for_each_lane(access.lanes, [&](int lane) { addresses_[lane] = access.region->base + access.offsets[lane]; });
    lanes_ |= access.lanes;
    bytes_ = std::max(access.bytes, kBankBytes);
    may_pair_ =
        bytes_ > kBankBytes && access.kind == machine::AccessKind::load && access.site->instruction->opcode == "ld";
}

bool BankRequest::shares_with_neighbour(int distance) const {
    bool shares = true;
    for_each_lane(lanes_, [&](int lane) {
        shares &= !machine::has_lane(lanes_, lane ^ distance) || addresses_[lane] == addresses_[lane ^ distance];
    });
    return shares;
}

/// A pass moves 128 bytes, so wide accesses go by half or quarter warps. A plain load takes twice as many lanes at once
/// if they all come in pairs that read the same address.
int BankRequest::lanes_per_pass() const {
    const int lanes = static_cast<int>(kBanks * kBankBytes / bytes_);
    return may_pair_ && (shares_with_neighbour(1) || shares_with_neighbour(2)) ? 2 * lanes : lanes;
}

std::uint32_t BankRequest::conflicts() const {
    if (lanes_ == 0) return 0;
    const int group = lanes_per_pass();
    std::uint32_t extra = 0;
    for (int first = 0; first < kWarpSize; first += group) {
        // Accesses are aligned, so two that share any bank share their first.
        LaneSet words;
        std::array<std::uint8_t, kBanks> depths{};
        std::uint8_t passes = 1;
        for_each_lane(lanes_ & (machine::kAllLanes >> (kWarpSize - group) << first), [&](int lane) {
            const std::uint32_t word = addresses_[lane] / kBankBytes;
            if (words.insert(word)) passes = std::max(passes, ++depths[word % kBanks]);
        });
        extra += passes - 1;
    }
    return extra;
}

}  // namespace warpsim::checks
