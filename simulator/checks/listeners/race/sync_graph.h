// What threads have learnt of each other through fences, atomics and partial barriers.
//
// A vector clock for each thread would cost time and memory in proportion to the grid at every release. Here a
// thread's knowledge is one node of a growing graph, which stands for its own fact and all that its two parents stand
// for. To release or acquire is to add a node; the price is a search when an access meets another thread's.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "checks/listeners/race/stamp.h"

namespace warpsim::checks::race {

/// Numbered in the order of their making, so parents come before children.
using Node = std::uint32_t;
inline constexpr Node kNothing = 0;
/// What a full graph gives. It orders everything, so that running out of room causes no false alarm.
inline constexpr Node kEverything = 1;

/// "What these threads did before `time` has happened."
struct Fact {
    static constexpr std::uint32_t kWholeBlock = 32;

    std::uint32_t block;  ///< a tag
    std::uint32_t warp;
    machine::Mask lanes;
    Time time;  ///< zero in a node that only joins two others
};

/// Safe to call from several threads.
class SyncGraph {
public:
    struct Record {
        Node left, right;
        Fact fact;
    };

    void clear();
    Node add(const Fact& fact, Node left, Node right = kNothing);
    /// Adds no node if `more` is among the last few things that `known` took in, as in a loop that polls a flag.
    Node join(Node known, Node more);

    bool is_full() const { return count_ == kCapacity; }
    const Record& operator[](Node node) const { return records_[node]; }
    /// The first node that says anything of the block's doings at `time`; past the last node if there is none.
    Node first_about(std::uint32_t block, Time time) const;

    /// What has been released, for the whole device, at each word. The machine's lock on strong accesses guards it.
    std::unordered_map<machine::Address, Node> released;

private:
    static constexpr Node kCapacity = 1 << 23;

    mutable std::mutex mutex_;
    std::unique_ptr<Record[]> records_;  ///< never moved, so that they can be read without the lock
    Node count_ = kEverything + 1;
    /// For each block, the nodes that told of a later time than any before them.
    std::unordered_map<std::uint32_t, std::vector<std::pair<Time, Node>>> news_;
};

/// Walks the graph from newer nodes to older, only as far as a question needs, and goes on from there for the next
/// question about the same knowledge.
class Search {
public:
    enum class Effort : std::uint8_t {
        glance,    ///< a few steps; "no" if they do not settle it
        thorough,  ///< as many as earlier questions have saved up; "yes" if they do not settle it
    };

    explicit Search(const SyncGraph& graph) : graph_(graph) {}

    /// Whether the two nodes together cover what the thread did at `time`.
    bool covers(std::array<Node, 2> roots, std::uint32_t block, std::uint32_t thread, Time time, Effort effort);
    /// Whether a thorough question has gone unsettled.
    bool has_given_up() const { return has_given_up_; }

private:
    static constexpr std::uint64_t kStepsPerQuestion = 256;

    static std::uint64_t key(std::uint32_t block, std::uint32_t warp) { return std::uint64_t{block} << 8 | warp; }

    void restart(std::array<Node, 2> roots);
    void enqueue(Node node);
    const Fact& step();
    bool has_found(std::uint32_t block, std::uint32_t thread, Time time) const;

    const SyncGraph& graph_;
    std::array<Node, 2> roots_{};
    std::vector<Node> frontier_;  ///< a heap
    std::unordered_map<std::uint32_t, Time> block_times_;
    std::unordered_map<std::uint64_t, std::array<Time, machine::kWarpSize>> lane_times_;
    bool has_given_up_ = false;
    std::uint64_t credit_ = 1 << 20;  ///< keeps the total time linear in the number of questions
};

}  // namespace warpsim::checks::race
