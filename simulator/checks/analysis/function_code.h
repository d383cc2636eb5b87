// One PTX function, with the questions that several studies ask of it. A debug build calls a function for each atomic
// and fence, and the answers here look through that.
#pragma once

#include <optional>
#include <vector>

#include "checks/analysis/control_flow.h"
#include "checks/analysis/exchanges.h"
#include "checks/analysis/value_flow.h"
#include "checks/common/tally.h"

namespace warpsim::checks {

/// A store or an atomic, to memory that other threads can reach.
struct Write {
    enum class Kind : std::uint8_t {
        store,
        claim,  ///< an atomic that changes nothing if it is repeated: a swap, an `and`, an `or`
        relax,  ///< an atomic minimum or maximum
        count,  ///< any other atomic
    };
    Kind kind = Kind::store;
    const ptx::Operand* address = nullptr;
    const ptx::Operand* value = nullptr;
    const ptx::Instruction* result = nullptr;  ///< gives the old value; null if none does
};

/// What some values are computed from, followed back as far as the loads.
struct Origins {
    bool thread_index = false, block_index = false;
    std::vector<const ptx::Instruction*> fetches;  ///< loads, and all else that is not arithmetic
    std::vector<SymbolicAddress> arrays;           ///< variables, and parameters as wide as a pointer
};

/// Not safe to use from several threads at once.
class FunctionCode {
public:
    FunctionCode(const ptx::Module& owner, const ptx::Function& of) : module(owner), function(of), values(of) {}

    const ControlFlow& control() const { return control_ ? *control_ : control_.emplace(function); }
    const Exchanges& exchanges() const { return exchanges_ ? *exchanges_ : exchanges_.emplace(*this); }
    /// Each instruction that has a write_of(), with that.
    using Writes = std::vector<std::pair<const ptx::Instruction*, Write>>;
    const Writes& writes() const;

    /// Null unless the instruction is a call of a function that the module defines.
    const ptx::Function* callee(const ptx::Instruction& call) const;
    /// The instruction itself, or for a call the one that fetches what it returns. Null if there is no result.
    const ptx::Instruction* result_of(const ptx::Instruction& instruction) const;
    std::optional<Write> write_of(const ptx::Instruction& instruction) const;
    /// The call to which a store passes an argument; null for any other instruction.
    const ptx::Instruction* call_given(const ptx::Instruction& store) const;

    /// With `across_threads`, a value is also followed back through shuffles and shared memory.
    Origins origins(const ptx::Operand& operand, bool across_threads = false) const;
    /// Whether threads of one block may see different values in it; with `across_blocks`, threads of one grid.
    bool varies(const ptx::Operand& operand, bool across_blocks) const;
    /// Whether the two are computed in the same way from the same things. Memory is taken not to change in between.
    bool same_value(const ptx::Operand& a, const ptx::Operand& b) const;
    /// The same for addresses, in brackets or not.
    bool same_address(const ptx::Operand& a, const ptx::Operand& b) const { return distance(a, b) == 0; }
    bool loads_from(const ptx::Instruction& instruction, const ptx::Operand& address) const {
        return instruction.opcode == "ld" && same_address(*ptx::address_operand(instruction), address);
    }
    bool share_an_array(const ptx::Operand& a, const ptx::Operand& b) const;
    /// `a - b`, for integers or addresses that differ only by a constant.
    std::optional<std::int64_t> distance(const ptx::Operand& a, const ptx::Operand& b) const;
    /// An integer or an address, without the constants that are added to it, and its copies and changes of width.
    struct Sum {
        const ptx::Operand* base;
        std::int64_t offset;
    };
    Sum split(const ptx::Operand& operand) const;
    /// The same, but a register that several instructions write holds the sum that the last one before `use` makes.
    Sum split_at(const ptx::Operand& operand, const ptx::Instruction& use) const;
    /// Null unless the operand is a register that one instruction alone writes.
    const ptx::Instruction* only_definition(const ptx::Operand& operand) const;

    /// The instruction's line, then those of the calls through which it was inlined.
    std::vector<SourceLine> lines_of(const ptx::Instruction& instruction) const;

    const ptx::Module& module;
    const ptx::Function& function;
    const ValueFlow values;

private:
    const ptx::Operand& without_copies(const ptx::Operand& operand) const;
    bool same_value(const ptx::Operand& a, const ptx::Operand& b, int& steps_left) const;

    mutable std::optional<ControlFlow> control_;
    mutable std::optional<Exchanges> exchanges_;
    mutable std::optional<Writes> writes_;
};

}  // namespace warpsim::checks
