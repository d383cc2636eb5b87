#include "checks/listeners/printf/arguments.h"

#include <algorithm>
#include <optional>
#include <set>

#include "checks/analysis/control_flow.h"
#include "checks/analysis/value_flow.h"
#include "machine/basics.h"
#include "ptx/effects.h"

namespace warpsim::checks {
namespace {

using machine::align_up;
using ptx::Instruction;
using ptx::Operand;

constexpr std::uint32_t kBufferAlignment = 8;
constexpr int kMostCopies = 16;
constexpr std::size_t kMostStates = 4096;

bool is_printf(const Instruction& instruction) {
    return ptx::effects_of(instruction).transfer == ptx::Transfer::call &&
           std::ranges::count(instruction.operands, "vprintf", &Operand::name) != 0;
}

/// A place in a variable of the function; with no variable, a plain number.
struct Place {
    std::optional<std::uint32_t> variable;
    std::int64_t offset = 0;
    bool varies = false;  ///< the offset depends on the path

    bool operator==(const Place&) const = default;
};

std::optional<Place> either(const std::optional<Place>& one, const std::optional<Place>& other) {
    if (!one || !other) return std::nullopt;
    return one == other ? one : Place{one->variable ? one->variable : other->variable, 0, true};
}

/// Fills the gaps that alignment does not explain. `size` is the buffer's, or 0 if that is not known.
PrintfArguments with_unset(const PrintfArguments& stored, std::uint32_t size) {
    PrintfArguments all;
    std::uint32_t end = 0;
    const auto leave_unset = [&](std::uint32_t until) {
        all.push_back({.offset = end, .bytes = until - end, .is_unset = true});
    };
    for (const PrintfArgument& argument : stored) {
        if (argument.offset > align_up(end, argument.bytes)) leave_unset(argument.offset);
        all.push_back(argument);
        end = argument.offset + argument.bytes;
    }
    // A call with no arguments has no buffer at all.
    if (stored.empty() || size > align_up(end, kBufferAlignment)) leave_unset(std::max(size, kBufferAlignment));
    return all;
}

class Search {
public:
    Search(const ptx::Function& function, std::uint32_t bytes)
        : bytes_(bytes),
          variables_(function.variables),
          code_(function.instructions),
          values_(function),
          predecessors_(code_.size() + 1) {
        const ControlFlow control(function);
        for (std::size_t at = 0; at < code_.size(); ++at) {
            for (const std::uint32_t next : control.successors(code_[at])) predecessors_[next].push_back(at);
        }
    }

    /// Walks back along every path, as far as the printf before.
    std::vector<PrintfArguments> arguments_of(std::size_t call) const {
        const std::optional<Place> buffer = buffer_of(call);
        if (!buffer || buffer->varies) return {};
        if (!buffer->variable) return {PrintfArguments()};
        using State = std::pair<std::size_t, PrintfArguments>;
        std::set<PrintfArguments> found;
        std::set<State> seen;
        for (std::vector<State> open{{call, {}}}; !open.empty();) {
            auto [at, arguments] = std::move(open.back());
            open.pop_back();
            if (at == 0) found.insert(arguments);
            const bool is_jumped_to = predecessors_[at].size() != 1 || predecessors_[at][0] != at - 1;
            if (is_jumped_to && !seen.emplace(at, arguments).second) continue;
            if (seen.size() > kMostStates) return {};
            for (const std::size_t previous : predecessors_[at]) {
                if (is_printf(code_[previous])) {
                    found.insert(arguments);
                } else if (!add_stored(code_[previous], *buffer, open.emplace_back(previous, arguments).second)) {
                    return {};
                }
            }
        }
        // The variable's size is the buffer's only if nothing else shares it.
        const bool alone = buffer->offset == 0 && std::ranges::count_if(code_, is_printf) == 1;
        const std::uint64_t size = variables_[*buffer->variable].size;
        std::vector<PrintfArguments> ways;
        ways.reserve(found.size());
        for (const PrintfArguments& stored : found) {
            ways.push_back(with_unset(stored, alone && size == align_up(bytes_, kBufferAlignment) ? size : 0));
        }
        return ways;
    }

private:
    /// Follows copies, changes of address space, and constants that are added.
    std::optional<Place> place_of(const Operand& operand, int copies = 0) const {
        if (operand.kind == Operand::Kind::local) return Place{operand.index, operand.value};
        if (operand.kind == Operand::Kind::integer) return Place{std::nullopt, operand.value};
        std::optional<Place> place;
        if (operand.kind == Operand::Kind::address && operand.parts.size() == 1) {
            place = place_of(operand.parts[0], copies);
            if (place) place->offset += operand.value;
        } else if (operand.kind == Operand::Kind::reg && copies < kMostCopies) {
            for (const Instruction* definition : values_.definitions(operand.index)) {
                const std::optional<Place> made = place_made_by(*definition, copies + 1);
                place = place ? either(place, made) : made;
                if (!place) break;
            }
        }
        return place;
    }

