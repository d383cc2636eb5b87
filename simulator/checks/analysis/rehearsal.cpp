#include "checks/analysis/rehearsal.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>

namespace warpsim::checks {
namespace {

using ptx::Instruction;
using ptx::Operand;
using Instructions = ControlFlow::Instructions;
using Value = std::optional<std::int64_t>;

/// Stands for the variable that the stored value is computed from. It fits a byte, and is no usual mark of the
/// unvisited.
constexpr std::int64_t kSomeLevel = 77;

std::int64_t as_type(std::int64_t value, ptx::Type type) {
    if (type == ptx::Type::pred) return value & 1;
    const std::uint32_t spare = 64 - 8 * std::min(ptx::size_of(type), 8U);
    const std::uint64_t bits = static_cast<std::uint64_t>(value) << spare;
    return ptx::is_signed(type) ? static_cast<std::int64_t>(bits) >> spare : static_cast<std::int64_t>(bits >> spare);
}

Value compare(const Instruction& test, std::int64_t a, std::int64_t b) {
    if (test.has("eq") || test.has("ne")) return (a == b) == test.has("eq");
    if (test.has("lt") || test.has("ge")) return (a < b) == test.has("lt");
    if (test.has("gt") || test.has("le")) return (a > b) == test.has("gt");
    return std::nullopt;
}

/// One thread's way from the load, as far as the value in memory decides it.
class Rehearsal {
public:
    Rehearsal(const FunctionCode& code, const Instruction& load, const Instruction& store)
        : code_(code), load_(load), store_(store), stored_(code.split_at(*code.write_of(store)->value, store)) {}

    std::int64_t stored_value() const { return *fixed_value_of(*stored_.base) + stored_.offset; }

    Instructions writes_if_it_finds(std::int64_t found) {
        memory_ = found;
        registers_.clear();
        Instructions writes;
        std::set<const Instruction*> seen;
        for (const Instruction* at = &load_; at != nullptr && seen.insert(at).second;) {
            const Value runs = at->guard ? value_of(*at->guard) : 1;
            if (!runs) break;
            if (*runs != 0) {
                if (code_.write_of(*at)) writes.push_back(at);
                run(*at);
            }
            at = code_.control().next(*at, *runs != 0);
        }
        return writes;
    }

private:
    Value fixed_value_of(const Operand& operand) const {
        const FunctionCode::Sum sum = code_.split_at(operand, load_);
        if (sum.base->kind == Operand::Kind::integer) return sum.base->value + sum.offset;
        return code_.same_value(*sum.base, *stored_.base) ? Value{kSomeLevel + sum.offset} : std::nullopt;
    }

    Value value_of(const Operand& operand) const {
        const auto known = operand.kind == Operand::Kind::reg ? registers_.find(operand.index) : registers_.end();
        const Value value = known != registers_.end() && known->second ? known->second : fixed_value_of(operand);
        return value && operand.negated ? Value{*value == 0} : value;
    }

    void run(const Instruction& instruction) {
        if (&instruction == &store_) memory_ = stored_value();
        const ptx::RegisterList results = ptx::registers_written(instruction);
        const bool is_simple =
            results.size() == 1 && !instruction.types.empty() && std::ranges::none_of(instruction.types, ptx::is_float);
        const Value value = is_simple ? result_of(instruction) : std::nullopt;
        for (const std::uint32_t reg : results)
            registers_[reg] = value ? Value{as_type(*value, instruction.types.front())} : std::nullopt;
    }

    Value result_of(const Instruction& instruction) const {
        const std::string& opcode = instruction.opcode;
        if (code_.loads_from(instruction, *ptx::address_operand(load_))) return memory_;
        std::vector<std::int64_t> in;
        for (const Operand& operand : std::span(instruction.operands).subspan(1)) {
            const Value value = value_of(operand);
            if (!value) return std::nullopt;
            in.push_back(as_type(*value, instruction.types.back()));
        }
        if (opcode == "mov" || opcode == "cvt") return in[0];
        if (opcode == "add") return static_cast<std::int64_t>(static_cast<std::uint64_t>(in[0]) + in[1]);
        if (opcode == "not") return ~in[0];
        if (opcode == "and") return in[0] & in[1];
        if (opcode == "or") return in[0] | in[1];
        if (opcode == "xor") return in[0] ^ in[1];
        if (opcode == "selp") return in[in[2] != 0 ? 0 : 1];
        return opcode == "setp" && in.size() == 2 ? compare(instruction, in[0], in[1]) : std::nullopt;
    }

    const FunctionCode& code_;
    const Instruction &load_, &store_;
    FunctionCode::Sum stored_;
    std::int64_t memory_ = 0;
    std::map<std::uint32_t, Value> registers_;
};

/// What may stand for "unvisited": the usual marks, and the constants that the loaded value is compared with.
std::set<std::int64_t> likely_old_values(const FunctionCode& code, const Instruction& load) {
    std::set<std::int64_t> values{-1, 0, std::numeric_limits<std::int32_t>::max()};
    code.values.reaches(load, [&](const Instruction& user) {
        if (user.opcode == "setp" && user.operands[2].kind == Operand::Kind::integer)
            values.insert(user.operands[2].value);
        return false;
    });
    return values;
}

}  // namespace

Instructions writes_made_either_way(const FunctionCode& code, const Instruction& load, const Instruction& store) {
    Rehearsal rehearsal(code, load, store);
    std::vector<Instructions> ways{rehearsal.writes_if_it_finds(rehearsal.stored_value())};
    for (const std::int64_t old : likely_old_values(code, load)) {
        Instructions writes = rehearsal.writes_if_it_finds(old);
        if (std::ranges::count(writes, &store) != 0) ways.push_back(std::move(writes));
    }
    Instructions common;
    if (ways.size() == 1 && std::ranges::count(ways.front(), &store) == 0) return common;
    for (const Instructions& way : ways) common.insert(common.end(), way.begin(), way.end());
    // The two arms of a branch may each have their own copy.
    std::erase_if(common, [&](const Instruction* instruction) {
        const Write write = *code.write_of(*instruction);
        const auto is_same = [&](const Instruction* each) {
            const Write other = *code.write_of(*each);
            return other.kind == write.kind && code.same_address(*other.address, *write.address) &&
                   code.same_value(*other.value, *write.value);
        };
        return std::ranges::any_of(ways,
                                   [&](const Instructions& way) { return std::ranges::count_if(way, is_same) != 1; });
    });
    std::ranges::sort(common);
    return common;
}

}  // namespace warpsim::checks
