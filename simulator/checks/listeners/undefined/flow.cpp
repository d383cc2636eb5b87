#include "checks/listeners/undefined/flow.h"

#include <algorithm>

#include "checks/listeners/undefined/neighbours.h"
#include "checks/listeners/undefined/own_nan.h"
#include "checks/listeners/undefined/unused_arguments.h"
#include "machine/decode/probes.h"
#include "ptx/origins.h"

namespace warpsim::checks::undefined {
namespace {

using ptx::Instruction;
using ptx::Operand;

void append(const CodeFlows& flows, const Operand& operand, std::vector<Value>& values) {
    for (const Operand& part : operand.parts) append(flows, part, values);
    if (!operand.parts.empty()) return;
    if (operand.kind != Operand::Kind::reg)
        return values.push_back({.literal = static_cast<std::uint64_t>(operand.value)});
    values.push_back(flows.value_of(operand.index));
    if (flows.code.function->registers[operand.index] == ptx::Type::b128) {
        values.push_back({values.back().slot + 2 * machine::kRowBytes});
    }
}

bool looks_like_stand_in(const machine::Code& code, const Flow& flow, const Value& value) {
    const machine::Registers constants{
        {nullptr, reinterpret_cast<std::byte*>(const_cast<machine::LaneRow*>(code.constants.data()))}};
    const bool is_fixed = value.slot == Value::kNoSlot || (value.slot & 3U) == machine::kConstantBank;
    // A float is moved about as an integer too, but is not computed with as one.
    const bool may_be_float = std::ranges::any_of(flow.instruction->types, ptx::is_float) || !flow.effects.is_pure() ||
                              flow.effects.dependence == ptx::Dependence::copy ||
                              flow.effects.dependence == ptx::Dependence::choice;
    if (!is_fixed || !may_be_float || value.width == 1 || flow.instruction->types.empty()) return false;
    const ptx::Type type = ptx::size_of(flow.instruction->types.back()) == 8 ? ptx::Type::f64 : ptx::Type::f32;
    return value.read(constants, 0) == machine::stand_in_for_unset(type);
}

std::optional<Cause> cause_of(machine::Hazard hazard) {
    switch (hazard) {
        case machine::Hazard::zero_divisor: return Cause::zero_divisor;
        case machine::Hazard::no_such_bit: return Cause::no_such_bit;
        case machine::Hazard::discard: return Cause::discarded;
        case machine::Hazard::none: break;
    }
    return std::nullopt;
}

bool may_be_copied(const ValueFlow& uses, const Instruction& load) {
    return std::ranges::any_of(ptx::registers_written(load), [&](std::uint32_t reg) {
        return std::ranges::any_of(uses.users(reg), [](const Instruction* user) {
            using enum ptx::Dependence;
            const ptx::Dependence dependence = ptx::effects_of(*user).dependence;
            return dependence != whole && dependence != upward && dependence != product;
        });
    });
}

void find_parameters(const machine::Code& code, Flow& flow) {
    const Instruction& instruction = *flow.instruction;
    const auto is_parameter = [&](const Operand& operand) {
        return operand.kind == Operand::Kind::local &&
               code.function->variables[operand.index].space == ptx::Space::param &&
               code.variables[operand.index].size != 0;
    };
    if (flow.effects.transfer == ptx::Transfer::call) {
        for (const Operand& list : std::span(instruction.operands).subspan(1)) {
            for (const Operand& part : list.parts) {
                if (is_parameter(part)) flow.parameters.push_back(code.variables[part.index]);
            }
        }
    } else if (const Operand* address = ptx::address_operand(instruction);
               address != nullptr && !instruction.types.empty() && is_parameter(address->parts.front())) {
        flow.parameters.push_back(
            {static_cast<std::uint32_t>(code.variables[address->parts.front().index].offset + address->value),
             ptx::size_of(instruction.types.front())});
    }
}

}  // namespace

CodeFlows::CodeFlows(const machine::Code& code) : code(code) {
    const ptx::Function& function = *code.function;
    for (std::size_t i = 0; i < function.variables.size(); ++i) {
        if (function.variables[i].space == ptx::Space::local) locals.push_back(code.variables[i]);
    }
    for (const Instruction& instruction : function.instructions) {
        may_be_routine_ &= instruction.location < 0 && !instruction.opcode.starts_with("atom");
        for (const Operand& operand : instruction.operands) {
            if (operand.kind == Operand::Kind::local && function.variables[operand.index].space == ptx::Space::param) {
                addressed_parameters.push_back(code.variables[operand.index]);
            }
        }
    }
}

Value CodeFlows::value_of(std::uint32_t reg) const {
    const ptx::Type type = code.function->registers[reg];
    return {code.slots[reg],
            static_cast<std::uint8_t>(type == ptx::Type::pred ? 1 : std::min(8 * ptx::size_of(type), 64U))};
}

bool CodeFlows::is_math_routine(const machine::Site& any_site) const {
    return code.function->name.starts_with("__internal_") || (may_be_routine_ && !any_site.module->locations.empty());
}

const Flow* CodeFlows::of(const machine::Site& site) const {
    if (!is_studied_.load(std::memory_order_acquire)) std::call_once(studied_, [&] { study(*site.module); });
    const std::vector<Instruction>& all = code.function->instructions;
    const Instruction* instruction = site.instruction;
    const bool is_written = !std::less{}(instruction, all.data()) && std::less{}(instruction, all.data() + all.size());
    return is_written ? &flows_[instruction - all.data()] : nullptr;
}

const Fork* CodeFlows::fork_at(const Instruction& instruction) const {
    const std::scoped_lock lock(forks_mutex_);
    const auto [entry, is_new] = forks_.try_emplace(&instruction);
    if (is_new) entry->second = find_fork(*function_, instruction);
    return entry->second ? &*entry->second : nullptr;
}

void CodeFlows::study(const ptx::Module& module) const {
    const ptx::Function& function = *code.function;
    function_.emplace(module, function);
    const ptx::Origins addresses(function);
    flows_.resize(function.instructions.size());
    starts_.resize(code.ops.size());
    for (std::size_t i = 0; i < flows_.size(); ++i) {
        const Instruction& instruction = function.instructions[i];
        Flow& flow = flows_[i];
        flow.instruction = &instruction;
        flow.effects = ptx::effects_of(instruction);
        flow.ops = std::span(code.ops).subspan(code.instructions[i].begin,
                                               code.instructions[i].end - code.instructions[i].begin);
        if (flow.ops.empty()) continue;
        starts_[code.instructions[i].begin] = &flow;

        if (instruction.guard) flow.guard = value_of(instruction.guard->index);
        for (const Operand& operand : instruction.operands) {
            const bool is_result = flow.effects.has_result && &operand == instruction.operands.data();
            append(*this, operand,
                   is_result                                ? flow.results
                   : operand.kind == Operand::Kind::address ? flow.address
                                                            : flow.sources);
        }
        if (flow.effects.reads_carry) flow.sources.push_back({code.carry, 32});
        if (flow.effects.writes_carry) flow.results.push_back({code.carry, 32});
        flow.may_make = cause_of(machine::hazard_of(instruction));
        flow.converts_to_integer = instruction.opcode == "cvt" && instruction.types.size() == 2 &&
                                   !ptx::is_float(instruction.types[0]) && ptx::is_float(instruction.types[1]);
        find_parameters(code, flow);
        if (const Operand* address = ptx::address_operand(instruction)) {
            // sin() and its kin look their coefficients up by their argument.
            const Operand* variable = addresses.variable_behind(*address);
            flow.reads_math_table = variable != nullptr && variable->name.starts_with("__cudart_");
            flow.neighbours = find_neighbours(*function_, instruction);
            flow.may_be_copied = may_be_copied(function_->values, instruction);
        }
        for (const auto* values : {&flow.results, &flow.sources, &flow.address}) {
            std::ranges::copy_if(*values, std::back_inserter(flow.registers), &Value::is_in_frame);
        }
        if (flow.guard.is_in_frame()) flow.registers.push_back(flow.guard);
        flow.is_special = flow.may_make || !flow.parameters.empty();
    }
    find_stand_ins(module);
    is_studied_.store(true, std::memory_order_release);
}

void CodeFlows::find_stand_ins(const ptx::Module& module) const {
    const ptx::Function& function = *code.function;
    std::optional<OwnNan> own;
    const auto is_compilers = [&](const Flow& flow) {
        // Nobody computes with a NaN on purpose.
        if (flow.effects.spreads_nan) return true;
        if (!own) own = look_for_own_nan(module, function);
        if (own != OwnNan::unknown) return own == OwnNan::impossible;
        return flow.effects.writes_memory && function.is_kernel && !unused_parameters(function).empty();
    };
    for (Flow& flow : flows_) {
        for (Value& source : flow.sources) {
            source.is_stand_in = looks_like_stand_in(code, flow, source) && is_compilers(flow);
            flow.has_stand_in |= source.is_stand_in;
        }
        flow.is_special |= flow.has_stand_in;
    }
}

}  // namespace warpsim::checks::undefined
