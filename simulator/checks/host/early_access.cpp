#include "checks/host/early_access.h"

#include <bit>
#include <utility>

#include "checks/common/pointer_search.h"
#include "checks/common/wording.h"
#include "machine/registered.h"
#include "platform/host_stack.h"
#include "report/names.h"

namespace warpsim::checks::host {

using machine::Address;
using machine::Region;
using platform::allow_host;
using platform::HostUse;
using platform::kPageSize;

namespace {

// A fault costs microseconds, so a host that works on a closed buffer is followed less and less closely: first access
// by access, then page by page, then not at all until more work is queued.
constexpr unsigned kSteppedFaults = 64;
constexpr unsigned kPageFaults = 256;
constexpr std::uint64_t kFaultsInAll = 50'000;
constexpr std::size_t kMaxClaims = 256;
// The same for an observer: accesses to one buffer, to all, and then first touches of pages.
constexpr unsigned kObservedSteps = 10'000;
constexpr std::uint64_t kObservedStepsInAll = 30'000, kObservedFaultsInAll = 130'000;
constexpr std::uint64_t kCostlyToClose = 1 << 20;
/// One instruction that reads one address this often in a row is waiting for it to change.
constexpr unsigned kPollingReads = 3;
// How far the search for pointers goes.
constexpr std::size_t kScannedRegions = 64;

thread_local const EarlyAccess::HostFunction* host_function = nullptr;

/// Whether this thread's accesses come for certain before the work, or after it.
bool is_ordered_with(const machine::StreamOrder& work) {
    if (host_function == nullptr) return false;
    const machine::StreamOrder& own = host_function->order;
    return work.follows(own.stream, own.sequence) || own.follows(work.stream, work.sequence);
}

Address page_below(Address address) { return address / kPageSize * kPageSize; }
Address page_above(Address address) { return page_below(address + kPageSize - 1); }

bool is_polling(Address address, bool is_write, std::uintptr_t instruction) {
    thread_local Address last_address = 0;
    thread_local std::uintptr_t last_instruction = 0;
    thread_local unsigned repeats = 0;
    repeats = !is_write && address == last_address && instruction == last_instruction ? repeats + 1 : 1;
    last_address = address;
    last_instruction = instruction;
    return repeats % kPollingReads == 0;
}

report::Finding describe(const EarlyAccess::Claim& claim, const EarlyAccess::Touch& touch, const Region& region,
                         bool work_writes) {
    const report::Text reads{"reads", "读取"}, writes{"writes", "写入"};
    const report::Text& host_verb = touch.is_write ? writes : reads;
    const report::Text& work_verb = work_writes ? writes : reads;
    const report::Text memory = region.kind == Region::Kind::managed ? report::Text{"managed memory", "托管内存"}
                                                                     : report::Text{"pinned memory", "锁页内存"};
    const report::Text work = claim.kernel.empty() ? say("{}", "{}", claim.call)
                                                   : say("kernel {}", "核函数 {}", report::readable_name(claim.kernel));
    const Address offset = touch.begin - region.base;
    const report::Text host_label =
        say("the host {} byte {} of {}", "主机{0}第 {1} 字节（共 {2} 字节）", host_verb, offset, region.size);
    // To wait for such a kernel before setting its flag would hang.
    if (const machine::Site* wait = work_writes ? nullptr : claim.footprint.wait_for(touch.begin)) {
        return {
            .kind = report::Kind::missing_sync,
            .message = say("the host sets a flag that {} waits for, but the kernel reads it as a plain variable",
                           "主机设置的是{} 正在等待的标志位，可核函数把它当作普通变量来读", work),
            .locations = {at(touch.made_at, host_label),
                          at(*wait, {"may read the flag only once, and then wait for ever",
                                     "可能只读一次标志位，然后永远等下去"}),
                          at(claim.made_at, {"launched here", "在这里启动"})},
            .help =
                {"use the flag through a volatile pointer, or as a cuda::atomic, both in the kernel and on the host.",
                 "在核函数里和主机上，都通过 volatile 指针或 cuda::atomic 来使用这个标志位。"},
            .counts_threads = false};
    }
    if (!touch.queued_at.empty()) {
        return {.kind = report::Kind::missing_sync,
                .message = say("a host function {0} {1} that {2} {3}, and nothing orders the two",
                               "主机函数{0}的这块{1}，{2} 也要{3}，而两者之间没有先后顺序", host_verb, memory, work,
                               work_verb),
                .locations = {at(touch.made_at, host_label),
                              at(claim.made_at, {"may run at the same time", "可能同时执行"}),
                              at(touch.queued_at, {"the host function is queued here", "主机函数在这里排入队列"})},
                .help = {"put the two in one stream, or order them with cudaStreamWaitEvent() or an edge of the graph.",
                         "把两者放进同一个流，或者用 cudaStreamWaitEvent() 或图中的依赖边规定先后。"},
                .counts_threads = false};
    }
    return {.kind = report::Kind::missing_sync,
            .message = say("the host {0} {1} without waiting for {2}, which {3} it",
                           "{2} 还要{3}这块{1}，主机却没有等它完成就去{0}", host_verb, memory, work, work_verb),
            .locations = {at(touch.made_at, host_label),
                          at(claim.made_at, {"only queues the work, and returns", "只是把任务排进队列，随即返回"})},
            .help = {"call cudaDeviceSynchronize(), or cudaStreamSynchronize() on that stream, before line {0}.",
                     "在第 {0} 行之前调用 cudaDeviceSynchronize()，或对那个流调用 cudaStreamSynchronize()。"},
            .counts_threads = false};
}

}  // namespace

EarlyAccess::HostFunction::HostFunction(const machine::StreamOrder& place, const machine::HostStack& call)
    : order(place), queued_at(call) {
    host_function = this;
}

EarlyAccess::HostFunction::~HostFunction() { host_function = nullptr; }

void EarlyAccess::add_buffer(const Region& region) {
    const std::lock_guard lock(mutex_);
    const bool is_registered = machine::is_registered(region);
    const Address end = region.base + region.size;
    const Buffer buffer{&region, page_above(region.base), is_registered ? page_below(end) : page_above(end),
                        is_registered};
    if (buffer.first_page >= buffer.end_page) return;
    buffers_[buffer.first_page] = std::make_shared<Buffer>(buffer);
    if (region.made_at.empty()) variables_.push_back(&region);
    watched_ = buffers_.size();
}

void EarlyAccess::remove_buffer(const Region& region) {
    const std::lock_guard lock(mutex_);
    const auto entry = buffers_.find(page_above(region.base));
    if (entry == buffers_.end() || entry->second->region != &region) return;
    stop_observing(*entry->second);
    open(*entry->second);
    buffers_.erase(entry);
    watched_ = buffers_.size();
}

std::shared_ptr<EarlyAccess::Buffer> EarlyAccess::find(Address address) const {
    // Registered memory may begin a little before its first whole page.
    auto entry = buffers_.upper_bound(address);
    if (entry != buffers_.end() && entry->second->region->base <= address) return entry->second;
    if (entry == buffers_.begin()) return nullptr;
    return address < (--entry)->second->end_page ? entry->second : nullptr;
}

bool EarlyAccess::close(Buffer& buffer, Address begin, Address end, HostUse protection) {
    // The pages that the host goes on using must be faulted in again, so this is done ever more rarely.
    if (!buffer.is_registered && end - begin >= kCostlyToClose) {
        const std::uint64_t count = ++buffer.closings;
        if (count >= 8 && std::has_single_bit(count) && std::countr_zero(count) % 3 == 0) {
            platform::make_cheap_to_close(buffer.first_page, buffer.end_page);
        }
    }
    return allow_host(protection, begin, end);
}

void EarlyAccess::open(Buffer& buffer) {
    if (!buffer.protection) return;
    buffer.protection.reset();
    allow_host(HostUse::anything, buffer.first_page, buffer.end_page);
    if (buffer.observer != nullptr) allow_host(HostUse::nothing, buffer.observed_begin, buffer.observed_end);
}

void EarlyAccess::watch(const Region& region, std::uint64_t offset, std::uint64_t bytes, HostObserver& observer) {
    const std::lock_guard lock(mutex_);
    const auto buffer = find(region.base + offset);
    if (!buffer || buffer->is_registered || bytes == 0 || observed_faults_ >= kObservedFaultsInAll) return;
    const Address begin = page_below(region.base + offset);
    const Address end = std::min(page_above(region.base + offset + bytes), buffer->end_page);
    if (std::exchange(buffer->observer, &observer) == nullptr) {
        buffer->observed.assign((buffer->end_page - buffer->first_page) / kPageSize, false);
        buffer->observed_begin = buffer->observed_end = begin;
    }
    bool is_news = false;
    for (Address page = begin; page < end; page += kPageSize) {
        is_news |= !buffer->is_observed(page);
        buffer->observed[(page - buffer->first_page) / kPageSize] = true;
    }
    if (!is_news) return;
    has_observed_ = true;
    buffer->observed_begin = std::min(buffer->observed_begin, begin);
    buffer->observed_end = std::max(buffer->observed_end, end);
    // While work has a claim, open() will see to it.
    if (!buffer->protection) allow_host(HostUse::nothing, buffer->observed_begin, buffer->observed_end);
}

void EarlyAccess::stop_observing(Buffer& buffer) {
    if (std::exchange(buffer.observer, nullptr) == nullptr || buffer.protection) return;
    allow_host(HostUse::anything, buffer.first_page, buffer.end_page);
}

void EarlyAccess::tell_observer(Address address, std::uint64_t bytes, bool is_write) {
    if (!has_observed_) return;
    std::unique_lock lock(mutex_);
    const auto buffer = find(address);
    if (!buffer || buffer->observer == nullptr || (bytes == 1 && !buffer->is_observed(address))) return;
    const auto has_yet_to_use_it = [&](const auto& claim) {
        return !claim->finished && !is_ordered_with(claim->order) && std::ranges::count(claim->buffers, buffer) != 0;
    };
    if (std::ranges::any_of(claims_, has_yet_to_use_it)) return;
    HostObserver& observer = *buffer->observer;
    const bool is_followed = bytes == 1 && !buffer->protection && buffer->observed_steps < kObservedSteps / 2 &&
                             observed_faults_ < kObservedStepsInAll / 2;
    lock.unlock();
    const Region* region = memory_.find_part(address);
    if (region == nullptr || region->freed) return;
    const std::uint64_t offset = address - region->base;
    if (!observer.on_host_access({*region, offset, std::min(bytes, region->size - offset), is_write, is_followed,
                                  platform::capture_host_stack()}))
        return;
    lock.lock();
    stop_observing(*buffer);
}

EarlyAccess::Resume EarlyAccess::on_observed_fault(Buffer& buffer, Address address) {
    const Address page = page_below(address);
    if (!allow_host(HostUse::anything, page, page + kPageSize)) {
        // Too many mappings. Opening the whole buffer makes them one again.
        buffer.observer = nullptr;
        allow_host(HostUse::anything, buffer.first_page, buffer.end_page);
    } else if (buffer.observer != nullptr && ++observed_faults_ >= kObservedFaultsInAll) {
        stop_observing(buffer);
    } else if (buffer.is_observed(address)) {
        if (++buffer.observed_steps <= kObservedSteps && observed_faults_ <= kObservedStepsInAll)
            return Resume::one_step;
        buffer.observed[(page - buffer.first_page) / kPageSize] = false;
    }
    return Resume::go_on;
}

std::vector<EarlyAccess::Extent> EarlyAccess::reachable(std::span<const std::byte> arguments) {
    const std::lock_guard lock(mutex_);
    if (buffers_.empty()) return {};
    const Address lowest = buffers_.begin()->second->region->base, highest = buffers_.rbegin()->second->end_page;
    std::vector<const Region*> regions = variables_;
    const auto is_candidate = [&](Address word) {
        return (lowest <= word && word < highest) || memory_.is_device_address(word);
    };
    const auto take = [&](const Region* region) {
        if (std::ranges::find(regions, region) == regions.end()) regions.push_back(region);
    };
    for_each_target(memory_, arguments, is_candidate, take);
    for (std::size_t i = 0; i < regions.size() && regions.size() < kScannedRegions; ++i) {
        for_each_target(memory_, searched_bytes(*regions[i]), is_candidate, take);
    }
    std::vector<Extent> extents;
    extents.reserve(regions.size());
    for (const Region* region : regions) extents.push_back({region->base, region->base + region->size});
    return extents;
}

bool EarlyAccess::add(const std::shared_ptr<Claim>& claim, std::span<const Extent> extents) {
    const std::lock_guard lock(mutex_);
    for (const Extent& extent : extents) {
        const auto buffer = find(extent.begin);
        if (!buffer || (buffer->is_registered && device_busy_)) continue;
        const bool hides = extent.may_write || buffer->protection == HostUse::nothing || buffer->observer != nullptr;
        const HostUse protection = hides ? HostUse::nothing : HostUse::reading;
        const Address begin = std::max(page_below(extent.begin), buffer->first_page);
        const Address end = std::min(page_above(extent.end), buffer->end_page);
        if (begin >= end || !close(*buffer, begin, end, protection)) continue;
        buffer->protection = protection;
        buffer->faults = 0;
        ++buffer->claims;
        claim->buffers.push_back(buffer);
    }
    if (claim->buffers.empty()) return false;
    claims_.push_back(claim);
    claimed_ = claims_.size();
    if (claims_.size() > kMaxClaims) drop_if([oldest = claims_.front().get()](const Claim& c) { return &c == oldest; });
    return true;
}

void EarlyAccess::set_device_busy(bool busy) {
    const std::lock_guard lock(mutex_);
    device_busy_ = busy;
    if (!busy) return;
    for (const auto& claim : claims_) {
        for (const auto& buffer : claim->buffers) {
            if (buffer->is_registered) open(*buffer);
        }
    }
}

bool EarlyAccess::is_touched(const Claim& claim) {
    const std::lock_guard lock(mutex_);
    return !claim.touches.empty();
}

void EarlyAccess::finish(Claim& claim) {
    const std::lock_guard lock(mutex_);
    claim.finished = true;
    if (claim.footprint.talks_to_host) {
        // Its signal may tell the host that it, and all before it, is done.
        drop_if([&](const Claim& other) {
            return &other == &claim || claim.order.follows(other.order.stream, other.order.sequence);
        });
    } else {
        for (const auto& touch : claim.touches) judge(claim, *touch);
    }
    claim.touches.clear();
}

void EarlyAccess::retire(const std::function<bool(const machine::StreamOrder&)>& is_over) {
    if (claimed_ == 0) return;
    const std::lock_guard lock(mutex_);
    drop_if([&](const Claim& claim) { return is_over(claim.order); });
}

void EarlyAccess::drop_if(const std::function<bool(const Claim&)>& should_drop) {
    std::erase_if(claims_, [&](const std::shared_ptr<Claim>& claim) {
        if (!should_drop(*claim)) return false;
        for (const auto& buffer : claim->buffers) {
            if (--buffer->claims == 0) open(*buffer);
        }
        return true;
    });
    claimed_ = claims_.size();
}

bool EarlyAccess::has_unjudged_touches() {
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(claims_, [](const auto& claim) { return !claim->touches.empty(); });
}

void EarlyAccess::judge(Claim& claim, Touch& touch) {
    if (touch.settled) return;
    Footprint& used = claim.footprint;
    // A kernel may wait with atomics for a flag that the host writes, so only a host read clashes with those.
    const bool work_writes = used.writes.overlaps(touch.begin, touch.end) ||
                             (!touch.is_write && used.atomics.overlaps(touch.begin, touch.end));
    if (!work_writes && !(touch.is_write && used.reads.overlaps(touch.begin, touch.end))) return;
    const auto buffer = find(touch.begin);
    if (!buffer) return;
    sink_.add(describe(claim, touch, *buffer->region, work_writes));
    // One finding a line: how many of a loop's accesses were noted would mean nothing to the reader.
    touch.settled = true;
    for (const auto& other : claim.touches) other->settled |= other->made_at == touch.made_at;
    buffer->faults = kPageFaults;
}

bool EarlyAccess::note(const std::shared_ptr<Buffer>& buffer, Address begin, Address end, bool is_write) {
    std::shared_ptr<Touch> shared;
    for (const auto& claim : claims_) {
        if (std::ranges::find(claim->buffers, buffer) == claim->buffers.end() || is_ordered_with(claim->order))
            continue;
        if (!shared) {
            shared = std::make_shared<Touch>(Touch{begin, end, is_write, platform::capture_host_stack()});
            if (host_function != nullptr) shared->queued_at = host_function->queued_at;
        }
        if (claim->finished) {
            judge(*claim, *shared);
        } else {
            claim->touches.push_back(shared);
        }
    }
    return shared != nullptr;
}

EarlyAccess::Resume EarlyAccess::on_fault(Address address, bool is_write, std::uintptr_t instruction) {
    tell_observer(address, 1, is_write);
    const std::lock_guard lock(mutex_);
    const auto buffer = find(address);
    if (!buffer || address < buffer->first_page) return Resume::not_ours;
    if (!buffer->protection) return on_observed_fault(*buffer, address);
    if (host_function == nullptr && is_polling(address, is_write, instruction)) {
        // Whatever the host does once its wait is over may rightly rely on any work so far.
        for (const auto& claim : claims_) claim->touches.clear();
        drop_if([](const Claim&) { return true; });
        return Resume::polling;
    }
    const bool may_clash = note(buffer, address, address + 1, is_write);
    const Address page = page_below(address);
    const bool keeps_watching = may_clash && ++buffer->faults < kPageFaults && ++total_faults_ < kFaultsInAll;
    if (keeps_watching && allow_host(HostUse::anything, page, page + kPageSize)) {
        return buffer->faults <= kSteppedFaults ? Resume::one_step : Resume::go_on;
    }
    open(*buffer);
    return Resume::go_on;
}

void EarlyAccess::close_again(Address address) {
    const std::lock_guard lock(mutex_);
    const auto buffer = find(address);
    if (!buffer || (!buffer->protection && !buffer->is_observed(address))) return;
    allow_host(buffer->protection.value_or(HostUse::nothing), page_below(address), page_below(address) + kPageSize);
}

void EarlyAccess::before_system_call(const void* data, std::size_t bytes, bool is_write) {
    const auto begin = reinterpret_cast<Address>(data);
    tell_observer(begin, bytes, is_write);
    const std::lock_guard lock(mutex_);
    const auto buffer = find(begin);
    if (!buffer || bytes == 0) return;
    // A read() may well fill less than it was offered.
    const Address end = is_write ? begin + 1 : begin + bytes;
    note(buffer, begin, end, is_write);
    stop_observing(*buffer);
    open(*buffer);
}

}  // namespace warpsim::checks::host
