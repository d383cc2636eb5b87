#include "checks/analysis/guards.h"

#include <algorithm>
#include <set>

#include "checks/analysis/control_flow.h"

namespace warpsim::checks {
namespace {

using ptx::Instruction;
using ptx::Operand;

bool is_zero(const Operand& operand) { return operand.kind == Operand::Kind::integer && operand.value == 0; }

class Collector {
public:
    Collector(const ptx::Function& function, const ValueFlow& flow)
        : function_(function), flow_(flow), control_(function) {}

    void add_guards_of(const Instruction& instruction) {
        if (instruction.guard) add(*instruction.guard, true, false);
        for (const Instruction& fork : function_.instructions) {
            if (!fork.guard || !control_.is_branch(fork) || seen_.contains(fork.guard->index)) continue;
            const bool if_taken = !fork.operands.empty() &&
                                  leads_to(instruction, function_.labels[fork.operands.back().index].position, fork);
            if (if_taken != leads_to(instruction, &fork + 1 - function_.instructions.data(), fork)) {
                add(*fork.guard, if_taken, false);
            }
        }
    }

    std::vector<Condition> conditions;

private:
    /// A path must not pass the fork again, since round a loop both ways lead everywhere.
    bool leads_to(const Instruction& goal, std::size_t position, const Instruction& fork) const {
        if (position >= function_.instructions.size()) return false;
        const Instruction& start = function_.instructions[position];
        const auto is_fork = [&](const Instruction& other) { return &other == &fork; };
        return &start == &goal ||
               (!is_fork(start) && std::ranges::binary_search(control_.after(start, is_fork), &goal));
    }

    void add(const Operand& predicate, bool outcome, bool is_alternative) {
        if (predicate.kind != Operand::Kind::reg || !seen_.insert(predicate.index).second) return;
        outcome ^= predicate.negated;
        const ValueFlow::Instructions definitions = flow_.definitions(predicate.index);
        for (const Instruction* definition : definitions) {
            // A debug build makes a && b of branches, and sets the predicate on each path.
            if (definitions.size() > 1) add_guards_of(*definition);
            const std::string& opcode = definition->opcode;
            if (opcode == "setp") {
                conditions.push_back({definition, outcome, is_alternative});
                // A debug build keeps a bool in an integer.
                if (is_zero(definition->operands.at(2)) && (definition->has("ne") || definition->has("eq"))) {
                    add(definition->operands[1], outcome == definition->has("ne"), is_alternative);
                }
            } else if (opcode == "selp") {
                if (is_zero(definition->operands.at(2))) add(definition->operands.at(3), outcome, is_alternative);
            } else if (opcode == "mov" || opcode == "cvt" || opcode == "not" || opcode == "and" || opcode == "or") {
                for (const Operand& source : std::span(definition->operands).subspan(1)) {
                    add(source, outcome != (opcode == "not"), is_alternative || opcode == (outcome ? "or" : "and"));
                }
            }
        }
    }

    const ptx::Function& function_;
    const ValueFlow& flow_;
    ControlFlow control_;
    std::set<std::uint32_t> seen_;
};

}  // namespace

std::vector<Condition> conditions_of(const ptx::Function& function, const ValueFlow& flow,
                                     const Instruction& instruction) {
    Collector collector(function, flow);
    collector.add_guards_of(instruction);
    return std::move(collector.conditions);
}

}  // namespace warpsim::checks
