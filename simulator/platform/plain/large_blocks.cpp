#include "platform/large_blocks.h"

#include <new>

namespace warpsim::platform {

std::byte* allocate_large_block(std::size_t size) {
    return static_cast<std::byte*>(::operator new(size, std::align_val_t{kCacheLine}, std::nothrow));
}

void free_large_block(std::byte* block, std::size_t /*size*/) {
    ::operator delete(block, std::align_val_t{kCacheLine});
}

}  // namespace warpsim::platform
