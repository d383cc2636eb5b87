// A page that is not in use can be kept as runs, without loss: neighbouring cells are mostly touched by neighbouring
// threads of one block, whose stamps differ by a constant.
#pragma once

#include "checks/listeners/race/arena.h"

namespace warpsim::checks::race {

/// What the page's arrays take.
std::size_t unpacked_bytes(Page& page);
/// Returns how many bytes it gave the arena. Where runs would not halve the page, it stays as it is for good.
std::size_t pack(Page& page, Arena& arena);
void unpack(Page& page, Arena& arena);

}  // namespace warpsim::checks::race
