#include "checks/listeners/undefined/neighbours.h"

#include <algorithm>
#include <set>

namespace warpsim::checks::undefined {
namespace {

using ptx::Instruction;

/// A struct's fields are moved within this many instructions of each other, and lie at most this far apart.
constexpr std::ptrdiff_t kSiblingReach = 64;
constexpr std::int64_t kWidestField = 16;
/// How much of a struct is considered where the compiler copies it in a loop.
constexpr std::uint32_t kLoopCopyReach = 1024;

bool is_only_stored(const ValueFlow& uses, const Instruction& load) {
    const ptx::RegisterList results = ptx::registers_written(load);
    return !results.empty() && std::ranges::all_of(results, [&](std::uint32_t reg) {
        return std::ranges::all_of(uses.users(reg),
                                   [](const Instruction* user) { return ptx::effects_of(*user).writes_memory; });
    });
}

}  // namespace

Neighbours find_neighbours(const FunctionCode& code, const Instruction& access) {
    const ValueFlow& uses = code.values;
    const auto line = [&](const Instruction& one) {
        return one.location < 0 ? 0 : code.module.locations[one.location].line;
    };
    // The compiler gives the loops that it writes itself no line.
    if (access.location >= 0 && line(access) == 0 && is_only_stored(uses, access))
        return {kLoopCopyReach, kLoopCopyReach};

    const SymbolicAddress address = uses.address(access);
    const std::span all(code.function.instructions);
    const std::ptrdiff_t position = &access - all.data();
    std::set<std::int64_t> offsets;
    for (auto index = std::max<std::ptrdiff_t>(position - kSiblingReach, 0);
         index < std::min(position + kSiblingReach, std::ssize(all)); ++index) {
        if (all[index].opcode != access.opcode || line(all[index]) != line(access)) continue;
        const SymbolicAddress other = uses.address(all[index]);
        if (other.same_base(address)) offsets.insert(other.offset - address.offset);
    }
    std::int64_t low = 0, high = 0;
    for (const std::int64_t offset : offsets) {
        if (offset > high && offset - high <= kWidestField) high = offset;
    }
    for (auto offset = offsets.rbegin(); offset != offsets.rend(); ++offset) {
        if (*offset < low && low - *offset <= kWidestField) low = *offset;
    }
    return {static_cast<std::uint32_t>(-low), static_cast<std::uint32_t>(high)};
}

}  // namespace warpsim::checks::undefined
