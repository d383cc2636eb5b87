// The check between launches: it keeps each region's shadow, and sees what reaches the host.
#include "checks/listeners/undefined/undefined_check.h"

#include <algorithm>
#include <set>

#include "checks/listeners/undefined/follower.h"
#include "checks/listeners/undefined/unfilled_input.h"
#include "checks/listeners/undefined/unused_arguments.h"
#include "machine/registered.h"
#include "platform/host_pages.h"

namespace warpsim::checks::undefined {
namespace {

using machine::Launch;
using machine::Region;
using machine::Transfer;
using Start = MemoryShadow::Start;

constexpr std::uint64_t kPageBytes = 4096;
constexpr std::uint64_t kWidestHostWrite = 64;
/// A host that writes more often than this is taken to refill the array.
constexpr unsigned kMostSingleHostWrites = 8;

/// Threads that copy an array of structs a word each leave short gaps, the same in every struct.
bool is_in_repeating_gap(const MemoryShadow& shadow, std::uint64_t offset) {
    constexpr std::int64_t kLongestGap = 15, kLargestStruct = 256;
    const auto is_inside = [&](std::int64_t at) { return at >= 0 && at < static_cast<std::int64_t>(shadow.size()); };
    const auto is_undefined = [&](std::int64_t at) { return is_inside(at) && !shadow.has_values_near(at, {0, 1}); };
    auto first = static_cast<std::int64_t>(offset), end = first + 1;
    while (end - first <= kLongestGap && is_undefined(first - 1)) --first;
    while (end - first <= kLongestGap && is_undefined(end)) ++end;
    if (first == 0 || end - first > kLongestGap) return false;
    const auto repeats_at = [&](std::int64_t step) {
        return is_undefined(first + step) && is_undefined(end - 1 + step) && is_inside(first - 1 + step) &&
               !is_undefined(first - 1 + step) && !is_undefined(end + step);
    };
    // Less than half of a struct is padding of one piece.
    for (std::int64_t step = 2 * (end - first) + 2; step <= kLargestStruct; step += 2) {
        if (repeats_at(step) || repeats_at(-step)) return true;
    }
    return false;
}

class UndefinedCheck final : public machine::Listener, public host::HostObserver {
public:
    UndefinedCheck(machine::Machine& machine, std::shared_ptr<Catalog> catalog, host::HostAccesses& host_accesses,
                   report::Sink& sink)
        : machine_(machine),
          catalog_(std::move(catalog)),
          host_accesses_(host_accesses),
          sink_(sink),
          shared_{.catalog = *catalog_} {}

    unsigned interests() const override { return kGlobalAccesses | kSharedAccesses | kLocalAccesses; }

    /// Variables start out with values, and the host's writes to pinned memory cannot be seen.
    void on_allocate(const Region& region) override {
        const bool concurrent = machine_.settings.threads > 1;
        const bool is_fresh = region.kind == Region::Kind::device || region.kind == Region::Kind::heap;
        if (region.kind == Region::Kind::managed) {
            region.shadows[index] = std::make_shared<RegionState>(region, concurrent);
            const std::scoped_lock lock(mutex_);
            untouched_managed_.insert(&region);
        } else {
            region.shadows[index] =
                std::make_shared<RegionState>(region.size, is_fresh ? Start::unwritten : Start::written, concurrent);
        }
    }

    void on_free(const Region& region) override {
        const std::scoped_lock lock(mutex_);
        untouched_managed_.erase(&region);
    }

    void on_transfer(const Transfer& transfer) override {
        RegionState *from = state_of(transfer.from, index), *to = state_of(transfer.to, index);
        const bool reaches_host = transfer.to == nullptr || transfer.to->kind == Region::Kind::pinned;
        bool awaits_host = false;
        if (from != nullptr && reaches_host) {
            awaits_host = look_at_arrival(from->shadow, transfer.from_offset, transfer.bytes, transfer.call,
                                          *transfer.made_at, to != nullptr && !hides_host_accesses(*transfer.to))
                              .is_in_doubt;
            // Fetching memory that nothing wrote is no fault by itself.
            if (from->ignored_by && from->first_written == RegionState::kNever) {
                sink_.add(explain_unused_argument(*transfer.from, *std::exchange(from->ignored_by, nullptr),
                                                  *transfer.made_at));
            }
        }
        if (to == nullptr) return;
        to->first_written = 0;
        if (from == nullptr || (reaches_host && !awaits_host))
            return to->shadow.fill(transfer.to_offset, transfer.bytes);
        to->shadow.copy(transfer.to_offset, from->shadow, transfer.from_offset, transfer.bytes);
        if (awaits_host) to->shadow.count_as_written();
        if (transfer.to->is_host_visible()) watch_marks(*transfer.to, transfer.to_offset, transfer.bytes);
    }

