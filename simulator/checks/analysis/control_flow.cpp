#include "checks/analysis/control_flow.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace warpsim::checks {

using ptx::Instruction;

ControlFlow::ControlFlow(const ptx::Function& function)
    : instructions_(function.instructions), successors_(instructions_.size() + 1) {
    for (const Instruction& instruction : instructions_) {
        std::vector<Position>& next = successors_[position(instruction)];
        const ptx::Transfer transfer = ptx::effects_of(instruction).transfer;
        if (transfer == ptx::Transfer::leave) next.push_back(instructions_.size());
        if (transfer == ptx::Transfer::jump && !instruction.operands.empty() &&
            instruction.operands.back().kind == ptx::Operand::Kind::label) {
            const ptx::Label& label = function.labels[instruction.operands.back().index];
            if (label.targets.empty()) next.push_back(label.position);
            for (const std::uint32_t target : label.targets) next.push_back(function.labels[target].position);
        }
        if (next.empty() || instruction.guard) next.push_back(position(instruction) + 1);
    }
    find_joins();
}

/// The dominator algorithm of Cooper, Harvey and Kennedy, on the reversed graph.
void ControlFlow::find_joins() {
    const auto end = static_cast<Position>(instructions_.size());
    std::vector<std::vector<Position>> predecessors(end + 1);
    for (Position at = 0; at < end; ++at) {
        for (const Position next : successors_[at]) predecessors[next].push_back(at);
    }
    std::vector<Position> postorder, rank(end + 1, kNever);
    for (std::vector<Position> path{end}; !path.empty();) {
        std::vector<Position>& untried = predecessors[path.back()];
        if (untried.empty()) {
            rank[path.back()] = postorder.size();
            postorder.push_back(path.back());
            path.pop_back();
            continue;
        }
        const Position next = untried.back();
        untried.pop_back();
        if (rank[next] != kNever) continue;
        rank[next] = 0;
        path.push_back(next);
    }

    joins_.assign(end + 1, kNever);
    joins_[end] = end;
    const auto meet = [&](Position a, Position b) {
        while (a != b) {
            Position& behind = rank[a] < rank[b] ? a : b;
            behind = joins_[behind];
        }
        return a;
    };
    for (bool changed = true; std::exchange(changed, false);) {
        for (const Position at : postorder | std::views::reverse | std::views::drop(1)) {
            Position join = kNever;
            for (const Position next : successors_[at]) {
                if (joins_[next] != kNever) join = join == kNever ? next : meet(join, next);
            }
            changed |= std::exchange(joins_[at], join) != join;
        }
    }
}

ControlFlow::Instructions ControlFlow::after(const Instruction& from, const Test& stops) const {
    Instructions found;
    std::vector<bool> seen(successors_.size());
    seen.back() = true;
    for (std::vector<Position> pending = successors_[position(from)]; !pending.empty();) {
        const Position at = pending.back();
        pending.pop_back();
        if (seen[at]) continue;
        seen[at] = true;
        found.push_back(&instructions_[at]);
        if (!stops || !stops(instructions_[at]))
            pending.insert(pending.end(), successors_[at].begin(), successors_[at].end());
    }
    std::ranges::sort(found);
    return found;
}

ControlFlow::Instructions ControlFlow::decided_by(const Instruction& branch) const {
    const auto joins = [&](const Instruction& other) { return position(other) == joins_[position(branch)]; };
    Instructions found = after(branch, joins);
    std::erase_if(found, [&](const Instruction* other) { return joins(*other); });
    return found;
}

ControlFlow::Instructions ControlFlow::deciders(const Instruction& instruction) const {
    Instructions found;
    for (const Instruction& other : instructions_) {
        if (other.guard && (&other == &instruction || (is_branch(other) && holds(decided_by(other), &instruction))))
            found.push_back(&other);
    }
    return found;
}

bool ControlFlow::always_precedes(const Instruction& earlier, const Instruction& later) const {
    return !holds(after(instructions_.front(), [&](const Instruction& each) { return &each == &earlier; }), &later);
}

const Instruction* ControlFlow::next(const Instruction& from, bool has_run) const {
    const std::span<const Position> all = successors(from);
    const Position next = has_run ? all.front() : all.back();
    return all.size() <= (from.guard ? 2U : 1U) && next < instructions_.size() ? &instructions_[next] : nullptr;
}

}  // namespace warpsim::checks
