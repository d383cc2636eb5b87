// Happens-before, as the threads of one block know it.
//
// The common cases need only numbers: the time of the last __syncthreads(), and of each warp's last __syncwarp().
// Everything else goes through the launch's SyncGraph.
#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "checks/listeners/race/sync_graph.h"
#include "machine/events.h"

namespace warpsim::checks::race {

class BlockOrder {
public:
    BlockOrder(SyncGraph& graph, std::uint32_t threads, Time last_time);

    void begin_block(std::uint32_t tag);

    std::uint32_t tag() const { return tag_; }
    Time now() const { return now_; }
    /// All that the block did before this time is ordered before all that it does now.
    Time floor() const { return floor_; }
    /// The clock no longer fits a stamp, so the block's accesses cannot be judged.
    bool out_of_time() const { return now_ == last_time_; }
    bool has_given_up() const { return search_.has_given_up(); }
    bool has_fenced() const { return has_fenced_; }
    bool has_acquired(std::uint32_t thread) const { return known_ != kNothing || own_knowledge(thread) != kNothing; }

    /// Whether every thread that is still running waited at it.
    bool joins_all(const machine::Barrier& barrier) const;
    void pass_barrier(const machine::Barrier& barrier);
    /// What the lanes have done so far is ordered before those that wait at this partial barrier.
    void arrive(std::uint32_t warp, machine::Mask lanes, std::uint32_t barrier_id);
    void sync_warp(std::uint32_t warp, machine::Mask lanes);
    /// A shuffle or vote orders no access among the lanes, but hands on what one of them has acquired.
    void share_knowledge(std::uint32_t warp, machine::Mask lanes);
    void fence(std::uint32_t warp, machine::Mask lanes, machine::Scope scope);
    /// The releases and acquisitions of an access that is not weak.
    void synchronise(const machine::Access& access, bool acquires);
    /// A wait at an mbarrier acquires what was released up to the end of a phase, and nothing of the next.
    void pass_mbarrier(const machine::MbarrierStep& step);

    /// Whether `thread` now follows what another of this block, or it itself, did at `time`.
    bool knows_of(std::uint32_t thread, std::uint32_t other_thread, Time time) {
        return thread == other_thread || time < floor_ ||
               follows(thread, tag_, other_thread, time, Search::Effort::thorough);
    }

    /// Whether what `other_thread` of `other_block` did at `time` is ordered before what `thread` does now.
    bool follows(std::uint32_t thread, std::uint32_t other_block, std::uint32_t other_thread, Time time,
                 Search::Effort effort) {
        const Warp& warp = warps_[thread / machine::kWarpSize];
        const std::uint32_t lane = thread % machine::kWarpSize;
        if (other_block == tag_ && (thread ^ other_thread) < machine::kWarpSize) {
            if (time < warp.floor) return true;
            if (warp.met && time < (*warp.met)[lane][other_thread % machine::kWarpSize]) return true;
        }
        return has_acquired(thread) &&
               search_.covers({known_, own_knowledge(thread)}, other_block, other_thread, time, effort);
    }

private:
    template <typename T>
    using PerLane = std::array<T, machine::kWarpSize>;

    /// What a thread's strong writes publish: `others`, and its own accesses before `own`.
    struct Fenced {
        Node others = kNothing;
        Time own = 0;

        bool operator==(const Fenced&) const = default;
    };
    struct Release {
        machine::Address address = 0;
        Fenced fenced;

        bool operator==(const Release&) const = default;
    };
    enum Reach : std::uint8_t { kBlock, kDevice };

    struct Lanes {
        PerLane<Node> known{};
        std::array<PerLane<Fenced>, 2> fenced{};  ///< by Reach
        /// Each lane's latest release, which a spin lock would otherwise repeat on every try.
        PerLane<Release> released{};
    };
    struct Warp {
        Time floor = 0;
        /// [a][b]: when lane a last heard from lane b. Only once part of the warp has synchronised.
        std::unique_ptr<PerLane<PerLane<Time>>> met;
        /// Only once the warp has fenced or acquired.
        std::unique_ptr<Lanes> lanes;
    };

    Time tick() { return now_ = std::min(now_ + 1, last_time_); }
    Node own_knowledge(std::uint32_t thread) const {
        const auto& lanes = warps_[thread / machine::kWarpSize].lanes;
        return lanes ? lanes->known[thread % machine::kWarpSize] : kNothing;
    }
    Lanes& lanes_of(std::uint32_t warp);
    void pass_partial_barrier(const machine::Barrier& barrier);

    /// Calls visit(group, node) for groups of the lanes that know the same; `node` leaves out their own accesses.
    template <typename Visit>
    void for_each_view(std::uint32_t warp, machine::Mask lanes, Visit visit);
    Node joint_knowledge(std::uint32_t warp, machine::Mask lanes, Node start);
    Node joint_fences(std::uint32_t warp, machine::Mask lanes, Reach reach, Node start);
    void learn(std::uint32_t warp, machine::Mask lanes, Node node);
    void release(const machine::Access& access, machine::Mask lanes, machine::Address address);
    void acquire(const machine::Access& access, machine::Mask lanes, machine::Address address);

    SyncGraph& graph_;
    Search search_;
    std::uint32_t threads_;
    Time last_time_;
    std::vector<Warp> warps_;

    std::uint32_t tag_ = 0;
    Time now_ = 0, floor_ = 0;
    bool has_fenced_ = false;
    Node known_ = kNothing;       ///< to every thread, as of the last barrier
    Node floor_node_ = kNothing;  ///< `known_` and `floor_` together, made on demand
    /// By Reach, what was fenced before the last barrier. Any thread's strong write publishes it.
    std::array<Node, 2> fenced_{};
    std::array<Node, 16> arrived_{};                         ///< at each barrier that has yet to open
    std::unordered_map<machine::Address, Node> released_;    ///< for this block alone
    std::unordered_map<machine::Address, Node> phase_ends_;  ///< of its mbarriers
};

}  // namespace warpsim::checks::race