    std::optional<Place> place_made_by(const Instruction& instruction, int copies) const {
        const auto& operands = instruction.operands;
        if (instruction.opcode == "selp" && operands.size() == 4) {
            return either(place_of(operands[1], copies), place_of(operands[2], copies));
        }
        const bool adds = (instruction.opcode == "add" || instruction.opcode == "or") && operands.size() == 3 &&
                          operands[2].kind == Operand::Kind::integer;
        const bool copied = (instruction.opcode == "mov" || instruction.opcode == "cvta") && operands.size() == 2;
        std::optional<Place> place = adds || copied ? place_of(operands[1], copies) : std::nullopt;
        if (place && adds) place->offset += operands[2].value;  // an `or` is how aligned addresses are added to
        return place;
    }

    /// What was stored in the call's second parameter.
    std::optional<Place> buffer_of(std::size_t call) const {
        const auto& parameters = code_[call].operands.back().parts;
        if (parameters.size() != 2) return std::nullopt;
        const std::optional<Place> parameter = place_of(parameters[1]);
        for (std::size_t at = call; parameter && at-- > 0;) {
            const auto& operands = code_[at].operands;
            if (code_[at].opcode == "st" && operands.size() == 2 && place_of(operands[0]) == parameter) {
                return place_of(operands[1]);
            }
        }
        return std::nullopt;
    }

    /// Adds what the instruction stores in the buffer, but for what later stores cover. False if that is not clear.
    bool add_stored(const Instruction& store, const Place& buffer, PrintfArguments& arguments) const {
        if (store.opcode != "st" || store.operands.size() < 2 || store.types.empty()) return true;
        const std::optional<Place> place = place_of(store.operands[0]);
        if (!place || place->variable != buffer.variable) return true;
        if (place->varies) return false;
        const std::uint32_t bytes = ptx::size_of(store.types[0]);
        const std::optional<Place> value = place_of(store.operands[1]);
        const std::size_t elements = std::max<std::size_t>(store.operands[1].parts.size(), 1);
        for (std::size_t i = 0; i < elements; ++i) {
            const std::int64_t offset = place->offset + static_cast<std::int64_t>(i * bytes) - buffer.offset;
            const auto covers = [&](const PrintfArgument& later) {
                return later.offset < offset + bytes && offset < later.offset + later.bytes;
            };
            if (offset < 0 || offset > bytes_ || std::ranges::any_of(arguments, covers)) continue;
            // Arguments are stored in order, so what lies past the last and comes before the first is another variable.
            if (offset == bytes_ && !arguments.empty() && arguments.front().offset == 0) continue;
            // The compiler widens every argument, so this is a buffer that the program packs itself.
            if (bytes == 1 && offset == 0) return false;
            const PrintfArgument argument{static_cast<std::uint32_t>(offset), bytes, ptx::is_float(store.types[0]),
                                          value && !value->variable};
            arguments.insert(std::ranges::upper_bound(arguments, argument), argument);
        }
        return true;
    }

    const std::uint32_t bytes_;
    const std::vector<ptx::Variable>& variables_;
    const std::vector<Instruction>& code_;
    const ValueFlow values_;
    std::vector<std::vector<std::size_t>> predecessors_;
};

}  // namespace

std::vector<PrintfArguments> find_printf_arguments(const ptx::Function& function, const Instruction& call,
                                                   std::uint32_t bytes) {
    return Search(function, bytes).arguments_of(&call - function.instructions.data());
}

}  // namespace warpsim::checks
