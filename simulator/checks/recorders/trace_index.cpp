#include "checks/recorders/trace_index.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include "machine/program.h"

namespace warpsim::checks {
namespace {

using Kind = ptx::Operand::Kind;

/// The factors of threadIdx.x, y, z, then of blockIdx.x, y, z, then a constant. They wrap as 32-bit registers do.
using Sum = std::array<std::uint32_t, 7>;
using Value = std::optional<Sum>;
constexpr std::size_t kBlock = 3, kConstant = 6;

Sum term(std::size_t place, std::uint32_t factor) {
    Sum sum{};
    sum[place] = factor;
    return sum;
}

bool is_constant(const Value& value) { return value && *value == term(kConstant, (*value)[kConstant]); }

Value add(Value a, const Value& b) {
    if (!a || !b) return std::nullopt;
    for (std::size_t i = 0; i < a->size(); ++i) (*a)[i] += (*b)[i];
    return a;
}

Value multiply(Value a, Value b) {
    if (is_constant(a)) std::swap(a, b);
    if (!a || !is_constant(b)) return std::nullopt;
    for (std::uint32_t& factor : *a) factor *= (*b)[kConstant];
    return a;
}

class Evaluator {
public:
    explicit Evaluator(const machine::Launch& launch)
        : launch_(launch), registers_(launch.kernel->function->registers.size()) {}

    Value execute(const ptx::Instruction& instruction) {
        if (instruction.operands.empty()) return std::nullopt;
        const Value result = instruction.guard ? std::nullopt : evaluate(instruction);
        const ptx::Operand& target = instruction.operands[0];
        if (target.kind == Kind::reg) registers_[target.index] = result;
        for (const ptx::Operand& part : target.parts) {
            if (target.kind != Kind::address && part.kind == Kind::reg) registers_[part.index].reset();
        }
        return result;
    }

private:
    Value evaluate(const ptx::Instruction& instruction) const {
        if (std::ranges::any_of(instruction.types,
                                [](ptx::Type type) { return ptx::is_float(type) || ptx::size_of(type) < 4; }) ||
            instruction.has("hi")) {
            return std::nullopt;
        }
        const auto source = [&](std::size_t i) {
            return i < instruction.operands.size() ? read(instruction.operands[i]) : Value();
        };
        const std::string& opcode = instruction.opcode;
        if (opcode == "mov" || opcode == "cvt") return source(1);
        if (opcode == "add") return add(source(1), source(2));
        if (opcode == "sub") return add(source(1), multiply(source(2), term(kConstant, ~0U)));
        if (opcode == "mul") return multiply(source(1), source(2));
        if (opcode == "mad") return add(multiply(source(1), source(2)), source(3));
        if (const Value bits = source(2); opcode == "shl" && is_constant(bits) && (*bits)[kConstant] < 32) {
            return multiply(source(1), term(kConstant, 1U << (*bits)[kConstant]));
        }
        return std::nullopt;
    }

    Value read(const ptx::Operand& operand) const {
        if (operand.kind == Kind::reg) return registers_[operand.index];
        if (operand.kind == Kind::integer) return term(kConstant, operand.value);
        if (operand.kind != Kind::name) return std::nullopt;
        const machine::Dim3 &grid = launch_.grid, &block = launch_.block;
        for (std::size_t d = 0; d < 3; ++d) {
            const auto is = [&](const std::string& name) { return operand.name == name + "xyz"[d]; };
            if (is("%tid.")) return term(d, 1);
            if (is("%ctaid.")) return term(kBlock + d, 1);
            if (is("%ntid.")) return term(kConstant, std::array{block.x, block.y, block.z}[d]);
            if (is("%nctaid.")) return term(kConstant, std::array{grid.x, grid.y, grid.z}[d]);
        }
        return std::nullopt;
    }

    const machine::Launch& launch_;
    std::vector<Value> registers_;
};

/// Up to the first instruction that a branch can reach, each register has one value.
std::size_t straight_length(const ptx::Function& function) {
    std::size_t length = function.instructions.size();
    for (const ptx::Instruction& instruction : function.instructions) {
        for (const ptx::Operand& operand : instruction.operands) {
            if (operand.kind == Kind::label)
                length = std::min<std::size_t>(length, function.labels[operand.index].position);
        }
    }
    return length;
}

std::optional<ThreadIndex> as_index(const Sum& sum) {
    if (std::count(sum.begin(), sum.begin() + kConstant, 0) != kConstant - 2) return std::nullopt;
    const auto factor = [&](std::size_t place) { return static_cast<std::int32_t>(sum[place]); };
    for (int d = 0; d < 3; ++d) {
        if (factor(d) > 0 && factor(kBlock + d) > 0)
            return ThreadIndex{d, factor(kBlock + d), factor(d), factor(kConstant)};
    }
    return std::nullopt;
}

}  // namespace

std::vector<ThreadIndex> find_thread_indices(const ptx::Module& module, const machine::Launch& launch) {
    const ptx::Function& function = *launch.kernel->function;
    std::vector<ThreadIndex> found;
    Evaluator evaluator(launch);
    for (const ptx::Instruction& instruction : std::span(function.instructions).first(straight_length(function))) {
        const Value value = evaluator.execute(instruction);
        // A product on the same line is the index turned into bytes, not the index.
        const bool is_sum = instruction.opcode == "add" || instruction.opcode == "sub" || instruction.opcode == "mad";
        auto index = value && is_sum && instruction.location >= 0 ? as_index(*value) : std::nullopt;
        if (!index) continue;
        const ptx::Location* place = &module.locations[instruction.location];
        while (place->inlined_at >= 0) place = &module.locations[place->inlined_at];
        index->file = module.file_path(place->file);
        index->line = place->line;
        const auto known = std::ranges::find(found, index->dimension, &ThreadIndex::dimension);
        if (known == found.end()) {
            found.push_back(*index);
        } else if (known->line == index->line) {
            *known = *index;
        }
    }
    return found;
}

}  // namespace warpsim::checks
