#include "checks/analysis/site_traits.h"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace warpsim::checks {
namespace {

using machine::Site;
using ptx::Instruction;
using ptx::Operand;
using Register = ValueFlow::Register;

bool has_one_of(const Instruction& instruction, std::initializer_list<std::string_view> modifiers) {
    return std::ranges::any_of(modifiers, [&](std::string_view modifier) { return instruction.has(modifier); });
}

bool mentions(const Operand& operand, Register reg) {
    const auto registers = ptx::registers_in(operand);
    return std::ranges::find(registers, reg) != registers.end();
}

bool is_plain_copy(const Instruction& instruction) {
    const ptx::Effects effects = ptx::effects_of(instruction);
    return effects.is_pure() && effects.dependence == ptx::Dependence::copy;
}

bool is_stored_back(const ValueFlow& flow, const Instruction& load) {
    const SymbolicAddress address = flow.address(load);
    return flow.reaches(load,
                        [&](const Instruction& user) { return user.opcode == "st" && flow.address(user) == address; });
}

/// A debug build compiles `a = *b = 1` to a store and a load of `*b`.
bool reads_back(const FunctionCode& code, const Instruction& load) {
    const auto is_plain = [](const Instruction& each, std::string_view opcode) {
        return each.opcode == opcode && !each.guard && each.modifiers.size() == 1 && each.types.size() == 1;
    };
    if (&load == code.function.instructions.data() || !is_plain(load, "ld")) return false;
    const Instruction& store = (&load)[-1];
    const auto jumps_to_load = [&](const Instruction& each) {
        return &each != &store && code.control().next(each, true) == &load;
    };
    return is_plain(store, "st") && ptx::size_of(store.types.front()) == ptx::size_of(load.types.front()) &&
           code.values.address(store) == code.values.address(load) &&
           std::ranges::none_of(code.function.instructions, jumps_to_load);
}

bool is_library_path(std::string_view path) {
    return std::ranges::any_of(std::array{"/cub/", "/thrust/", "/cooperative_groups"},
                               [&](const char* part) { return path.find(part) != std::string_view::npos; });
}

bool is_near_library(const Site& site) {
    if (site.instruction->location < 0 && site.from_library) return true;
    // The reader's own file may lie in a folder of any name.
    const std::string_view own_file = site.in_reader_code ? site.file : std::string_view{};
    for (std::int32_t index = site.instruction->location; index >= 0;) {
        const ptx::Location& location = site.module->locations[index];
        const std::string_view path = site.module->file_path(location.file);
        if (path != own_file && is_library_path(path)) return true;
        index = location.inlined_at < index ? location.inlined_at : -1;
    }
    return is_library_function(*site.function);
}

bool synchronises(const FunctionCode& code, const Instruction& instruction) {
    const ValueFlow& flow = code.values;
    if (instruction.opcode != "ld") {
        // One thread often takes the ticket and passes it to its block through shared memory.
        return flow.reaches(instruction, [](const Instruction& user) {
            return user.opcode == "setp" || (user.opcode == "st" && user.has("shared"));
        });
    }
    if (!instruction.has("volatile")) return false;
    // A flag that has been waited for may be read once more for its value.
    const SymbolicAddress address = flow.address(instruction);
    return std::ranges::any_of(flow.strong_accesses(), [&](const Instruction* other) {
        return other->opcode == "ld" && flow.address(*other) == address && steers(code, *other);
    });
}

/// Whether the register is, or is copied to, the value that a compare-and-swap expects to find.
bool is_expected_by_swap(const ValueFlow& flow, Register reg, int copies_left = 4) {
    return std::ranges::any_of(flow.users(reg), [&](const Instruction* user) {
        if (user->opcode == "atom")
            return user->has("cas") && user->operands.size() > 2 && mentions(user->operands[2], reg);
        return copies_left > 0 && is_plain_copy(*user) &&
               is_expected_by_swap(flow, user->operands.front().index, copies_left - 1);
    });
}

/// In a debug build an atomic is a call, and so is many a conversion on the value's way to it.
bool precedes_call_of_atomic(const FunctionCode& code, const Instruction& load) {
    const std::vector<Instruction>& all = code.function.instructions;
    const Operand* address = ptx::address_operand(load);
    return address != nullptr && std::any_of(&load, all.data() + all.size(), [&](const Instruction& later) {
               if (ptx::effects_of(later).transfer != ptx::Transfer::call) return false;
               const std::optional<Write> write = code.write_of(later);
               return write && write->kind != Write::Kind::count && code.same_address(*write->address, *address);
           });
}

/// Whether the value goes nowhere but into selects, which is how the compiler moves a load out of its branch.
bool is_only_a_choice(const ValueFlow& flow, const Instruction& load) {
    return std::ranges::all_of(ptx::registers_written(load), [&](Register reg) {
        return std::ranges::all_of(flow.users(reg), [&](const Instruction* user) {
            const ptx::Effects effects = ptx::effects_of(*user);
            const bool passes_on =
                effects.is_pure() && user->operands.size() == 2 && user > &load &&
                (effects.dependence == ptx::Dependence::copy || effects.dependence == ptx::Dependence::bits);
            return effects.dependence == ptx::Dependence::choice || (passes_on && is_only_a_choice(flow, *user));
        });
    });
}

Cache cache_of(const Instruction& instruction) {
    if (instruction.has("nc") || instruction.opcode == "ldu") return Cache::read_only;
    return instruction.opcode == "tex" || instruction.opcode == "tld4" ? Cache::texture : Cache::coherent;
}

bool is_guess(const FunctionCode& code, const Instruction& load, const SiteTraits& traits) {
    const ValueFlow& flow = code.values;
    const SymbolicAddress address = flow.address(load);
    if (address.kind != Operand::Kind::reg && is_only_a_choice(flow, load)) return true;
    if (traits.stored_back || traits.purpose.decides_a_count || !traits.purpose.emptied_loop.empty()) return false;
    if (traits.purpose.peeks || (code.module.debug && precedes_call_of_atomic(code, load))) return true;
    if (std::ranges::any_of(ptx::registers_written(load),
                            [&](Register reg) { return is_expected_by_swap(flow, reg); })) {
        return true;
    }
    const bool precedes_atomic = std::ranges::any_of(flow.strong_accesses(), [&](const Instruction* atomic) {
        return atomic > &load && has_one_of(*atomic, {"cas", "min", "max", "and", "or"}) &&
               flow.address(*atomic) == address;
    });
    return precedes_atomic && flow.reaches(load, [](const Instruction& user) { return user.opcode == "setp"; });
}

}  // namespace

