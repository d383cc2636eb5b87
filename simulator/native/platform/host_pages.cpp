#include "platform/host_pages.h"

#include <sys/mman.h>
#include <unistd.h>

namespace warpsim::platform {

std::optional<PinnedRange> reserve_pinned_range() {
    PinnedRange range{.size = std::uint64_t{256} << 30};
    const int file = memfd_create("warpsim-host-memory", MFD_CLOEXEC);
    if (file < 0) return std::nullopt;
    const auto view = [&](int protection) -> std::byte* {
        void* start = mmap(nullptr, range.size, protection, MAP_SHARED | MAP_NORESERVE, file, 0);
        if (start == MAP_FAILED) return nullptr;
        madvise(start, range.size, MADV_DONTDUMP);
        return static_cast<std::byte*>(start);
    };
    if (ftruncate(file, static_cast<off_t>(range.size)) == 0) range.simulator = view(PROT_READ | PROT_WRITE);
    if (range.simulator != nullptr) range.host = view(PROT_NONE);
    close(file);
    return range.host != nullptr ? std::optional(range) : std::nullopt;
}

void discard_pinned_pages(std::byte* first, std::uint64_t size) { madvise(first, size, MADV_REMOVE); }

bool can_close_pages() { return true; }

bool allow_host(HostUse use, std::uint64_t begin, std::uint64_t end) {
    constexpr int kProtections[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
    return mprotect(reinterpret_cast<void*>(begin), end - begin, kProtections[static_cast<int>(use)]) == 0;
}

void make_cheap_to_close(std::uint64_t begin, std::uint64_t end) {
    madvise(reinterpret_cast<void*>(begin), end - begin, MADV_DONTNEED);
}

}  // namespace warpsim::platform
