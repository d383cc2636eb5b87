// A function's instructions as the check needs them: which slots each one reads and writes.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "checks/listeners/undefined/fork.h"
#include "checks/listeners/undefined/origins.h"
#include "checks/listeners/undefined/register_marks.h"
#include "machine/code.h"

namespace warpsim::checks::undefined {

struct Flow {
    const ptx::Instruction* instruction = nullptr;
    ptx::Effects effects;
    std::span<const machine::Op> ops;
    Value guard;
    std::vector<Value> results, sources;  ///< in the order of the operands; a 128-bit register is two
    std::vector<Value> address;           ///< what stands in brackets

    /// Why it may make an undefined value of defined ones.
    std::optional<Cause> may_make;
    bool has_stand_in = false;         ///< among its sources
    bool converts_to_integer = false;  ///< from a float
    bool reads_math_table = false;
    bool may_be_copied = false;  ///< a load whose value is not only computed with
    /// The registers that it names. While none is marked it needs no attention, unless it is special.
    std::vector<Value> registers;
    bool is_special = false;
    /// For ld and st of a function's parameter by name, where it lies in the frame. For a call, its arguments.
    std::vector<machine::StackSpan> parameters;
    Neighbours neighbours;
};

class CodeFlows {
public:
    explicit CodeFlows(const machine::Code& code);

    /// Null if the site is not one of this function's instructions. The first call studies them all.
    const Flow* of(const machine::Site& site) const;
    /// Null unless the instruction is a branch that has one. Only after of().
    const Fork* fork_at(const ptx::Instruction& instruction) const;
    /// The instruction that an op is the first of; null for any other op.
    const Flow* starting_at(const machine::Op& op) const {
        if (!is_studied_.load(std::memory_order_acquire))
            return op.site != nullptr && of(*op.site) != nullptr ? starting_at(op) : nullptr;
        return starts_[&op - code.ops.data()];
    }
    /// By Function::instructions. This and the next only after of().
    std::span<const Flow> all() const { return flows_; }
    const ControlFlow& control() const { return function_->control(); }
    Value value_of(std::uint32_t reg) const;

    const machine::Code& code;
    std::vector<machine::StackSpan> locals;  ///< start out unwritten
    std::vector<machine::StackSpan> addressed_parameters;

    /// A routine of the compiler's mathematics, such as the slow half of sin(). All it does is to compute its result.
    bool is_math_routine(const machine::Site& any_site) const;

private:
    void study(const ptx::Module& module) const;
    void find_stand_ins(const ptx::Module& module) const;

    bool may_be_routine_ = true;  ///< a debug build gives those no lines, and atomicAdd() none either
    mutable std::once_flag studied_;
    mutable std::atomic<bool> is_studied_ = false;
    mutable std::vector<const Flow*> starts_;  ///< by op
    mutable std::optional<FunctionCode> function_;
    mutable std::mutex forks_mutex_;
    mutable std::map<const ptx::Instruction*, std::optional<Fork>> forks_;
    mutable std::vector<Flow> flows_;  ///< by Function::instructions
};

/// One for the program. Safe to call from several threads.
class Flows {
public:
    const CodeFlows& operator[](const machine::Code& code) {
        const std::scoped_lock lock(mutex_);
        return flows_.try_emplace(&code, code).first->second;
    }

private:
    std::mutex mutex_;
    std::map<const machine::Code*, CodeFlows> flows_;
};

}  // namespace warpsim::checks::undefined
