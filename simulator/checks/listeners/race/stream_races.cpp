#include "checks/listeners/race/stream_races.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "checks/common/byte_set.h"
#include "checks/common/wording.h"
#include "checks/common/zeroed_array.h"
#include "checks/host/lifetime.h"
#include "report/names.h"

namespace warpsim::checks {
namespace {

using machine::AccessKind;
using machine::Region;
using machine::Site;
using machine::StreamOrder;

constexpr std::uint64_t kPageBytes = 2048;
/// A page remembers this many pieces of work, so that the cost of a launch does not grow with their number.
constexpr std::size_t kMostVisits = 32;
constexpr std::array kKinds{AccessKind::load, AccessKind::store, AccessKind::atomic};

/// One bit for each byte of a page.
using PageBits = std::array<std::uint64_t, kPageBytes / 64>;

/// A launch, a copy or a set.
struct Work {
    std::uint32_t stream = 0;
    std::uint64_t sequence = 0;
    const machine::Kernel* kernel = nullptr;
    const char* call = "";
    machine::HostStack made_at;

    Text name() const {
        return kernel != nullptr ? say("kernel {}", "核函数 {}", report::readable_name(kernel->name))
                                 : say("{}", "{}", call);
    }
};

/// The bytes of a page that a piece of work touched in one way, less those that later work has taken over.
struct Visit {
    std::shared_ptr<const Work> work;
    AccessKind kind = AccessKind::load;
    const Site* site = nullptr;  ///< the first to touch the page; null for a copy or a set
    PageBits bits{};
};

/// What the running launch has touched in one way.
struct Footprint {
    Footprint(std::uint64_t size, bool concurrent)
        : bytes(size, concurrent), first_sites(make_zeroed<std::atomic<const Site*>>(size / kPageBytes + 1)) {}

    ByteSet bytes;
    ZeroedArray<std::atomic<const Site*>> first_sites;  ///< by page
};

struct History {
    History(const Region& of, bool concurrent)
        : region(of), footprints{{{of.size, concurrent}, {of.size, concurrent}, {of.size, concurrent}}} {}

    const Region& region;
    std::array<Footprint, kKinds.size()> footprints;
    std::unordered_map<std::uint64_t, std::vector<Visit>> pages;
    std::unique_ptr<machine::Lifetime> allocation, release;  ///< of stream-ordered memory
    std::shared_ptr<const Work> last_blamed;                 ///< for using it outside those
};

struct TouchedPage {
    History* history;
    std::uint64_t page;
    AccessKind kind;
};

class BlockFootprints final : public machine::BlockListener {
public:
    BlockFootprints(std::size_t index, std::vector<TouchedPage>& launch_pages)
        : index_(index), launch_pages_(launch_pages) {}
    ~BlockFootprints() override { launch_pages_.insert(launch_pages_.end(), pages_.begin(), pages_.end()); }

    void on_access(const machine::Access& access) override {
        auto* history = static_cast<History*>(access.region->shadows[index_].get());
        const bool is_strong = access.ordering != machine::Ordering::weak;
        // A kernel may well watch a flag that another stream sets.
        if (history == nullptr || (is_strong && access.kind == AccessKind::load)) return;
        const AccessKind kind = is_strong ? AccessKind::atomic : access.kind;
        Footprint& footprint = history->footprints[static_cast<int>(kind)];
        if (footprint.bytes.has_all(access)) return;
        footprint.bytes.add(access);

        const auto touch = [&](std::uint64_t offset) {
            auto& first = footprint.first_sites[offset / kPageBytes];
            const Site* none = nullptr;
            if (first.load(std::memory_order_relaxed) == nullptr &&
                first.compare_exchange_strong(none, access.reader_site)) {
                pages_.push_back({history, offset / kPageBytes, kind});
            }
        };
        const machine::Mask lanes = access.contiguous ? 0x80000001U : access.lanes;
        machine::for_each_lane(lanes, [&](int lane) {
            touch(access.offsets[lane]);
            touch(std::uint64_t{access.offsets[lane]} + access.bytes - 1);
        });
    }

private:
    std::size_t index_;
    std::vector<TouchedPage>& launch_pages_;
    std::vector<TouchedPage> pages_;
};

class StreamRaceCheck final : public machine::Listener {
public:
    StreamRaceCheck(const machine::Settings& settings, report::Sink& sink) : settings_(settings), sink_(sink) {}

    unsigned interests() const override { return kGlobalAccesses; }

