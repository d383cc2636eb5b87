// Random runs, judged both by the race check and by plain vector clocks that remember every access.
#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <random>

#include "checks/listeners/race/race_check.h"
#include "ptx/parser.h"

namespace warpsim::checks {
namespace {

using namespace machine;

constexpr int kBlocks = 2, kWarps = 2, kBlockThreads = kWarps * kWarpSize, kThreads = kBlocks * kBlockThreads;
constexpr std::uint32_t kBytes = 2048;

/// Gives the sites their instructions. It writes through a loaded pointer, so no region counts as read-only.
constexpr std::string_view kPtx = R"(.version 8.0
.target sm_80
.address_size 64
.visible .entry k() {
    .reg .b64 %rd<2>;
    ld.global.u64 %rd1, [%rd0];
    st.global.u64 [%rd1], %rd0;
})";

class Reference {
public:
    using Clock = std::array<std::uint32_t, kThreads>;
    struct Touch {
        int thread;
        std::uint32_t time;
        bool writes;
    };

    Reference() {
        for (int thread = 0; thread < kThreads; ++thread) clocks_[thread][thread] = 1;
    }

    bool races(const std::vector<Touch>& history, int thread, bool writes) const {
        return std::ranges::any_of(history, [&](const Touch& touch) {
            return (writes || touch.writes) && touch.time > clocks_[thread][touch.thread];
        });
    }
    Touch touch(int thread, bool writes) const { return {thread, clocks_[thread][thread], writes}; }

    void release(int thread, Clock& into) {
        join(into, clocks_[thread]);
        ++clocks_[thread][thread];
    }
    void acquire(int thread, const Clock& from) { join(clocks_[thread], from); }
    void meet(const std::vector<int>& threads) {
        Clock all{};
        for (const int thread : threads) release(thread, all);
        for (const int thread : threads) acquire(thread, all);
    }

private:
    static void join(Clock& into, const Clock& from) {
        for (int thread = 0; thread < kThreads; ++thread) into[thread] = std::max(into[thread], from[thread]);
    }

    std::vector<Clock> clocks_{kThreads};
};

/// Plays random events to the check, leaving out those that would race, except at most one at the end.
class RandomRun : report::Sink {
public:
    /// The check is exact for any readers if all barriers are whole, and for any order if a byte has two readers.
    RandomRun(unsigned seed, bool any_order) : random_(seed), any_order_(any_order) {
        machine_.add_listener(check_.get());
        data_ = machine_.memory().allocate(Region::Kind::device, kBytes, "data");
        flags_ = machine_.memory().allocate(Region::Kind::device, 16, "flags");
        kernel_.module = &module_;
        kernel_.function = &module_.functions.front();
        const std::array<const Region*, 1> shared{&shared_};
        check_->begin_launch(launch_, shared);
        for (int block = 0; block < kBlocks; ++block) {
            blocks_.push_back(check_->make_block_listener());
            blocks_.back()->begin_block(block);
        }
    }

    /// Returns the line of the racing access, or 0.
    std::uint32_t play(bool wants_race) {
        const int calm_steps = 10 + pick(100);
        for (int step = 0; step < calm_steps; ++step) pick(2) == 0 ? synchronise() : void(try_access(false));
        for (int tries = 0; wants_race && tries < 100; ++tries) {
            if (try_access(true)) return sites_.back().line;
        }
        return 0;
    }

    std::vector<report::Finding> finish() {
        blocks_.clear();
        check_->end_launch(launch_, {});
        return findings_;
    }

private:
    void add(report::Finding finding) override { findings_.push_back(std::move(finding)); }
    std::uint32_t pick(std::uint32_t count) { return random_() % count; }
    /// Few lanes take part, so that chains of synchronisation often meet.
    Mask few_lanes() { return 1 + pick(7); }

    Actor actor(std::uint32_t warp, Mask lanes, bool writes) {
        const auto number = static_cast<std::uint32_t>(sites_.size() + 1);
        const Site& site = sites_.emplace_back(
            Site{number, &module_, kernel_.function, &kernel_.function->instructions[writes], "a.cu", number, true});
        return {warp, lanes, &site, &site};
    }

    void synchronise() {
        const std::uint32_t block = pick(kBlocks), warp = pick(kWarps), choice = pick(any_order_ ? 16 : 3);
        std::vector<int> threads;
        const auto enrol = [&](std::uint32_t in_warp, Mask lanes) {
            for_each_lane(lanes,
                          [&](int lane) { threads.push_back(block * kBlockThreads + in_warp * kWarpSize + lane); });
            return actor(in_warp, lanes, false);
        };
        if (choice == 0) {
            const std::array<Barrier::Arrival, 2> arrivals{{{enrol(0, kAllLanes)}, {enrol(1, kAllLanes)}}};
            blocks_[block]->on_barrier({.arrivals = arrivals});
        } else if (choice < 5) {
            blocks_[block]->on_warp_sync(enrol(warp, choice < 3 ? kAllLanes : few_lanes()), true);
        } else if (choice == 5) {
            const std::array<Barrier::Arrival, 2> arrivals{{{enrol(0, few_lanes())}, {enrol(1, few_lanes())}}};
            blocks_[block]->on_barrier({.id = 1, .whole_block = false, .arrivals = arrivals});
        } else {
            return use_flag(block, warp, choice % 2 == 0);
        }
        reference_.meet(threads);
    }

