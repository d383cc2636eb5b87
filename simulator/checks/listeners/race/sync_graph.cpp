#include "checks/listeners/race/sync_graph.h"

#include <algorithm>

namespace warpsim::checks::race {

void SyncGraph::clear() {
    count_ = kEverything + 1;
    // Assigned, since clear() takes time for every bucket that an earlier launch needed.
    news_ = decltype(news_)();
    released = decltype(released)();
}

Node SyncGraph::add(const Fact& fact, Node left, Node right) {
    const std::scoped_lock lock(mutex_);
    if (left == kEverything || right == kEverything || count_ == kCapacity) return kEverything;
    if (!records_) records_ = std::make_unique_for_overwrite<Record[]>(kCapacity);
    records_[count_] = {left, right, fact};
    if (fact.time != 0) {
        auto& news = news_[fact.block];
        if (news.empty() || news.back().first < fact.time) news.emplace_back(fact.time, count_);
    }
    return count_++;
}

Node SyncGraph::join(Node known, Node more) {
    constexpr int kRemembered = 4;
    if (known == kNothing) return more;
    if (more == kNothing) return known;
    Node older = known;
    for (int step = 0; step < kRemembered && older > kEverything && older >= more; ++step) {
        if (older == more || records_[older].right == more) return known;
        older = records_[older].left;
    }
    if (more > kEverything && (records_[more].left == known || records_[more].right == known)) return more;
    return add({}, known, more);
}

Node SyncGraph::first_about(std::uint32_t block, Time time) const {
    const std::scoped_lock lock(mutex_);
    const auto news = news_.find(block);
    if (news == news_.end()) return count_;
    const auto first = std::ranges::upper_bound(news->second, time, {}, &std::pair<Time, Node>::first);
    return first == news->second.end() ? count_ : first->second;
}

bool Search::covers(std::array<Node, 2> roots, std::uint32_t block, std::uint32_t thread, Time time, Effort effort) {
    if (roots[0] == kEverything || roots[1] == kEverything) return true;
    if (roots != roots_) restart(roots);
    credit_ += kStepsPerQuestion;
    if (has_found(block, thread, time)) return true;
    if (frontier_.empty()) return false;

    const Node oldest = graph_.first_about(block, time);
    const std::uint64_t reserve = effort == Effort::glance ? credit_ - kStepsPerQuestion / 4 : 0;
    for (; !frontier_.empty() && frontier_.front() >= oldest; --credit_) {
        if (credit_ == reserve) {
            has_given_up_ |= effort == Effort::thorough;
            return effort == Effort::thorough;
        }
        const Fact& fact = step();
        if (fact.block == block && fact.time > time && has_found(block, thread, time)) return true;
    }
    return false;
}

void Search::restart(std::array<Node, 2> roots) {
    constexpr std::size_t kFewBuckets = 256;
    const auto empty = [](auto& map) {
        if (map.bucket_count() > kFewBuckets) map = std::remove_reference_t<decltype(map)>();
        map.clear();
    };
    empty(block_times_);
    empty(lane_times_);
    frontier_.clear();
    roots_ = roots;
    for (const Node root : roots) enqueue(root);
}

void Search::enqueue(Node node) {
    if (node == kNothing) return;
    frontier_.push_back(node);
    std::ranges::push_heap(frontier_);
}

const Fact& Search::step() {
    // All the children of a node are visited before it, so its duplicates lie together on top of the heap.
    const Node node = frontier_.front();
    while (!frontier_.empty() && frontier_.front() == node) {
        std::ranges::pop_heap(frontier_);
        frontier_.pop_back();
    }
    const auto& [left, right, fact] = graph_[node];
    enqueue(left);
    enqueue(right);
    if (fact.time == 0) return fact;
    if (fact.warp == Fact::kWholeBlock) {
        Time& time = block_times_[fact.block];
        time = std::max(time, fact.time);
    } else {
        auto& times = lane_times_[key(fact.block, fact.warp)];
        machine::for_each_lane(fact.lanes,
                               [&, time = fact.time](int lane) { times[lane] = std::max(times[lane], time); });
    }
    return fact;
}

bool Search::has_found(std::uint32_t block, std::uint32_t thread, Time time) const {
    if (const auto whole = block_times_.find(block); whole != block_times_.end() && whole->second > time) return true;
    const auto lanes = lane_times_.find(key(block, thread / machine::kWarpSize));
    return lanes != lane_times_.end() && lanes->second[thread % machine::kWarpSize] > time;
}

}  // namespace warpsim::checks::race