    void on_allocate(const Region& region) override {
        // A kernel may free what it allocated while other blocks still list it.
        if (region.kind == Region::Kind::heap) return;
        region.shadows[index] = std::make_shared<History>(region, settings_.threads > 1);
    }

    void on_transfer(const machine::Transfer& transfer) override {
        if (transfer.order == nullptr) return;
        const StreamOrder& order = *transfer.order;
        if (!work_ || work_->kernel != nullptr || work_->stream != order.stream || work_->sequence != order.sequence) {
            begin_work({order.stream, order.sequence, nullptr, transfer.call,
                        transfer.made_at != nullptr ? *transfer.made_at : machine::HostStack{}});
        }
        visit_range(transfer.from, transfer.from_offset, transfer.bytes, AccessKind::load, order);
        visit_range(transfer.to, transfer.to_offset, transfer.bytes, AccessKind::store, order);
    }

    void on_lifetime(const machine::Lifetime& lifetime) override {
        auto& history = *static_cast<History*>(lifetime.region->shadows[index].get());
        if (lifetime.begins) {
            history.allocation = std::make_unique<machine::Lifetime>(lifetime);
            history.release.reset();
            return;
        }
        history.release = std::make_unique<machine::Lifetime>(lifetime);
        std::map<std::pair<std::uint32_t, std::uint64_t>, const Work*> not_waited_for;
        for (const auto& [page, visits] : history.pages) {
            for (const Visit& visit : visits) {
                const Work& work = *visit.work;
                if (!lifetime.order.follows(work.stream, work.sequence))
                    not_waited_for[{work.stream, work.sequence}] = &work;
            }
        }
        for (const auto& [place, work] : not_waited_for)
            host::report_use_outside_lifetime(sink_, work->name(), work->made_at, lifetime);
        history.pages.clear();
    }

    std::unique_ptr<machine::BlockListener> make_block_listener() override {
        return std::make_unique<BlockFootprints>(index, touched_);
    }

    void end_launch(const machine::Launch& launch, const machine::Outcome& /*outcome*/) override {
        begin_work({launch.order.stream, launch.order.sequence, launch.kernel, "", launch.made_at});
        std::ranges::sort(touched_, {}, [](const TouchedPage& touched) {
            return std::tuple(touched.history->region.number, touched.page, touched.kind);
        });
        for (const auto& [history, page, kind] : touched_) {
            Footprint& footprint = history->footprints[static_cast<int>(kind)];
            Visit visit{work_, kind, footprint.first_sites[page].exchange(nullptr)};
            for (std::size_t word = 0; word < visit.bits.size(); ++word) {
                visit.bits[word] = footprint.bytes.take_word(page * visit.bits.size() + word);
            }
            add_visit(*history, page, std::move(visit), launch.order);
        }
        touched_.clear();
    }

private:
    void begin_work(Work work) {
        work_ = std::make_shared<const Work>(std::move(work));
        rivals_.clear();
    }

    void visit_range(const Region* region, std::uint64_t offset, std::uint64_t bytes, AccessKind kind,
                     const StreamOrder& order) {
        auto* history = region != nullptr ? static_cast<History*>(region->shadows[index].get()) : nullptr;
        if (history == nullptr) return;
        for (const std::uint64_t end = offset + bytes; offset < end;) {
            const std::uint64_t count = std::min(kPageBytes - offset % kPageBytes, end - offset);
            Visit visit{work_, kind};
            for_each_word(offset % kPageBytes, count,
                          [&](std::uint64_t word, std::uint64_t bits) { visit.bits[word] = bits; });
            add_visit(*history, offset / kPageBytes, std::move(visit), order);
            offset += count;
        }
    }

    void check_lifetime(History& history, const StreamOrder& order) {
        const auto& allocation = history.allocation;
        const bool is_early = allocation && !order.follows(allocation->order.stream, allocation->order.sequence);
        if ((!is_early && !history.release) || std::exchange(history.last_blamed, work_) == work_) return;
        host::report_use_outside_lifetime(sink_, work_->name(), work_->made_at,
                                          is_early ? *allocation : *history.release);
    }

