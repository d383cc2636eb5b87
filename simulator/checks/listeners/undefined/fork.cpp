#include "checks/listeners/undefined/fork.h"

#include <set>

namespace warpsim::checks::undefined {
namespace {

using ptx::Instruction;

bool only_computes(const Instruction* instruction) {
    const ptx::Effects effects = ptx::effects_of(*instruction);
    const bool only_loads = effects.has_result && !effects.writes_memory && effects.order == ptx::Order::none;
    return effects.is_known && (only_loads || effects.transfer == ptx::Transfer::jump);
}

bool moves_parameter(const Instruction* instruction) { return instruction->has("param"); }

bool reads_memory(const Instruction* instruction) {
    return ptx::address_operand(*instruction) != nullptr && !moves_parameter(instruction);
}

bool has_loop(const ControlFlow& control, const ControlFlow::Instructions& way) {
    return std::ranges::any_of(way, [&](const Instruction* one) {
        return control.is_branch(*one) && std::ranges::binary_search(control.decided_by(*one), one);
    });
}

bool names_math_helper(const Instruction* instruction) {
    return std::ranges::any_of(instruction->operands, [](const ptx::Operand& operand) {
        return operand.name.starts_with("__internal_") || operand.name.starts_with("__cudart_");
    });
}

ControlFlow::Instructions find_mathematics(const Instruction& branch, const ControlFlow::Instructions& way) {
    const auto is_arithmetic_of_the_line = [&](const Instruction* one) {
        return one->location == branch.location && only_computes(one) && ptx::address_operand(*one) == nullptr;
    };
    // The test of a loop that the reader wrote is on its own way.
    if (branch.location >= 0 && !std::ranges::binary_search(way, &branch) &&
        std::ranges::all_of(way, is_arithmetic_of_the_line)) {
        return way;
    }
    // sin() and its kin have tables, scratch arrays and helpers, and all have the place of the call.
    std::set<std::int32_t> places;
    for (const Instruction* one : way) {
        if (one->location >= 0 && names_math_helper(one)) places.insert(one->location);
    }
    ControlFlow::Instructions found;
    std::ranges::copy_if(way, std::back_inserter(found), [&](const Instruction* one) {
        return places.contains(one->location) &&
               (only_computes(one) || one->has("local") || moves_parameter(one) || names_math_helper(one));
    });
    return found;
}

bool only_returns_a_value(const ptx::Module& module, const ptx::Function& function, int calls_left);

/// Whether the instruction only computes, if need be by a call: a debug build makes one for each sqrtf().
bool is_harmless(const FunctionCode& code, const Instruction* instruction, int calls_left) {
    if (only_computes(instruction) || moves_parameter(instruction)) return true;
    const ptx::Function* callee = code.callee(*instruction);
    return callee != nullptr && calls_left > 0 && only_returns_a_value(code.module, *callee, calls_left - 1);
}

bool only_returns_a_value(const ptx::Module& module, const ptx::Function& function, int calls_left) {
    if (function.name.starts_with("__internal_")) return true;
    const FunctionCode code(module, function);
    ControlFlow::Instructions body;
    for (const Instruction& instruction : function.instructions) {
        if (instruction.opcode != "ret") body.push_back(&instruction);
    }
    // The compiler's mathematics has no lines. Its loops keep within its own tables and scratch arrays.
    const bool is_mathematics = !module.locations.empty() &&
                                std::ranges::all_of(body, [](const Instruction* one) { return one->location < 0; });
    // Those that give results through pointers, as sincos() and frexp() do, return none or have no scratch array.
    const bool stores_only_scratch =
        is_mathematics && function.result_count != 0 &&
        std::ranges::count(function.variables, ptx::Space::local, &ptx::Variable::space) != 0;
    const auto passes = [&](const Instruction* one) {
        return is_harmless(code, one, calls_left) || (stores_only_scratch && one->opcode == "st");
    };
    return std::ranges::all_of(body, passes) &&
           (is_mathematics || std::ranges::none_of(body, reads_memory) || !has_loop(code.control(), body));
}

/// `rest` is the fork without its mathematics.
bool only_chooses(const FunctionCode& code, const Fork& fork, const ControlFlow::Instructions& rest) {
    constexpr int kDeepestCall = 4;
    const auto passes = [&](const Instruction* one) { return is_harmless(code, one, kDeepestCall); };
    // With other garbage a loop's reads may run off their array. One that yields no value is a wait.
    if (fork.has_loop && (fork.decided.empty() || std::ranges::any_of(rest, reads_memory))) return false;
    // What a function returns is followed only through its registers.
    const auto returns = [&](const Instruction* one) {
        return moves_parameter(one) && !only_computes(one) && code.call_given(*one) == nullptr;
    };
    return std::ranges::all_of(rest, passes) && std::ranges::none_of(rest, returns);
}

bool has_second_test(const FunctionCode& code, const Fork& fork, const Instruction& branch) {
    if (std::ranges::any_of(fork.instructions, names_math_helper)) return false;
    // A debug build gathers the tests in a predicate.
    const auto is_predicate = [&](std::uint32_t reg) { return code.function.registers[reg] == ptx::Type::pred; };
    const auto branches = [&](const Instruction* one) { return one != &branch && code.control().is_branch(*one); };
    return std::ranges::any_of(fork.decided, is_predicate) || std::ranges::any_of(fork.instructions, branches);
}

}  // namespace

bool is_plain_load(const Instruction& load) {
    return !load.has("volatile") && !load.has("relaxed") && !load.has("acquire") && !load.has("mmio");
}

std::optional<Fork> find_fork(const FunctionCode& code, const Instruction& branch) {
    const ControlFlow& control = code.control();
    if (!control.is_branch(branch) || !control.can_end(branch)) return std::nullopt;
    Fork fork{.instructions = control.decided_by(branch)};
    fork.mathematics = find_mathematics(branch, fork.instructions);
    if (!fork.holds(&branch)) fork.instructions.insert(std::ranges::lower_bound(fork.instructions, &branch), &branch);
    for (const Instruction* instruction : fork.instructions) {
        for (const std::uint32_t reg : ptx::registers_written(*instruction)) {
            const bool stays_inside =
                std::ranges::all_of(code.values.users(reg), [&](const Instruction* user) { return fork.holds(user); });
            if (!stays_inside && std::ranges::find(fork.decided, reg) == fork.decided.end())
                fork.decided.push_back(reg);
        }
    }
    ControlFlow::Instructions rest;
    std::ranges::set_difference(fork.instructions, fork.mathematics, std::back_inserter(rest));
    fork.has_loop = has_loop(control, rest);
    fork.only_chooses = only_chooses(code, fork, rest);
    fork.has_second_test = has_second_test(code, fork, branch);
    return fork;
}

}  // namespace warpsim::checks::undefined
