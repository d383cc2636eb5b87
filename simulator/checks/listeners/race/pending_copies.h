// Asynchronous copies that have started and have not been waited for. No barrier orders those, so the shadow, to
// which a copy is one write at its start and one where it lands, cannot judge the time in between.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "checks/listeners/race/block_order.h"
#include "checks/listeners/race/race_log.h"

namespace warpsim::checks::race {

/// Serves one block at a time.
class PendingCopies {
public:
    PendingCopies(const Catalog& catalog, BlockOrder& order, RaceLog& log, std::uint32_t threads)
        : catalog_(catalog), order_(order), log_(log), thread_count_(threads) {}

    void begin_block(std::uint64_t number);
    bool is_idle() const { return threads_.empty(); }

    /// A copy's read and its write, in this order. `place` is its line's number in the catalog.
    void add_source(const machine::Access& read, std::uint32_t place);
    void add_destination(const machine::Access& write, std::uint32_t place);
    void commit(const machine::Actor& actor);
    void wait(const machine::Actor& actor, std::int64_t groups_left);
    void follow(const machine::MbarrierStep& step);

    void check_shared(const machine::Access& access, Role role, std::uint32_t place);
    void check_global_write(const machine::Access& access, Role role, std::uint32_t place);

private:
    static constexpr std::uint32_t kWord = 4;

    /// One thread's copy.
    struct Copy {
        std::uint32_t serial = 0;  ///< counts the block's copies from 1; 0 for none
        std::uint32_t group = 0;   ///< how many its thread had committed
        std::uint32_t steps = 0;   ///< Thread::steps, just after it
        Time time = 0;
        std::uint32_t value = 0;  ///< of one word
        std::uint16_t thread = 0, place = 0;
    };
    struct Thread {
        std::uint32_t committed = 0;
        std::uint32_t groups_done = 0, serial_done = 0;  ///< groups below the one, and copies up to the other
        /// How far it has come: twice its commits and waits, and one more if it has started a copy since.
        std::uint32_t steps = 0;
        const machine::Site* last_wait = nullptr;
        const machine::Site* last_stage_wait = nullptr;  ///< at an mbarrier that copies report to
        std::uint32_t serial_at_wait = 0, committed_at_wait = 0;

        void step() { steps = (steps | 1U) + 1; }
    };
    struct Source {
        const machine::Region* region;
        machine::Mask lanes;
        std::uint32_t bytes;
        std::array<std::uint32_t, machine::kWarpSize> offsets;
        std::array<Copy, machine::kWarpSize> copies;
    };
    struct Mbarrier {
        std::uint32_t phases = 0;  ///< that have ended
        std::uint32_t seen = 0;    ///< how many of those some thread has found ended
        bool has_copies = false;
        /// Who has found the last of those ended, by warp; and when each first did.
        std::array<machine::Mask, machine::kWarpSize> witnesses{};
        std::vector<std::pair<std::uint32_t, Time>> sightings;
    };
    /// The lanes' copies up to `serial` are done when this phase has ended.
    struct Ticket {
        machine::Address object;
        std::uint32_t phase, serial;
        machine::Mask lanes;
    };
    struct Warp {
        std::vector<Ticket> tickets;
        std::deque<Source> sources;
    };

    void wake();
    Copy new_copy(std::uint32_t thread, std::uint32_t serial, std::uint32_t place) const;
    void add_ticket(std::uint32_t warp, const Ticket& ticket);
    template <typename Test>
    void redeem_tickets(std::uint32_t warp, Test test);

    bool was_waited_for(const Copy& copy) const {
        return copy.serial <= threads_[copy.thread].serial_done || copy.group < threads_[copy.thread].groups_done;
    }
    bool has_seen_end(const Ticket& ticket, std::uint32_t thread);
    /// Reports the lane's access unless, as far as it can know, the copy is done.
    void judge(const Copy& copy, const machine::Access& access, int lane, Role role, std::uint32_t place);

    const Catalog& catalog_;
    BlockOrder& order_;
    RaceLog& log_;
    std::uint32_t thread_count_;
    std::uint64_t block_ = 0;

    std::uint32_t serial_ = 0;
    std::vector<Thread> threads_;  ///< empty until the block starts a copy, or commits
    std::vector<Warp> warps_;
    std::vector<std::vector<Copy>> destinations_;  ///< by shared variable and word
    std::map<machine::Address, Mbarrier> mbarriers_;
};

}  // namespace warpsim::checks::race