    void add_visit(History& history, std::uint64_t page, Visit visit, const StreamOrder& order) {
        check_lifetime(history, order);
        std::vector<Visit>& visits = history.pages[page];
        for (Visit& earlier : visits) {
            const bool same_kind = earlier.kind == visit.kind;
            if (earlier.work == visit.work) {
                // The rows of a 2D copy become one visit.
                if (!same_kind) continue;
                for (std::size_t word = 0; word < visit.bits.size(); ++word)
                    visit.bits[word] |= std::exchange(earlier.bits[word], 0);
            } else if (!order.follows(earlier.work->stream, earlier.work->sequence)) {
                if (!same_kind || visit.kind == AccessKind::store) compare(history.region, page, earlier, visit);
            } else if (same_kind || visit.kind == AccessKind::store) {
                // Whatever would race with these bytes of the earlier visit races with this one too.
                for (std::size_t word = 0; word < visit.bits.size(); ++word) earlier.bits[word] &= ~visit.bits[word];
            }
        }
        std::erase_if(visits, [](const Visit& earlier) { return earlier.bits == PageBits{}; });
        if (visits.size() == kMostVisits) visits.erase(visits.begin());
        visits.push_back(std::move(visit));
    }

    void compare(const Region& region, std::uint64_t page, const Visit& earlier, const Visit& later) {
        for (std::size_t word = 0; word < later.bits.size(); ++word) {
            const std::uint64_t both = earlier.bits[word] & later.bits[word];
            if (both == 0) continue;
            if (rivals_.insert(earlier.work).second) {
                report(region, page * kPageBytes + word * 64 + std::countr_zero(both), earlier, later);
            }
            return;
        }
    }

    void report(const Region& region, std::uint64_t offset, const Visit& earlier, const Visit& later) {
        // Which of the two ran first is the scheduler's whim, and must not show.
        const bool swap = std::pair(later.kind, later.work->stream) < std::pair(earlier.kind, earlier.work->stream);
        const std::array parties{swap ? &later : &earlier, swap ? &earlier : &later};
        report::Finding finding{.kind = report::Kind::race, .counts_threads = false};
        finding.message =
            parties[0]->kind == AccessKind::load
                ? say("work on one stream reads {} that another stream writes, with nothing to order them",
                      "一个流读取{}，另一个流写入同一位置，两者之间没有任何同步", memory_name(region))
                : say("two streams write the same {}, with nothing to order them",
                      "两个流写入{}的同一位置，两者之间没有任何同步", memory_name(region));
        const auto is_in_kernel = [](const Visit* visit) {
            return visit->site != nullptr && visit->site->in_reader_code;
        };
        for (const Visit* visit : parties) {
            const Text label = say("{0} {1} {2} of {3}", "{0}{1}{3}的{2}", visit->work->name(), verb(visit->kind),
                                   byte_range(static_cast<std::int64_t>(offset), 1), region_name(region));
            finding.locations.push_back(is_in_kernel(visit) ? at(*visit->site, label)
                                                            : at(visit->work->made_at, label));
        }
        for (const Visit* visit : parties) {
            if (!is_in_kernel(visit)) continue;
            finding.locations.push_back(
                at(visit->work->made_at, say("{} is launched here", "{}在这里启动", visit->work->name())));
        }
        add_allocation(finding, region);
        const auto is_on_default_stream = [](const Visit* visit) {
            const std::string_view call = visit->work->call;
            return call.starts_with("cudaMem") && !call.ends_with("Async");
        };
        if (is_on_default_stream(parties[0]) != is_on_default_stream(parties[1])) {
            const char* call = parties[is_on_default_stream(parties[0]) ? 0 : 1]->work->call;
            finding.notes.push_back(say(
                "{} is work on the default stream, which is not ordered with a non-blocking stream. A set, or a copy "
                "to the device, may even return before it is done.",
                "{} "
                "是默认流上的工作，而默认流和非阻塞流互不等待。设置内存或向设备复制时，调用甚至可能在完成之前就返回。",
                call));
            finding.help = say("use {0}Async, and give it the stream of the other work.",
                               "请改用 {0}Async，并传入另一项工作所在的流。", call);
        } else {
            finding.help = {
                "put both on one stream, or order them with an event: the cudaEventRecord must come after the first is "
                "queued, and the other stream's cudaStreamWaitEvent after that and before the second.",
                "把两项工作放进同一个流；或者用事件排定先后：cudaEventRecord 必须在前一项入队之后，另一个流的 "
                "cudaStreamWaitEvent 必须在它之后、后一项入队之前。"};
        }
        sink_.add(std::move(finding));
    }

    const machine::Settings& settings_;
    report::Sink& sink_;
    std::vector<TouchedPage> touched_;
    std::shared_ptr<const Work> work_;
    std::set<std::shared_ptr<const Work>> rivals_;  ///< those that `work_` has been reported with
};

}  // namespace

std::unique_ptr<machine::Listener> make_stream_race_check(const machine::Settings& settings, report::Sink& sink) {
    return std::make_unique<StreamRaceCheck>(settings, sink);
}

}  // namespace warpsim::checks
