#include "checks/listeners/barrier_rules.h"

#include <algorithm>

namespace warpsim::checks {

using machine::Mask;
using Rule = Breach::Rule;

namespace {

constexpr std::uint64_t kMostArrivals = (1 << 20) - 1;

struct Wording {
    Text message, help;
};

Wording wording_of(const Breach& breach) {
    switch (breach.rule) {
        case Rule::name_too_high:
            return {
                say("a thread uses barrier {}, which does not exist", "线程使用了并不存在的 {} 号屏障", breach.number),
                {"a block has 16 barriers, numbered 0 to 15.", "每个线程块有 16 个屏障，编号从 0 到 15。"}};
        case Rule::count_not_in_warps:
            return {say("a barrier is told to expect {} threads, which is not a number of whole warps",
                        "屏障要等 {} 个线程，这不是整数个线程束", breach.number),
                    {"a barrier counts warps. Give it a positive multiple of 32.",
                     "屏障按线程束计数，线程数必须是 32 的正整数倍。"}};
        case Rule::counts_differ:
            return {{"threads meet at one barrier, but disagree on how many it expects",
                     "线程在同一个屏障会合，给出的线程数却不一致"},
                    {"give the same count everywhere, or use another barrier. __syncthreads() is barrier 0, for the "
                     "whole block.",
                     "各处给出相同的线程数，或者换一个屏障。__syncthreads() 用的是 0 号屏障，等的是整个线程块。"}};
        case Rule::reduction_mixed:
            return {
                {"some threads reduce a predicate at a barrier at which others only arrive",
                 "同一个屏障上，有些线程在归约谓词，另一些却只是到达"},
                {"all the threads that meet must use bar.red, or none.", "会合的线程要么都用 bar.red，要么都不用。"}};
        case Rule::warp_split:
            return {{"lanes of one warp reach a barrier through different bar instructions",
                     "同一线程束的线程通过不同的 bar 指令到达屏障"},
                    {"bar and barrier.aligned are for a whole warp at once. Move the barrier out of the branch, or use "
                     "barrier.sync.",
                     "bar 和 barrier.aligned 要求整个线程束一起执行。请把屏障移到分支之外，或者改用 barrier.sync。"}};
        case Rule::arrived_twice:
            return {{"a warp arrives at a barrier again before it has opened", "屏障还没有放行，同一线程束又一次到达"},
                    {"both arrivals count, so it may open without another warp. Unless that is meant, wait at a second "
                     "barrier before arriving again.",
                     "两次到达都会计数，屏障可能不等别的线程束就放行。如果不是有意为之，再次到达之前先在另一个屏障上等"
                     "待。"}};
        case Rule::object_not_shared:
            return {{"an mbarrier object lies outside shared memory", "mbarrier 对象不在共享内存里"},
                    {"declare it __shared__.", "请把它声明为 __shared__。"}};
        case Rule::object_not_initialized:
            return {
                {"a thread uses an mbarrier that is not initialized", "线程使用了没有初始化的 mbarrier"},
                {"one thread must call init() on it, and the block must then synchronize, before any thread uses it. "
                 "Once destroyed, it needs that again.",
                 "必须先由一个线程对它调用 init()，再同步整个线程块，然后才能使用；销毁之后要重新初始化。"}};
        case Rule::object_count_out_of_range:
            return {say("an mbarrier is initialized to expect {} arrivals", "mbarrier 被初始化为等待 {} 次到达",
                        breach.number),
                    say("the count must be from 1 to {}.", "计数必须在 1 到 {} 之间。", kMostArrivals)};
        case Rule::completed_against_promise:
            return {{"an arrival marked noComplete ends an mbarrier's phase",
                     "标有 noComplete 的到达结束了 mbarrier 的一个阶段"},
                    {"check the count given to init(), and make the last arrival a plain one.",
                     "检查传给 init() 的计数，并让最后一次到达用普通的形式。"}};
        case Rule::phase_not_waited_for:
            return {{"a thread arrives at an mbarrier whose last phase no thread has waited for",
                     "线程到达 mbarrier 时，它的上一个阶段还没有任何线程等待过"},
                    {"check that the count given to init() includes every arrival, and that some thread waits for each "
                     "phase.",
                     "检查传给 init() 的计数是否包括了所有的到达，以及每个阶段是否都有线程等待。"}};
        case Rule::copy_oversized: break;
    }
    return {say("an asynchronous copy of {} is told to read more than that", "{}的异步复制被要求读取更多的字节",
                byte_count(breach.number)),
            {"limit the source size to the size of the copy. It is unsigned, so one below 0 is too large as well.",
             "把源数据的大小限制在复制大小以内。它是无符号数，小于 0 同样会变得过大。"}};
}

}  // namespace

void BarrierRules::begin_block(std::uint64_t number) {
    block_ = number;
    mbarriers_.clear();
}

void BarrierRules::note(Rule rule, const machine::Actor& actor, Mask lanes, std::uint64_t number,
                        const machine::Site* other_site) {
    breaches_.add({rule, line_of(*actor.reader_site)},
                  {rule, {block_, first_thread(actor.warp, lanes)}, actor.reader_site, other_site, number}, block_,
                  actor.warp, lanes);
}

void BarrierRules::check(const machine::Barrier& barrier) {
    if (barrier.arrivals.empty()) return;
    const auto& first = *std::ranges::min_element(barrier.arrivals, {}, &machine::Actor::warp);
    std::array<const machine::Actor*, machine::kWarpSize> latest{};  // by warp
    for (const auto& arrival : barrier.arrivals) {
        const auto breaks = [&](Rule rule, std::uint64_t number = 0, const machine::Site* other_site = nullptr) {
            note(rule, arrival, arrival.lanes, number, other_site);
        };
        if (arrival.name != barrier.id) breaks(Rule::name_too_high, arrival.name);
        if (arrival.threads &&
            (*arrival.threads % machine::kWarpSize != 0 || (*arrival.threads == 0 && !arrival.waited))) {
            breaks(Rule::count_not_in_warps, *arrival.threads);
        }
        const auto whole_block = static_cast<std::uint32_t>(barrier.exited.size() * machine::kWarpSize);
        if (arrival.threads.value_or(whole_block) != first.threads.value_or(whole_block)) {
            breaks(Rule::counts_differ, 0, first.reader_site);
        }
        // Two different calls of __syncthreads() and its kin are a divergence already.
        const bool is_syncthreads = barrier.whole_block && barrier.aligned && barrier.id == 0;
        if (arrival.reduces != first.reduces && !is_syncthreads) breaks(Rule::reduction_mixed, 0, first.reader_site);
        const machine::Actor* earlier = std::exchange(latest[arrival.warp], &arrival);
        if (earlier == nullptr) continue;
        if ((earlier->lanes & arrival.lanes) != 0) {
            breaks(Rule::arrived_twice);
        } else if (earlier->site != arrival.site && barrier.aligned && !is_syncthreads) {
            breaks(Rule::warp_split, 0, earlier->reader_site);
        }
    }
}

void BarrierRules::check(const machine::MbarrierStep& step) {
    using Kind = machine::MbarrierStep::Kind;
    machine::for_each_lane(step.lanes, [&](int lane) {
        const auto breaks = [&](Rule rule) { note(rule, step, Mask{1} << lane, step.counts[lane]); };
        if (step.objects[lane] - machine::kSharedWindow >= machine::kWindowSize) return breaks(Rule::object_not_shared);
        if (step.kind == Kind::init) {
            if (step.counts[lane] - 1 >= kMostArrivals) breaks(Rule::object_count_out_of_range);
            mbarriers_[step.objects[lane]] = false;
            return;
        }
        const auto object = mbarriers_.find(step.objects[lane]);
        if (step.kind == Kind::invalidate) {
            // Several threads may run the destructor of one cuda::barrier.
            if (object != mbarriers_.end()) mbarriers_.erase(object);
            return;
        }
        if (object == mbarriers_.end()) return breaks(Rule::object_not_initialized);
        const bool completed = machine::has_lane(step.completed, lane);
        bool& is_unseen = object->second;
        if (step.kind == Kind::test) {
            is_unseen &= !completed;
            return;
        }
        // A cuda::pipeline that quits drops out of phases that nobody will wait for.
        if (is_unseen && !step.site->from_library) breaks(Rule::phase_not_waited_for);
        if (completed && step.kind == Kind::arrive_without_completing) breaks(Rule::completed_against_promise);
        is_unseen |= completed;
    });
}

void BarrierRules::check(const machine::CopyStart& start) {
    if (start.oversized != 0) note(Rule::copy_oversized, start, start.oversized, start.bytes);
}

report::Finding explain(const machine::Launch& launch, const Breach& breach, std::uint64_t threads) {
    // Code that is in wide use does these two on purpose.
    const bool is_warning = breach.rule == Rule::arrived_twice || breach.rule == Rule::phase_not_waited_for;
    auto [message, help] = wording_of(breach);
    report::Finding finding{
        .kind = breach.rule == Rule::copy_oversized ? report::Kind::out_of_bounds : report::Kind::barrier_divergence,
        .severity = is_warning ? report::Severity::warning : report::Severity::error,
        .message = std::move(message),
        .context = kernel_and_block(launch, breach.thread.block),
        .help = std::move(help),
        .count = threads};
    finding.locations.push_back(
        at(breach.site, launch, say("{} does so here", "{}在这里这样做了", thread_name(launch, breach.thread.thread))));
    if (breach.other_site != nullptr && line_of(*breach.other_site) != line_of(*breach.site)) {
        finding.locations.push_back(at(breach.other_site, launch, {"others arrive here", "其他线程在这里到达"}));
    }
    return finding;
}

}  // namespace warpsim::checks
