#include "platform/large_blocks.h"

#include <sys/mman.h>

namespace warpsim::platform {
namespace {

std::size_t in_huge_pages(std::size_t size) {
    constexpr std::size_t kHugePage = 2 << 20;
    return (size + kHugePage - 1) / kHugePage * kHugePage;
}

}  // namespace

std::byte* allocate_large_block(std::size_t size) {
    void* pages = mmap(nullptr, in_huge_pages(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return nullptr;
    madvise(pages, size, MADV_HUGEPAGE);
    return static_cast<std::byte*>(pages);
}

void free_large_block(std::byte* block, std::size_t size) { munmap(block, in_huge_pages(size)); }

}  // namespace warpsim::platform