    bool on_host_access(const host::HostAccess& access) override {
        RegionState& state = *state_of(&access.region, index);
        MemoryShadow& shadow = state.shadow;
        if (!access.is_write)
            return look_at_arrival(shadow, access.offset, access.bytes, nullptr, access.made_at, false).is_error;
        if (access.is_followed && ++state.host_writes <= kMostSingleHostWrites) {
            shadow.forget_marks(access.offset, std::min(kWidestHostWrite, shadow.size() - access.offset));
            return false;
        }
        state.host_writes = 0;
        shadow.forget_marks(0, shadow.size());
        return true;
    }

    void begin_launch(const Launch& launch, std::span<const Region* const> shared) override {
        shared_.listener_index = index;
        shared_.shared_variables.assign(shared.begin(), shared.end());
        shared_.launch = std::make_shared<Launch>(Launch{.kernel = launch.kernel,
                                                         .grid = launch.grid,
                                                         .block = launch.block,
                                                         .number = launch.number,
                                                         .made_at = launch.made_at});
        shared_.has_done_harm = false;
        note_managed_memory_that_the_host_filled();
        for (const machine::Address pointer : unused_arguments_.pointers(launch)) {
            const Region* region =
                machine_.memory().is_device_address(pointer) ? machine_.memory().find(pointer) : nullptr;
            if (region == nullptr || region->freed) continue;
            state_of(region, index)->ignored_by = shared_.launch;
        }
    }

    std::unique_ptr<machine::BlockListener> make_block_listener() override {
        return std::make_unique<Follower>(shared_);
    }

    void end_launch(const Launch& launch, const machine::Outcome& outcome) override {
        const auto sightings = shared_.sightings.take();
        // A line that was not printed is a result too.
        const bool may_be_timed = !sightings.empty() && !shared_.has_done_harm && !launch.kernel->prints &&
                                  outcome.ending == machine::Ending::finished;
        const bool is_in_doubt = may_be_timed && spoil_results(launch, sightings.begin()->second.example.taint);
        for (const auto& [fault, entry] : sightings) {
            report::Finding finding = explain(shared_.origins, launch, entry.example, entry.threads);
            const Origin& origin = shared_.origins[entry.example.taint.origin];
            const std::scoped_lock lock(mutex_);
            if (is_in_doubt) {
                steering_in_doubt_.try_emplace(fault, finding);
                sink_.add(as_unused_so_far(std::move(finding)));
            } else if (is_first_for_its_array(origin)) {
                reported_.insert(fault);
                sink_.add(std::move(finding));
            }
        }
        std::ranges::sort(shared_.pitched, {}, &Region::number);
        for (const Region* region : std::exchange(shared_.pitched, {})) {
            if (auto finding = state_of(region, index)->pitched.judge(*region, launch)) sink_.add(std::move(*finding));
        }
        for (const Region* region : std::exchange(shared_.host_visible, {})) {
            state_of(region, index)->is_listed = false;
            watch_marks(*region, 0, region->size);
        }
    }

private:
    struct Verdict {
        bool is_error = false;     ///< or a NaN
        bool is_in_doubt = false;  ///< until the host reads it
    };

    /// The host's writes cannot be seen, but what they leave can.
    void note_managed_memory_that_the_host_filled() {
        const std::scoped_lock lock(mutex_);
        std::erase_if(untouched_managed_, [&](const Region* region) {
            RegionState& state = *state_of(region, index);
            if (state.first_written == RegionState::kNever && !state.shadow.looks_untouched()) state.first_written = 0;
            return state.first_written != RegionState::kNever;
        });
    }

    static bool hides_host_accesses(const Region& region) {
        return machine::is_registered(region) || (region.is_host_visible() && !platform::can_close_pages());
    }

    /// Garbage has steered the launch, so all that it may write is undefined. False if that cannot be followed.
    bool spoil_results(const Launch& launch, Taint taint) {
        const std::vector<const Region*> regions = regions_at_stake(machine_, shared_, launch);
        if (std::ranges::any_of(regions, [](const Region* region) { return hides_host_accesses(*region); }))
            return false;
        taint.grade = Grade::computed;
        for (const Region* region : regions) {
            state_of(region, index)->shadow.mark_all(taint);
            if (region->is_host_visible()) watch_marks(*region, 0, region->size);
        }
        return true;
    }

    /// A shared or local array that was never set is one mistake, however many lines read it.
    bool is_first_for_its_array(const Origin& origin) {
        if (!origin.is_on_chip_memory()) return true;
        const Fault fault = fault_of(origin);
        return first_faults_.try_emplace({origin.launch->kernel, origin.array}, fault).first->second == fault;
    }

