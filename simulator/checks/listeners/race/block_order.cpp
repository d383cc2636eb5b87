#include "checks/listeners/race/block_order.h"

#include <utility>

namespace warpsim::checks::race {

using machine::Access;
using machine::AccessKind;
using machine::Address;
using machine::Barrier;
using machine::first_lane;
using machine::for_each_lane;
using machine::kAllLanes;
using machine::Mask;

namespace {

constexpr Address kWord = 4;

/// Splits the lanes into groups for which same(first, other) holds, and calls visit(group, first) for each.
template <typename Same, typename Visit>
void for_each_group(Mask lanes, Same same, Visit visit) {
    while (lanes != 0) {
        const int first = first_lane(lanes);
        Mask group = 0;
        for_each_lane(lanes, [&](int lane) { group |= Mask{same(first, lane)} << lane; });
        visit(group, first);
        lanes &= ~group;
    }
}

template <typename Values, typename Visit>
void for_each_value(Mask lanes, const Values& values, Visit visit) {
    for_each_group(
        lanes, [&](int a, int b) { return values[a] == values[b]; },
        [&](Mask group, int first) { visit(group, std::decay_t<decltype(values[first])>(values[first])); });
}

bool is_release(const Access& access) {
    return access.ordering == machine::Ordering::release || access.ordering == machine::Ordering::acquire_release;
}

}  // namespace

BlockOrder::BlockOrder(SyncGraph& graph, std::uint32_t threads, Time last_time)
    : graph_(graph),
      search_(graph),
      threads_(threads),
      last_time_(last_time),
      warps_((threads + machine::kWarpSize - 1) / machine::kWarpSize) {}

void BlockOrder::begin_block(std::uint32_t tag) {
    tag_ = tag;
    now_ = floor_ = 0;
    has_fenced_ = false;
    known_ = floor_node_ = kNothing;
    fenced_ = {};
    arrived_ = {};
    if (!released_.empty()) released_ = decltype(released_)();
    if (!phase_ends_.empty()) phase_ends_ = decltype(phase_ends_)();
    for (Warp& warp : warps_) warp = {};
}

BlockOrder::Lanes& BlockOrder::lanes_of(std::uint32_t warp) {
    auto& lanes = warps_[warp].lanes;
    if (!lanes) lanes = std::make_unique<Lanes>();
    return *lanes;
}

template <typename Visit>
void BlockOrder::for_each_view(std::uint32_t number, Mask lanes, Visit visit) {
    if (floor_node_ == kNothing) {
        floor_node_ = floor_ == 0 ? known_ : graph_.add({tag_, Fact::kWholeBlock, kAllLanes, floor_}, known_);
    }
    const Warp& warp = warps_[number];
    const Node common =
        warp.floor > floor_ ? graph_.add({tag_, number, kAllLanes, warp.floor}, floor_node_) : floor_node_;
    const auto& known = lanes_of(number).known;
    const auto same = [&](int a, int b) {
        return known[a] == known[b] && (!warp.met || (*warp.met)[a] == (*warp.met)[b]);
    };
    for_each_group(lanes, same, [&](Mask group, int first) {
        Node node = graph_.join(common, known[first]);
        if (warp.met) {
            for_each_value(kAllLanes, (*warp.met)[first], [&](Mask heard, Time time) {
                if (time > std::max(floor_, warp.floor)) node = graph_.add({tag_, number, heard, time}, node);
            });
        }
        visit(group, node);
    });
}

Node BlockOrder::joint_knowledge(std::uint32_t warp, Mask lanes, Node start) {
    for_each_value(lanes, lanes_of(warp).known, [&](Mask /*group*/, Node node) { start = graph_.join(start, node); });
    return start;
}

Node BlockOrder::joint_fences(std::uint32_t warp, Mask lanes, Reach reach, Node start) {
    for_each_value(lanes, lanes_of(warp).fenced[reach], [&](Mask group, Fenced fenced) {
        start = fenced.own == 0 ? graph_.join(start, fenced.others)
                                : graph_.add({tag_, warp, group, fenced.own}, start, fenced.others);
    });
    return start;
}

void BlockOrder::learn(std::uint32_t warp, Mask lanes, Node node) {
    auto& known = lanes_of(warp).known;
    for_each_value(lanes, known, [&](Mask group, Node before) {
        const Node after = graph_.join(before, node);
        for_each_lane(group, [&](int lane) { known[lane] = after; });
    });
}

bool BlockOrder::joins_all(const Barrier& barrier) const {
    std::uint32_t waiting = 0;
    for (const auto& arrival : barrier.arrivals) {
        if (!arrival.waited) return false;
        if (!barrier.whole_block) waiting += std::popcount(arrival.lanes);
    }
    return barrier.whole_block || waiting == threads_;
}

void BlockOrder::pass_barrier(const Barrier& barrier) {
    if (!joins_all(barrier)) return pass_partial_barrier(barrier);
    floor_ = tick();
    floor_node_ = kNothing;
    for (std::uint32_t warp = 0; warp < warps_.size(); ++warp) {
        if (!warps_[warp].lanes) continue;
        known_ = joint_knowledge(warp, kAllLanes, known_);
        for (const Reach reach : {kBlock, kDevice})
            fenced_[reach] = joint_fences(warp, kAllLanes, reach, fenced_[reach]);
        warps_[warp].lanes.reset();
    }
}

void BlockOrder::arrive(std::uint32_t warp, Mask lanes, std::uint32_t barrier_id) {
    const Time time = tick();
    Node& all = arrived_[barrier_id];
    for_each_view(warp, lanes, [&](Mask group, Node view) { all = graph_.add({tag_, warp, group, time}, all, view); });
}

void BlockOrder::pass_partial_barrier(const Barrier& barrier) {
    std::array<Node, 2> fenced{};
    for (const auto& arrival : barrier.arrivals) {
        if (arrival.waited) arrive(arrival.warp, arrival.lanes, barrier.id);
        for (const Reach reach : {kBlock, kDevice}) {
            fenced[reach] = joint_fences(arrival.warp, arrival.lanes, reach, fenced[reach]);
        }
    }
    const Node all = std::exchange(arrived_[barrier.id], kNothing);
    for (const auto& arrival : barrier.arrivals) {
        if (!arrival.waited) continue;
        Lanes& lanes = lanes_of(arrival.warp);
        for_each_lane(arrival.lanes, [&](int lane) {
            lanes.known[lane] = all;
            for (const Reach reach : {kBlock, kDevice}) lanes.fenced[reach][lane] = {fenced[reach]};
        });
    }
}

void BlockOrder::sync_warp(std::uint32_t number, Mask lanes) {
    Warp& warp = warps_[number];
    const Time time = tick();
    if (lanes == kAllLanes) {
        warp.floor = time;
        warp.met.reset();
    } else {
        if (!warp.met) warp.met = std::make_unique<PerLane<PerLane<Time>>>();
        PerLane<Time> heard{};
        for_each_lane(lanes, [&](int lane) {
            std::ranges::transform(heard, (*warp.met)[lane], heard.begin(),
                                   [](Time a, Time b) { return std::max(a, b); });
        });
        for_each_lane(lanes, [&](int lane) { heard[lane] = time; });
        for_each_lane(lanes, [&](int lane) { (*warp.met)[lane] = heard; });
    }
    if (!warp.lanes) return;
    share_knowledge(number, lanes);
    for (const Reach reach : {kBlock, kDevice}) {
        const Node fenced = joint_fences(number, lanes, reach, kNothing);
        for_each_lane(lanes, [&](int lane) { warp.lanes->fenced[reach][lane] = {fenced}; });
    }
}

void BlockOrder::share_knowledge(std::uint32_t warp, Mask lanes) {
    if (!warps_[warp].lanes) return;
    const Node all = joint_knowledge(warp, lanes, kNothing);
    for_each_lane(lanes, [&](int lane) { warps_[warp].lanes->known[lane] = all; });
}

void BlockOrder::fence(std::uint32_t warp, Mask lanes, machine::Scope scope) {
    has_fenced_ = true;
    const Time time = tick();
    auto& fenced = lanes_of(warp).fenced;
    for_each_view(warp, lanes, [&](Mask group, Node view) {
        for_each_lane(group, [&](int lane) {
            fenced[kBlock][lane] = {view, time};
            if (scope != machine::Scope::block) fenced[kDevice][lane] = {view, time};
        });
    });
}

void BlockOrder::synchronise(const Access& access, bool acquires) {
    const Mask writers = access.kind == AccessKind::store    ? access.lanes
                         : access.kind == AccessKind::atomic ? access.wrote
                                                             : 0;
    const bool releases = writers != 0 && (has_fenced_ || is_release(access));
    acquires &= releases || !released_.empty() || (!access.is_shared() && !graph_.released.empty());
    if (!releases && !acquires) return;

    if (releases && is_release(access)) tick();
    const Address base = access.region->base + (access.is_shared() ? machine::kSharedWindow : 0);
    for_each_value(access.lanes, access.offsets, [&](Mask group, std::uint32_t offset) {
        const Address address = (base + offset) / kWord * kWord;
        // In this order, since the last lane of one atomic instruction sees what the first has done.
        if (releases && (group & writers) != 0) release(access, group & writers, address);
        if (acquires) acquire(access, group, address);
    });
}

void BlockOrder::pass_mbarrier(const machine::MbarrierStep& step) {
    for_each_value(step.completed, step.objects, [&](Mask group, Address object) {
        if (step.kind == machine::MbarrierStep::Kind::test) {
            learn(step.warp, group, phase_ends_[object]);
        } else {
            phase_ends_[object] = released_[object];
        }
    });
}

void BlockOrder::release(const Access& access, Mask lanes, Address address) {
    const auto publish = [&](auto& table, Node node) {
        if (node == kNothing) return;
        for (Address word = address; word < address + access.bytes; word += kWord) {
            Node& chain = table[word];
            chain = graph_.join(chain, node);
        }
    };
    const std::uint32_t warp = access.warp;
    const bool reaches_device = !access.is_shared() && access.scope != machine::Scope::block;
    if (is_release(access)) {
        for_each_view(warp, lanes, [&](Mask group, Node view) {
            publish(reaches_device ? graph_.released : released_, graph_.add({tag_, warp, group, now_}, view));
        });
        return;
    }

    Lanes& state = lanes_of(warp);
    Mask fresh = 0, narrower = 0;
    for_each_lane(lanes, [&](int lane) {
        const Release latest{address, state.fenced[kBlock][lane]};
        if (std::exchange(state.released[lane], latest) == latest && latest.fenced.own != 0) return;
        fresh |= Mask{1} << lane;
        narrower |= Mask{state.fenced[kBlock][lane] != state.fenced[kDevice][lane]} << lane;
    });
    if (fresh == 0) return;
    if (reaches_device) publish(graph_.released, joint_fences(warp, fresh, kDevice, fenced_[kDevice]));
    if (!reaches_device || narrower != 0 || fenced_[kBlock] != kNothing) {
        publish(released_, joint_fences(warp, fresh, kBlock, fenced_[kBlock]));
    }
}

void BlockOrder::acquire(const Access& access, Mask lanes, Address address) {
    const auto take = [&](const auto& table) {
        for (Address word = address; word < address + access.bytes; word += kWord) {
            if (const auto chain = table.find(word); chain != table.end()) learn(access.warp, lanes, chain->second);
        }
    };
    take(released_);
    if (!access.is_shared()) take(graph_.released);
}

}  // namespace warpsim::checks::race
