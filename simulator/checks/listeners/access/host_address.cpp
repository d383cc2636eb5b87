#include "checks/listeners/access/host_address.h"

#include "platform/addresses.h"

namespace warpsim::checks {

bool is_host_memory(const machine::Memory& memory, machine::Address address) {
    return !memory.is_device_address(address) && platform::is_mapped(address);
}

}  // namespace warpsim::checks
