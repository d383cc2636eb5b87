#include "checks/listeners/access/host_address.h"

#include <sys/mman.h>
#include <unistd.h>

namespace warpsim::checks {

bool is_host_memory(const machine::Memory& memory, machine::Address address) {
    if (memory.is_device_address(address)) return false;
    const auto page_size = static_cast<machine::Address>(sysconf(_SC_PAGESIZE));
    unsigned char resident = 0;
    return mincore(reinterpret_cast<void*>(address / page_size * page_size), 1, &resident) == 0;
}

}  // namespace warpsim::checks
