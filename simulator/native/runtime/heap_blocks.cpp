#include "native/runtime/heap_blocks.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <mutex>
#include <span>
#include <string_view>

#include "machine/basics.h"
#include "native/runtime/own_code.h"
#include "platform/host_pages.h"
#include "platform/host_stack.h"
#include "runtime/cuda_api.h"

namespace warpsim::native {
namespace {

using machine::Address;
using platform::HostObject;
using Block = std::shared_ptr<HostObject>;

// A program may have millions of small blocks, and seldom copies from one. So those are noted only up to a number, and
// only the first get the stack of their call, which takes microseconds.
constexpr std::size_t kSmallBytes = 2048;
constexpr std::size_t kMostSmallBlocks = 1 << 15;
constexpr std::uint64_t kSmallStacks = 1 << 13, kLargeStacks = 1 << 17;
// Freed blocks are held back, so that their addresses still mean them.
constexpr std::size_t kMostHeldBlocks = 256, kMostHeldBytes = 8 << 20;
// After that, a large block gives up its pages and keeps only its addresses.
constexpr std::size_t kLargeBytes = 128 << 10;
constexpr std::size_t kMostHollowBlocks = 64, kMostHollowBytes = std::size_t{4} << 30;
// Fresh pages cost time where the allocator would have used a block's again, which it does up to a size. So does the
// copy of a block that realloc might have grown in place. Each is done for only so many bytes in all.
constexpr std::size_t kSmallestNeverReused = 32 << 20;
constexpr std::size_t kBytesToHollow = 64 << 20, kBytesToMove = 64 << 20;

/// The allocator that the program would have had.
struct Allocator {
    decltype(&::malloc) malloc = nullptr;
    decltype(&::calloc) calloc = nullptr;
    decltype(&::realloc) realloc = nullptr;
    decltype(&::memalign) memalign = nullptr;
    decltype(&::aligned_alloc) aligned_alloc = nullptr;
    decltype(&::posix_memalign) posix_memalign = nullptr;
    decltype(&::free) free = nullptr;
};

/// The first call comes before there is a second thread. An older dlsym calls calloc, and does without if it fails.
const Allocator& next() {
    static constinit Allocator allocator{.calloc = [](size_t, size_t) noexcept -> void* { return nullptr; }};
    static constinit bool is_looked_up = false;
    if (is_looked_up) return allocator;
    is_looked_up = true;
    const auto look_up = []<typename F>(F& function, const char* name) {
        function = reinterpret_cast<F>(dlsym(RTLD_NEXT, name));
    };
    look_up(allocator.free, "free");
    look_up(allocator.malloc, "malloc");
    look_up(allocator.calloc, "calloc");
    look_up(allocator.realloc, "realloc");
    look_up(allocator.memalign, "memalign");
    look_up(allocator.aligned_alloc, "aligned_alloc");
    look_up(allocator.posix_memalign, "posix_memalign");
    return allocator;
}

std::size_t size_of(const HostObject& block) { return block.end - block.begin; }

std::span<std::byte> whole_pages_of(const HostObject& block) {
    using platform::kPageSize;
    const Address begin = machine::align_up(block.begin, kPageSize), end = block.end / kPageSize * kPageSize;
    return {reinterpret_cast<std::byte*>(begin), end - begin};
}

bool are_addresses_limited() {
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

/// Takes `bytes` out of `allowance`, if it has so many.
bool spend(std::size_t& allowance, std::size_t bytes) {
    if (bytes > allowance) return false;
    allowance -= bytes;
    return true;
}

/// Freed blocks that the allocator has not been given back, oldest first.
struct HeldBlocks {
    std::deque<Block> blocks;
    std::size_t bytes = 0;

    void add(const Block& block) {
        blocks.push_back(block);
        bytes += size_of(*block);
    }

    bool remove(const Block& block) {
        const auto place = std::ranges::find(blocks, block);
        if (place == blocks.end()) return false;
        bytes -= size_of(*block);
        blocks.erase(place);
        return true;
    }

    /// Takes out the oldest block if either limit is passed.
    Block take_excess(std::size_t most_blocks, std::size_t most_bytes) {
        if (blocks.size() <= most_blocks && bytes <= most_bytes) return nullptr;
        Block oldest = blocks.front();
        remove(oldest);
        return oldest;
    }
};

class Heap {
public:
    std::mutex mutex;

    void add(void* start, std::size_t size, const void* caller) {
        const auto begin = reinterpret_cast<Address>(start);
        machine::HostStack made_at = stack_for(size);
        const std::lock_guard lock(mutex);
        // The simulator's own calls of free pass unseen, also for what the C library has allocated on its behalf.
        auto stale = blocks_.lower_bound(begin);
        if (stale != blocks_.begin() && std::prev(stale)->second->end > begin) --stale;
        while (stale != blocks_.end() && stale->first <= begin + size) stale = blocks_.erase(stale);
        if (size < kSmallBytes && blocks_.size() >= kMostSmallBlocks) return;
        const auto block = std::make_shared<HostObject>();
        block->begin = begin;
        block->end = begin + size;
        block->made_at = std::move(made_at);
        block->allocator_caller = caller;
        blocks_.emplace_hint(stale, begin, block);
    }

    void free(void* start) {
        const Block block = take(start);
        block ? hold(block) : next().free(start);
    }

    void* reallocate(void* start, std::size_t size, const void* caller) {
        const Block block = take(start);
        // The allocator's own realloc would not let the old block be held back.
        if (void* const moved = block && may_move(*block, size) ? next().malloc(size) : nullptr) {
            std::memcpy(moved, start, std::min(size, malloc_usable_size(start)));
            block->was_reallocated = true;
            hold(block);
            add(moved, size, caller);
            return moved;
        }
        void* const result = next().realloc(start, size);
        const bool has_failed = result == nullptr && size != 0;
        if (block && (has_failed || result == start)) {
            const std::lock_guard lock(mutex);
            if (!has_failed) block->end = block->begin + size;
            blocks_.emplace(block->begin, block);
            return result;
        }
        if (block) mark_freed(*block);
        if (result != nullptr) add(result, size, caller);
        return result;
    }

    Block find(Address address) {
        const std::lock_guard lock(mutex);
        const auto after = blocks_.upper_bound(address);
        if (after == blocks_.begin()) return nullptr;
        const Block& block = std::prev(after)->second;
        return address <= block->end ? block : nullptr;
    }

    std::size_t count_like(const HostObject& model) {
        const std::lock_guard lock(mutex);
        return std::ranges::count_if(blocks_, [&](const auto& entry) {
            const HostObject& block = *entry.second;
            return !block.is_gone && size_of(block) == size_of(model) && block.made_at == model.made_at;
        });
    }

private:
    machine::HostStack stack_for(std::size_t size) {
        const bool is_due = size < kSmallBytes ? small_stacks_++ < kSmallStacks : large_stacks_++ < kLargeStacks;
        return is_due ? platform::capture_host_stack() : machine::HostStack{};
    }

    void mark_freed(HostObject& block) {
        block.freed_at = stack_for(size_of(block));
        block.is_gone = true;
    }

    /// Null for a block that was freed before. That is now freed in earnest, so that the allocator sees the mistake.
    Block take(void* start) {
        const std::lock_guard lock(mutex);
        auto entry = blocks_.extract(reinterpret_cast<Address>(start));
        if (entry.empty()) return nullptr;
        if (!entry.mapped()->is_gone) return std::move(entry.mapped());
        if (hollow_.remove(entry.mapped())) {
            let_go_hollow(*entry.mapped());
        } else if (held_.remove(entry.mapped())) {
            let_go(*entry.mapped());
        }
        return nullptr;
    }

    bool may_move(const HostObject& block, std::size_t new_size) {
        const std::lock_guard lock(mutex);
        return new_size > size_of(block) && spend(left_to_move_, std::max(size_of(block), kSmallBytes));
    }

    void hold(const Block& block) {
        mark_freed(*block);
        const std::lock_guard lock(mutex);
        blocks_.emplace(block->begin, block);
        if (size_of(*block) > kMostHeldBytes) return hollow_out(block);
        held_.add(block);
        while (const Block oldest = held_.take_excess(kMostHeldBlocks, kMostHeldBytes)) hollow_out(oldest);
    }

    void hollow_out(const Block& block) {
        const std::size_t size = size_of(*block);
        // A stale record must not cost a neighbour its pages.
        const bool is_large = size >= kLargeBytes && size <= malloc_usable_size(reinterpret_cast<void*>(block->begin));
        if (!is_large || are_addresses_limited() || (size < kSmallestNeverReused && !spend(left_to_hollow_, size)))
            return let_go(*block);
        // Host code that uses the pages should crash, as it would once they were unmapped, and not read zeros.
        const std::span pages = whole_pages_of(*block);
        madvise(pages.data(), pages.size(), MADV_DONTNEED);
        mprotect(pages.data(), pages.size(), PROT_NONE);
        hollow_.add(block);
        while (const Block oldest = hollow_.take_excess(kMostHollowBlocks, kMostHollowBytes)) let_go_hollow(*oldest);
    }

    void let_go_hollow(const HostObject& block) {
        const std::span pages = whole_pages_of(block);
        mprotect(pages.data(), pages.size(), PROT_READ | PROT_WRITE);
        let_go(block);
    }

    void let_go(const HostObject& block) {
        blocks_.erase(block.begin);
        next().free(reinterpret_cast<void*>(block.begin));
    }

    std::map<Address, Block> blocks_;
    HeldBlocks held_, hollow_;
    std::size_t left_to_hollow_ = kBytesToHollow, left_to_move_ = kBytesToMove;
    std::atomic<std::uint64_t> small_stacks_ = 0, large_stacks_ = 0;
};

/// Never destroyed, since the program frees memory to the very end.
Heap* heap = nullptr;
std::atomic<bool> is_noting = false;

__attribute__((constructor)) void start_noting() {
    heap = new Heap;
    pthread_atfork([] { heap->mutex.lock(); }, [] { heap->mutex.unlock(); }, [] { heap->mutex.unlock(); });
    // AddressSanitizer watches the blocks itself, and would miss a use of one that is held back here.
    is_noting = dlsym(RTLD_DEFAULT, "__asan_init") == nullptr;
}

bool is_noted(const void* caller) { return is_noting.load(std::memory_order_relaxed) && !is_simulators_own(caller); }

void* noted(void* block, std::size_t size, const void* caller) {
    if (block != nullptr && is_noted(caller)) heap->add(block, size, caller);
    return block;
}

}  // namespace

Block find_heap_block(Address address) { return is_noting ? heap->find(address) : nullptr; }
void stop_noting_heap_blocks() { is_noting = false; }

}  // namespace warpsim::native

using namespace warpsim::native;

std::size_t warpsim::platform::count_blocks_like(const HostObject& block) {
    return block.made_at.empty() ? 1 : heap->count_like(block);
}

bool warpsim::platform::is_from_new(const HostObject& block) {
    Dl_info info{};
    dladdr(block.allocator_caller, &info);
    const std::string_view caller = info.dli_sname != nullptr ? info.dli_sname : "";
    return caller.starts_with("_Znw") || caller.starts_with("_Zna");
}

/// AddressSanitizer wants to be loaded first, so that it sees every allocation. These stand-ins pass each on to it.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
WARPSIM_EXPORT const char* __asan_default_options() { return "verify_asan_link_order=0"; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

WARPSIM_EXPORT void* malloc(size_t size) noexcept {
    return noted(next().malloc(size), size, __builtin_return_address(0));
}

WARPSIM_EXPORT void* calloc(size_t count, size_t size) noexcept {
    return noted(next().calloc(count, size), count * size, __builtin_return_address(0));
}

WARPSIM_EXPORT void* memalign(size_t alignment, size_t size) noexcept {
    return noted(next().memalign(alignment, size), size, __builtin_return_address(0));
}

WARPSIM_EXPORT void* aligned_alloc(size_t alignment, size_t size) noexcept {
    return noted(next().aligned_alloc(alignment, size), size, __builtin_return_address(0));
}

WARPSIM_EXPORT int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
    const int error = next().posix_memalign(block, alignment, size);
    if (error == 0) noted(*block, size, __builtin_return_address(0));
    return error;
}

WARPSIM_EXPORT void* realloc(void* block, size_t size) noexcept {
    const void* caller = __builtin_return_address(0);
    return is_noted(caller) ? heap->reallocate(block, size, caller) : next().realloc(block, size);
}

WARPSIM_EXPORT void free(void* block) noexcept {
    if (block == nullptr) return;
    is_noted(__builtin_return_address(0)) ? heap->free(block) : next().free(block);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
