#include "checks/analysis/inlined_function.h"

#include <algorithm>
#include <map>

namespace warpsim::checks {
namespace {

using ptx::Instruction;
using ptx::Operand;

constexpr int kDeepestInlining = 4;
constexpr std::size_t kLongest = 4096;

/// For each .param variable of one copy of a function that becomes registers, the variable that it stands for.
using Bindings = std::map<std::uint32_t, std::uint32_t>;

/// The variable of a load or store of one value of a parameter that is named outright. Otherwise null.
const Operand* parameter_moved_by(const Instruction& instruction) {
    const Operand* address = instruction.has("param") ? ptx::address_operand(instruction) : nullptr;
    const bool is_vector = instruction.has("v2") || instruction.has("v4");
    if (address == nullptr || is_vector || address->parts.front().kind != Operand::Kind::local) return nullptr;
    return &address->parts.front();
}

bool names(const Operand& operand, std::uint32_t variable) {
    return (operand.kind == Operand::Kind::local && operand.index == variable) ||
           std::ranges::any_of(operand.parts, [&](const Operand& part) { return names(part, variable); });
}

bool can_be_registers(const ptx::Function& function, std::uint32_t variable) {
    return std::ranges::all_of(function.instructions, [&](const Instruction& instruction) {
        return std::ranges::none_of(instruction.operands, [&](const Operand& each) { return names(each, variable); }) ||
               instruction.opcode == "call" || parameter_moved_by(instruction) != nullptr;
    });
}

/// A call's results and then its arguments, which is the order of the callee's own variables.
std::vector<std::uint32_t> variables_passed(const Instruction& call) {
    std::vector<std::uint32_t> variables;
    for (const Operand& list : call.operands) {
        for (const Operand& part : list.parts) {
            if (part.kind == Operand::Kind::local) variables.push_back(part.index);
        }
    }
    return variables;
}

class Inliner {
public:
    Inliner(const ptx::Module& module, InlinedFunction& result) : module_(module), result_(result) {}

    void append(const ptx::Function& from, Bindings bindings, int depth) {
        ptx::Function& to = result_.function;
        const Bases bases{size_of(to.registers), size_of(to.variables), size_of(to.labels)};
        to.registers.insert(to.registers.end(), from.registers.begin(), from.registers.end());
        to.variables.insert(to.variables.end(), from.variables.begin(), from.variables.end());
        to.labels.insert(to.labels.end(), from.labels.begin(), from.labels.end());
        const std::uint32_t end_label = size_of(to.labels);
        to.labels.emplace_back();

        const auto callees = choose_callees(from, depth);
        for (const auto& [call, callee] : callees) {
            for (const std::uint32_t variable : variables_passed(*call))
                bindings[variable] = bases.variables + variable;
        }
        std::vector<std::uint32_t> positions;
        for (const Instruction& instruction : from.instructions) {
            positions.push_back(size_of(to.instructions));
            if (const auto callee = callees.find(&instruction); callee != callees.end()) {
                Bindings formals;
                for (const std::uint32_t variable : variables_passed(instruction))
                    formals.emplace(size_of(formals), bindings.at(variable));
                append(*callee->second, std::move(formals), depth + 1);
                continue;
            }
            Instruction copy = instruction;
            for (Operand& operand : copy.operands) renumber(operand, bases);
            if (copy.guard) renumber(*copy.guard, bases);
            const Operand* parameter = parameter_moved_by(instruction);
            if (parameter != nullptr && bindings.contains(parameter->index)) {
                make_move(copy, bindings.at(parameter->index));
            } else if (depth > 0 && copy.opcode == "ret") {
                copy.opcode = "bra";
                copy.operands = {{.kind = Operand::Kind::label, .index = end_label}};
            }
            to.instructions.push_back(std::move(copy));
            result_.originals.push_back(&instruction);
        }
        positions.push_back(size_of(to.instructions));
        for (std::size_t i = 0; i < from.labels.size(); ++i)
            to.labels[bases.labels + i].position = positions[from.labels[i].position];
        to.labels[end_label].position = positions.back();
    }

private:
    struct Bases {
        std::uint32_t registers, variables, labels;
    };

    static std::uint32_t size_of(const auto& container) { return static_cast<std::uint32_t>(container.size()); }

    static void renumber(Operand& operand, const Bases& bases) {
        if (operand.kind == Operand::Kind::reg) operand.index += bases.registers;
        if (operand.kind == Operand::Kind::local) operand.index += bases.variables;
        if (operand.kind == Operand::Kind::label) operand.index += bases.labels;
        for (Operand& part : operand.parts) renumber(part, bases);
    }

    std::map<const Instruction*, const ptx::Function*> choose_callees(const ptx::Function& from, int depth) {
        std::map<const Instruction*, const ptx::Function*> callees;
        if (depth == kDeepestInlining) return callees;
        const FunctionCode code(module_, from);
        for (const Instruction& call : from.instructions) {
            const ptx::Function* callee = code.callee(call);
            if (callee == nullptr || call.guard || code.write_of(call)) continue;
            const std::vector<std::uint32_t> passed = variables_passed(call);
            bool fits = added_ + callee->instructions.size() <= kLongest &&
                        passed.size() == callee->result_count + callee->parameter_count;
            for (std::uint32_t i = 0; fits && i < passed.size(); ++i)
                fits = can_be_registers(from, passed[i]) && can_be_registers(*callee, i);
            if (!fits) continue;
            added_ += callee->instructions.size();
            callees[&call] = callee;
        }
        return callees;
    }

    void make_move(Instruction& access, std::uint32_t variable) {
        Operand& address = access.operands[access.opcode == "st" ? 0 : 1];
        auto& registers = result_.function.registers;
        const auto [found, is_new] = registers_.try_emplace({variable, address.value}, size_of(registers));
        if (is_new) registers.push_back(access.types.back());
        address = {.kind = Operand::Kind::reg, .index = found->second};
        access.opcode = "mov";
        access.modifiers = {access.modifiers.back()};
    }

    const ptx::Module& module_;
    InlinedFunction& result_;
    std::size_t added_ = 0;
    std::map<std::pair<std::uint32_t, std::int64_t>, std::uint32_t> registers_;  ///< by variable and offset
};

}  // namespace

InlinedFunction::InlinedFunction(const ptx::Module& module, const ptx::Function& original) {
    function.name = original.name;
    function.is_kernel = original.is_kernel;
    function.result_count = original.result_count;
    function.parameter_count = original.parameter_count;
    Inliner(module, *this).append(original, {}, 0);
}

ControlFlow::Instructions InlinedFunction::copies_of(const Instruction& original) const {
    ControlFlow::Instructions copies;
    for (std::size_t i = 0; i < originals.size(); ++i) {
        if (originals[i] == &original) copies.push_back(&function.instructions[i]);
    }
    return copies;
}

}  // namespace warpsim::checks