    void watch_marks(const Region& region, std::uint64_t offset, std::uint64_t bytes) {
        MemoryShadow& shadow = state_of(&region, index)->shadow;
        // The host could overwrite them unseen, and a false alarm is worse than a missed fault.
        if (!platform::can_close_pages()) return shadow.forget_marks(offset, bytes);
        const std::uint64_t end = offset + bytes;
        for (std::uint64_t first = shadow.next_marked(offset, end); first < end;) {
            std::uint64_t last = first, next = 0;
            while ((next = shadow.next_marked(machine::align_up(last + 1, kPageBytes), end)) <
                   std::min(end, last + 2 * kPageBytes))
                last = next;
            host_accesses_.watch(region, first, std::min(machine::align_up(last + 1, kPageBytes), end) - first, *this);
            first = next;
        }
    }

    bool is_harmless(const MemoryShadow& shadow, std::uint64_t offset, Taint taint) const {
        if (taint.grade != Grade::copied) return taint.grade == Grade::padding || taint.grade == Grade::infinity;
        const Origin& origin = shared_.origins[taint.origin];
        const std::uint32_t width = std::max(origin.stored_bytes, 1U);
        const Neighbours reach{origin.stored_with.before, origin.stored_with.after + width};
        const bool is_from_global = origin.cause == Cause::unwritten_memory && !origin.is_on_chip_memory();
        return shadow.has_values_near(offset / width * width, reach) ||
               (is_from_global && is_in_repeating_gap(shadow, offset));
    }

    /// Reports the marked values among these bytes, each origin once. With `will_see_reads` they go to pinned memory,
    /// where a program that is only timed leaves them unread.
    Verdict look_at_arrival(const MemoryShadow& shadow, std::uint64_t start, std::uint64_t bytes, const char* call,
                            const machine::HostStack& at, bool will_see_reads) {
        const std::uint64_t end = start + bytes;
        Verdict verdict;
        std::uint32_t latest = 0;
        for (std::uint64_t offset = shadow.next_marked(start, end); offset < end;
             offset = shadow.next_marked(offset / kWord * kWord + kWord, end)) {
            const Taint taint = shadow.mark_at(offset, 1).taint;
            if (taint.origin == latest || taint.origin == 0 || is_harmless(shadow, offset, taint)) continue;
            latest = taint.origin;
            const bool is_in_doubt = will_see_reads && shared_.origins[taint.origin].is_unfilled_input();
            (is_in_doubt ? verdict.is_in_doubt : verdict.is_error) = true;
            const bool is_tail = call != nullptr && offset > start && shadow.mark_at(end - 1, 1);
            report_arrival({taint, offset, call, at, is_tail}, is_in_doubt);
        }
        return verdict;
    }

    void report_arrival(const Arrival& arrival, bool is_in_doubt) {
        const Origin& origin = shared_.origins[arrival.taint.origin];
        const Fault fault = fault_of(origin);
        const std::scoped_lock lock(mutex_);
        if (reported_.contains(fault) || !is_first_for_its_array(origin)) return;
        const auto steering = steering_in_doubt_.find(fault);
        const bool has_steered = steering != steering_in_doubt_.end();
        if (!is_in_doubt) {
            reported_.insert(fault);
            sink_.add(has_steered ? with_arrival(steering->second, arrival) : explain(shared_.origins, arrival));
        } else if (!has_steered && copied_in_doubt_.insert(fault).second) {
            sink_.add(as_unused_so_far(explain(shared_.origins, arrival)));
        }
    }

    machine::Machine& machine_;
    std::shared_ptr<Catalog> catalog_;
    host::HostAccesses& host_accesses_;
    report::Sink& sink_;
    Shared shared_;
    UnusedArguments unused_arguments_;
    std::mutex mutex_;
    std::set<const Region*> untouched_managed_;
    std::set<Fault> reported_, copied_in_doubt_;
    std::map<Fault, report::Finding> steering_in_doubt_;  ///< as the errors that they may yet become
    std::map<std::pair<const machine::Kernel*, decltype(Origin::array)>, Fault> first_faults_;
};

}  // namespace
}  // namespace warpsim::checks::undefined

namespace warpsim::checks {

std::unique_ptr<machine::Listener> make_undefined_check(machine::Machine& machine, std::shared_ptr<Catalog> catalog,
                                                        host::HostAccesses& host_accesses, report::Sink& sink) {
    return std::make_unique<undefined::UndefinedCheck>(machine, std::move(catalog), host_accesses, sink);
}

}  // namespace warpsim::checks
