#include "checks/analysis/exchanges.h"

#include <algorithm>

#include "checks/analysis/function_code.h"

namespace warpsim::checks {
namespace {

using ptx::Instruction;

bool is_shared(const FunctionCode& code, const SymbolicAddress& array) {
    if (array.kind == ptx::Operand::Kind::local)
        return code.function.variables[array.index].space == ptx::Space::shared;
    const auto variable = std::ranges::find(code.module.variables, array.name, &ptx::Variable::name);
    return variable != code.module.variables.end() && variable->space == ptx::Space::shared;
}

bool is_shuffle_or_vote(const ptx::Effects& effects) {
    if (effects.order == ptx::Order::block) return effects.has_result;
    return effects.order == ptx::Order::lanes &&
           (effects.dependence == ptx::Dependence::shuffle || effects.dependence == ptx::Dependence::ballot ||
            effects.dependence == ptx::Dependence::warp);
}

/// The shared variables whose values the function compares. This leaves out the tiles of a matrix product, whose
/// thousands of loads would be slow to follow.
std::vector<SymbolicAddress> tested_variables(const FunctionCode& code) {
    std::vector<SymbolicAddress> found;
    const auto add_source = [&](const Instruction* fetch) {
        if (fetch->opcode != "ld") return;
        for (const SymbolicAddress& array : code.origins(*ptx::address_operand(*fetch)).arrays) {
            if (is_shared(code, array) && std::ranges::count(found, array) == 0) found.push_back(array);
        }
    };
    for (const Instruction& test : code.function.instructions) {
        if (test.opcode != "setp") continue;
        for (const ptx::Operand& side : std::span(test.operands).subspan(1))
            std::ranges::for_each(code.origins(side).fetches, add_source);
    }
    return found;
}

}  // namespace

Exchanges::Exchanges(const FunctionCode& code) {
    for (const SymbolicAddress& name : tested_variables(code)) variables_.push_back({.name = name});
    if (variables_.empty()) return;
    for (const Instruction& instruction : code.function.instructions) {
        // A pointer that is passed to a call counts as a reader.
        const bool is_argument = code.call_given(instruction) != nullptr;
        const ptx::Operand* pointer = is_argument ? &instruction.operands.back() : ptx::address_operand(instruction);
        if (pointer == nullptr || instruction.has("global")) continue;
        for (const SymbolicAddress& array : code.origins(*pointer).arrays) {
            const auto variable = std::ranges::find(variables_, array, &SharedVariable::name);
            if (variable == variables_.end()) continue;
            if (instruction.opcode == "ld") {
                variable->loads.push_back(&instruction);
            } else if (instruction.opcode == "st" && !is_argument) {
                variable->stores.push_back(&instruction);
            } else {
                variable->has_other_readers = true;
            }
        }
    }
    std::erase_if(variables_, [](const SharedVariable& variable) { return variable.has_other_readers; });
}

ControlFlow::Instructions Exchanges::receivers(const Instruction& user, ValueFlow::Register reg) const {
    if (is_shuffle_or_vote(ptx::effects_of(user))) return {&user};
    ControlFlow::Instructions found;
    for (const SharedVariable& variable : variables_) {
        if (holds(variable.stores, &user) && std::ranges::count(ptx::registers_in(user.operands.back()), reg) != 0)
            found.insert(found.end(), variable.loads.begin(), variable.loads.end());
    }
    return found;
}

std::vector<const ptx::Operand*> Exchanges::sources(const Instruction& receiver) const {
    if (ptx::effects_of(receiver).dependence == ptx::Dependence::shuffle) return {&receiver.operands[1]};
    std::vector<const ptx::Operand*> found;
    for (const SharedVariable& variable : variables_) {
        if (!holds(variable.loads, &receiver)) continue;
        for (const Instruction* store : variable.stores) found.push_back(&store->operands.back());
    }
    return found;
}

}  // namespace warpsim::checks
