#include "checks/listeners/undefined/unfilled_input.h"

#include <set>

#include "checks/common/pointer_search.h"
#include "ptx/origins.h"

namespace warpsim::checks::undefined {
namespace {

using machine::Address;
using machine::Region;
using Regions = std::set<const Region*>;

/// Those that the kernel names in an instruction that has this effect.
Regions variables_of(machine::Program& program, const machine::Kernel& kernel, bool ptx::Effects::* effect) {
    Regions variables;
    for (const auto& code : kernel.code) {
        if (!code) continue;
        const ptx::Origins addresses(*code->function);
        for (const ptx::Instruction& instruction : code->function->instructions) {
            const ptx::Operand* address = ptx::address_operand(instruction);
            if (address == nullptr || !(ptx::effects_of(instruction).*effect)) continue;
            if (const ptx::Operand* variable = addresses.variable_behind(*address))
                variables.insert(program.variable(kernel.module - program.modules().data(), variable->name));
        }
    }
    variables.erase(nullptr);
    return variables;
}

Regions targets_of(const machine::Memory& memory, std::span<const std::byte> pointers) {
    Regions targets;
    for_each_target(
        memory, pointers, [](Address) { return true; }, [&](const Region* region) { targets.insert(region); });
    return targets;
}

/// The arrays that a kernel can reach, through any tables of pointers, without those tables.
Regions arrays_within_reach(machine::Machine& machine, const machine::Launch& launch) {
    Regions open = targets_of(machine.memory(), launch.arguments), seen, arrays;
    for (const Region* variable : variables_of(machine.program(), *launch.kernel, &ptx::Effects::reads_memory))
        open.merge(targets_of(machine.memory(), searched_bytes(*variable)));
    while (!open.empty()) {
        const Region* region = open.extract(open.begin()).value();
        if (!seen.insert(region).second) continue;
        Regions targets = targets_of(machine.memory(), searched_bytes(*region));
        if (targets.empty()) arrays.insert(region);
        open.merge(targets);
    }
    return arrays;
}

}  // namespace

std::vector<const Region*> regions_at_stake(machine::Machine& machine, const Shared& shared,
                                            const machine::Launch& launch) {
    const std::uint64_t now = launch.number + 1;
    Regions writable = variables_of(machine.program(), *launch.kernel, &ptx::Effects::writes_memory);
    if (const WrittenArguments& written = shared.catalog.written_arguments(*launch.kernel)) {
        for (const std::uint32_t offset : *written) writable.insert(machine.memory().find(launch.pointer_at(offset)));
    } else {
        // The code does not say which pointers it writes through, so what it has read counts as its input.
        for (const Region* array : arrays_within_reach(machine, launch)) {
            const RegionState* state = state_of(array, shared.listener_index);
            if (state != nullptr && state->last_read != now) writable.insert(array);
        }
    }

    std::vector<const Region*> regions;
    for (const Region* region : machine.memory().live_regions()) {
        const RegionState* state = state_of(region, shared.listener_index);
        if (state != nullptr && (state->last_written == now || writable.contains(region))) regions.push_back(region);
    }
    return regions;
}

}  // namespace warpsim::checks::undefined
