#include "platform/host_peek.h"

#include <sys/uio.h>
#include <unistd.h>

namespace warpsim::platform {

// The system fails where a load would crash.
std::optional<std::uint64_t> peek_at_pointer(std::uint64_t address) {
    std::uint64_t word = 0;
    const iovec to{&word, sizeof word}, from{reinterpret_cast<void*>(address), sizeof word};
    return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == sizeof word ? std::optional(word) : std::nullopt;
}

}  // namespace warpsim::platform
