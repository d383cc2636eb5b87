#include "platform/addresses.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace warpsim::platform {

std::uint64_t reserve_addresses(std::uint64_t preferred, std::uint64_t size) {
    void* first =
        mmap(reinterpret_cast<void*>(preferred), size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (first == MAP_FAILED) {
        throw std::system_error(errno, std::generic_category(), "cannot reserve device addresses (see ulimit -v)");
    }
    return reinterpret_cast<std::uint64_t>(first);
}

void release_addresses(std::uint64_t first, std::uint64_t size) { munmap(reinterpret_cast<void*>(first), size); }

bool is_mapped(std::uint64_t address) {
    const auto page_size = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    unsigned char resident = 0;
    return mincore(reinterpret_cast<void*>(address / page_size * page_size), 1, &resident) == 0;
}

}  // namespace warpsim::platform