    void use_flag(std::uint32_t block, std::uint32_t warp, bool releases) {
        const std::uint32_t lane = pick(3), flag = pick(2);
        std::array<std::uint32_t, kWarpSize> offsets{};
        offsets[lane] = 4 * flag;
        Access access{actor(warp, Mask{1} << lane, releases), releases ? AccessKind::store : AccessKind::load,
                      releases ? Ordering::release : Ordering::acquire};
        access.bytes = 4;
        access.region = flags_;
        access.offsets = offsets.data();
        blocks_[block]->on_access(access);
        const int thread = block * kBlockThreads + warp * kWarpSize + lane;
        releases ? reference_.release(thread, flag_clocks_[flag]) : reference_.acquire(thread, flag_clocks_[flag]);
    }

    /// Makes up an access, and plays it if it races, or does not, as wanted.
    bool try_access(bool wants_race) {
        const std::uint32_t block = pick(kBlocks), warp = pick(kWarps);
        const bool writes = pick(2) == 0, in_shared = pick(2) == 0;
        Access access;
        access.kind = writes ? AccessKind::store : AccessKind::load;
        access.bytes = pick(2) == 0 ? 4 : 1 << pick(5);
        access.contiguous = pick(4) == 0;
        access.uniform = !access.contiguous && pick(4) == 0;
        const Mask lanes = access.contiguous ? kAllLanes : any_order_ || pick(2) == 0 ? few_lanes() : random_() | 1;
        std::array<std::uint32_t, kWarpSize> offsets{};
        const auto near_page_end = [&] { return (1000 + pick(48)) / access.bytes * access.bytes; };
        const std::uint32_t start = near_page_end() - (access.contiguous ? pick(2) * 32 * access.bytes : 0);
        for (int lane = 0; lane < kWarpSize; ++lane) {
            offsets[lane] = access.contiguous ? start + lane * access.bytes : access.uniform ? start : near_page_end();
        }

        std::map<std::uint32_t, std::vector<Reference::Touch>> changed;
        auto& memory = histories_[in_shared ? block : kBlocks];
        bool races = false, crowded = false;
        for_each_lane(lanes, [&](int lane) {
            const int thread = block * kBlockThreads + warp * kWarpSize + lane;
            for (std::uint32_t at = offsets[lane]; at < offsets[lane] + access.bytes; ++at) {
                auto& history = changed.try_emplace(at, memory[at]).first->second;
                races |= reference_.races(history, thread, writes);
                history.push_back(reference_.touch(thread, writes));
                crowded |=
                    history.size() >= 3 && std::ranges::none_of(std::span(history).last(3), &Reference::Touch::writes);
            }
        });
        if (races != wants_race || (any_order_ && crowded)) return false;
        for (auto& [at, history] : changed) memory[at] = std::move(history);

        // Writes of equal values are no race, so the racing one has values that no other has.
        std::vector<std::byte> stored(kWarpSize * access.bytes);
        for (std::size_t at = 0; wants_race && at < stored.size(); ++at) stored[at] = std::byte(1 + at / access.bytes);
        static_cast<Actor&>(access) = actor(warp, lanes, writes);
        access.region = in_shared ? &shared_ : data_;
        access.offsets = offsets.data();
        access.stored = stored.data();
        blocks_[block]->on_access(access);
        return true;
    }

    std::mt19937 random_;
    bool any_order_;
    ptx::Module module_ = ptx::parse(kPtx, "a.ptx");
    Machine machine_{Settings{}};
    std::unique_ptr<Listener> check_ = make_race_check(machine_, std::make_shared<Catalog>(), *this);
    Kernel kernel_;
    Launch launch_{.kernel = &kernel_, .grid = {kBlocks}, .block = {kBlockThreads}};
    Region shared_{.kind = Region::Kind::shared, .size = kBytes};
    const Region *data_ = nullptr, *flags_ = nullptr;
    std::deque<Site> sites_;
    std::vector<std::unique_ptr<BlockListener>> blocks_;
    std::vector<report::Finding> findings_;

    Reference reference_;
    std::array<Reference::Clock, 2> flag_clocks_{};
    /// Each block's shared memory, then global memory.
    std::array<std::map<std::uint32_t, std::vector<Reference::Touch>>, kBlocks + 1> histories_;
};

void compare_with_reference(bool any_order) {
    int racy_runs = 0;
    for (unsigned seed = 0; seed < 1000; ++seed) {
        RandomRun run(seed, any_order);
        const std::uint32_t racy_line = run.play(seed % 4 != 0);
        const auto findings = run.finish();
        ASSERT_EQ(findings.empty(), racy_line == 0) << "seed " << seed;
        for (const auto& finding : findings) {
            ASSERT_EQ(std::max(finding.locations[0].line, finding.locations[1].line), racy_line) << "seed " << seed;
        }
        racy_runs += racy_line != 0;
    }
    EXPECT_GT(racy_runs, 700);
}

TEST(RaceCheck, AgreesWithVectorClocksOnWholeBarriers) { compare_with_reference(false); }

TEST(RaceCheck, AgreesWithVectorClocksOnPartialBarriersAndFlags) { compare_with_reference(true); }

}  // namespace
}  // namespace warpsim::checks
