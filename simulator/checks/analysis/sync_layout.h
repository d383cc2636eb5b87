// What synchronisation the code has around two lines that race, so that advice names the part that is missing.
#pragma once

#include <optional>

#include "checks/analysis/function_code.h"
#include "machine/basics.h"

namespace warpsim::checks {

/// One access is followed by a flag or the release of a lock, and the other comes after a wait for such a thing.
struct Handoff {
    enum class Fence : std::uint8_t { none, block, device };

    Fence fence = Fence::none;  ///< the widest between the access and the signal; a release counts as one
    bool has_barrier = false;   ///< on every way between the two
    bool is_by_few = false;     ///< only some of the threads that make the access go on to signal
    bool is_mbarrier = false;
    bool has_memory_order = false;  ///< the signal is made through cuda::atomic
    std::uint32_t signal_line = 0;
};

/// All the sites given to it lie in its function.
class SyncLayout {
public:
    /// What an instruction does, or for a call, what its function may do.
    enum Deed : std::uint16_t {
        kBlockFence = 1 << 0,
        kDeviceFence = 1 << 1,
        kSignal = 1 << 2,
        kPoll = 1 << 3,
        kMemoryOrder = 1 << 4,
        kMbarrier = 1 << 5,
        kWarpBarrier = 1 << 6,
        kBlockBarrier = 1 << 7,
        kCopyWait = 1 << 8,
    };

    explicit SyncLayout(const FunctionCode& code);

    /// With `waits`, the wait must be a loop, and not just a test of a ticket.
    std::optional<Handoff> handoff(const machine::Site& from, const machine::Site& to, bool waits) const;
    /// The line that raises a flag after the access and a fence, in a function that waits for no flag; otherwise 0.
    std::uint32_t unanswered_signal(const machine::Site& from) const;
    /// The line of an arrival at an mbarrier that leads to the read with no wait between, and is not the copy's own
    /// commit; otherwise 0.
    std::uint32_t release_before(const machine::Site& read, const machine::Site& copy) const;
    /// Whether the function has any of the deeds.
    bool has(unsigned deeds) const;
    /// Whether any of them lies between the two, in the order of the code.
    bool lies_between(const machine::Site& a, const machine::Site& b, unsigned deeds) const;
    /// Whether a thread can get from the one line to the other without meeting any of them.
    bool leads_past(const machine::Site& from, const machine::Site& to, unsigned deeds) const;
    /// Whether either of the two lies in a branch or loop that only some of a block's threads may take.
    struct Divergence {
        bool either = false;
        const ptx::Instruction* around_both = nullptr;  ///< the first such branch that has both in one arm
    };
    Divergence divergence(const ptx::Instruction& a, const ptx::Instruction& b) const;

private:
    unsigned deeds_of(const ptx::Instruction& instruction) const {
        return deeds_[&instruction - code_.function.instructions.data()];
    }
    bool is_wait(const ptx::Instruction& poll, bool must_loop) const;
    /// In the site's file; 0 if it has none there.
    std::uint32_t line_beside(const ptx::Instruction& instruction, const machine::Site& site) const;
    bool lies_on(const ptx::Instruction& instruction, const machine::Site& site) const;

    const FunctionCode& code_;
    std::vector<unsigned> deeds_;  ///< by instruction
};

}  // namespace warpsim::checks
