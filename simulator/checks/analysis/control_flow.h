// Which instructions of a PTX function may follow which, and which ones a branch decides.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ptx/effects.h"

namespace warpsim::checks {

class ControlFlow {
public:
    using Instructions = std::vector<const ptx::Instruction*>;
    using Test = std::function<bool(const ptx::Instruction&)>;

    explicit ControlFlow(const ptx::Function& function);

    /// What may run after `from`, up to and including the first on each path that `stops`. In the function's order.
    Instructions after(const ptx::Instruction& from, const Test& stops = {}) const;
    /// What runs, or not, by the outcome of a branch: all before its paths join again. In the function's order.
    Instructions decided_by(const ptx::Instruction& branch) const;
    /// The branches that decide whether it runs, and itself if it has a guard. In the function's order.
    Instructions deciders(const ptx::Instruction& instruction) const;
    /// Whether every way from the function's start to `later` passes `earlier`.
    bool always_precedes(const ptx::Instruction& earlier, const ptx::Instruction& later) const;
    /// What runs next, if the instruction has run or its guard has kept it from that. Null at the end, or if unknown.
    const ptx::Instruction* next(const ptx::Instruction& from, bool has_run) const;
    /// The indices of what may run next; one past the last for the function's end.
    std::span<const std::uint32_t> successors(const ptx::Instruction& from) const {
        return successors_[position(from)];
    }
    bool is_branch(const ptx::Instruction& instruction) const { return successors_[position(instruction)].size() > 1; }
    /// False in a loop that has no way out.
    bool can_end(const ptx::Instruction& instruction) const { return joins_[position(instruction)] != kNever; }

private:
    /// An index into the instructions. One past the last stands for the function's end.
    using Position = std::uint32_t;
    static constexpr Position kNever = ~Position{0};

    Position position(const ptx::Instruction& instruction) const { return &instruction - instructions_.data(); }
    void find_joins();

    std::span<const ptx::Instruction> instructions_;
    std::vector<std::vector<Position>> successors_;
    std::vector<Position> joins_;  ///< each one's immediate post-dominator
};

inline bool holds(const ControlFlow::Instructions& sorted, const ptx::Instruction* instruction) {
    return std::ranges::binary_search(sorted, instruction);
}

}  // namespace warpsim::checks