bool is_library_function(const ptx::Function& function) {
    return function.name.starts_with("_ZN3cub") || function.name.starts_with("_ZN6thrust");
}

SiteTraits study_site(const Site& site, const FunctionCode& code) {
    const ValueFlow& flow = code.values;
    const Instruction& instruction = *site.instruction;
    SiteTraits traits;
    const bool near_library = is_near_library(site);
    traits.in_library = near_library && site.from_library;
    const ptx::Effects effects = ptx::effects_of(instruction);
    traits.relaxes = code.write_of(instruction).value_or(Write{}).kind == Write::Kind::relax;
    if (!effects.reads_memory) return traits;
    if (!near_library) traits.cache = cache_of(instruction);
    traits.is_copy = effects.writes_memory && effects.dependence == ptx::Dependence::copy;
    traits.acquires = effects.has_result && effects.order != ptx::Order::mbarrier;
    if (instruction.opcode == "ld" && !traits.in_library) traits.purpose = study_load(code, instruction);
    traits.stored_back = instruction.opcode == "ld" && is_stored_back(flow, instruction);
    traits.reads_back = reads_back(code, instruction);
    traits.synchronises = synchronises(code, instruction);
    traits.is_guess = instruction.opcode == "ld" && is_guess(code, instruction, traits);
    return traits;
}

}  // namespace warpsim::checks
