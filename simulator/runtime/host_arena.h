// The pages behind pinned and managed memory.
#pragma once

#include <cstddef>
#include <map>
#include <optional>

#include "machine/basics.h"
#include "platform/host_pages.h"

namespace warpsim::runtime {

/// Places blocks in the platform's pinned range.
/// Addresses are used again only when the range runs out, and freed pages stay closed.
class HostArena {
public:
    struct Block {
        machine::Address host = 0;
        std::byte* simulator = nullptr;
    };

    std::optional<Block> allocate(std::uint64_t size);
    void free(machine::Address host);

private:
    machine::Address host_address(std::uint64_t offset) const;

    std::optional<platform::PinnedRange> range_;  ///< reserved on first use
    std::uint64_t cursor_ = 0;
    std::map<std::uint64_t, std::uint64_t> used_;  ///< offset and length
};

}  // namespace warpsim::runtime
