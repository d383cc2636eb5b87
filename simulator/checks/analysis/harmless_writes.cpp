#include "checks/analysis/harmless_writes.h"

#include <algorithm>

#include "checks/analysis/guards.h"

namespace warpsim::checks {
namespace {

using ptx::Instruction;
using ptx::Operand;
using Instructions = ControlFlow::Instructions;
using Register = ValueFlow::Register;

/// An instruction that does more with a value than hand it on.
struct Use {
    const Instruction* user;
    Register reg;

    bool tests_equality() const { return ptx::effects_of(*user).dependence == ptx::Dependence::compare; }
    /// Of a comparison.
    const Operand& other_side() const {
        const Operand& left = user->operands[1];
        return user->operands[left.kind == Operand::Kind::reg && left.index == reg ? 2 : 1];
    }
};

bool keeps_value(const Instruction& user) {
    const ptx::Effects effects = ptx::effects_of(user);
    const bool narrows =
        user.opcode == "cvt" || (user.opcode == "and" && user.operands[2].kind == Operand::Kind::integer);
    return effects.is_pure() &&
           (narrows || effects.dependence == ptx::Dependence::copy || effects.dependence == ptx::Dependence::choice);
}

/// In whichever thread the value ends up.
std::vector<Use> uses_of(const FunctionCode& code, const Instruction& load) {
    std::vector<Use> uses;
    std::vector<Register> copies = ptx::registers_written(load);
    for (std::size_t next = 0; next < copies.size(); ++next) {
        for (const Instruction* user : code.values.users(copies[next])) {
            const Instructions receivers =
                keeps_value(*user) ? Instructions{user} : code.exchanges().receivers(*user, copies[next]);
            if (receivers.empty()) uses.push_back({user, copies[next]});
            for (const Instruction* receiver : receivers) {
                // A shuffle's second result only says whether the lane exists.
                ptx::RegisterList results = ptx::registers_written(*receiver);
                if (receiver->operands.front().kind == Operand::Kind::pair) results.resize(1);
                for (const Register copy : results) {
                    if (std::ranges::count(copies, copy) == 0) copies.push_back(copy);
                }
            }
        }
    }
    return uses;
}

/// Of what the function loads from the address that it writes.
std::vector<Use> uses_of_old_value(const FunctionCode& code, const Write& write) {
    std::vector<Use> uses;
    for (const Instruction& load : code.function.instructions) {
        if (code.loads_from(load, *write.address)) std::ranges::copy(uses_of(code, load), std::back_inserter(uses));
    }
    return uses;
}

/// Whether a search's write of the next level goes unseen by a test for this one, `level[v] == now`. It does if it
/// replaces only what is not `now` by something else that is not.
bool marks_next_level(const FunctionCode& code, const Write& write, const Operand& now) {
    if (write.kind == Write::Kind::count || code.split(now).base->kind != Operand::Kind::reg) return false;
    if (code.distance(*write.value, now).value_or(0) == 0) {
        // It may be `level[v] + 1`.
        const FunctionCode::Sum value = code.split(*write.value);
        const auto is_level = [&](const Instruction* fetch) {
            return fetch->opcode == "ld" && code.share_an_array(*ptx::address_operand(*fetch), *write.address);
        };
        if (value.offset == 0 || std::ranges::none_of(code.origins(*value.base, true).fetches, is_level)) return false;
    }
    if (write.kind != Write::Kind::store) return true;
    const std::vector<Use> old = uses_of_old_value(code, write);
    return std::ranges::any_of(old, [](const Use& use) { return use.user->opcode == "setp"; }) &&
           std::ranges::none_of(
               old, [&](const Use& use) { return use.tests_equality() && code.distance(use.other_side(), now) == 0; });
}

/// Whether the load comes after `if (x == unvisited) x = next`, or an atomic that does the same. By then this thread
/// or another has made the write.
bool is_made_before(const FunctionCode& code, const Instruction& instruction, const Instruction& load) {
    const Operand& address = *ptx::address_operand(load);
    const Write write = *code.write_of(instruction);
    if (&instruction > &load || write.kind == Write::Kind::count || !code.same_address(*write.address, address))
        return false;
    const bool is_atomic = write.kind != Write::Kind::store;
    if (is_atomic && code.varies(*write.value, true)) return false;
    const auto tests_address = [&](const Instruction* branch) {
        const Origins origins = code.origins(*branch->guard);
        return !origins.thread_index && !origins.block_index && !origins.fetches.empty() &&
               std::ranges::all_of(origins.fetches,
                                   [&](const Instruction* fetch) { return code.loads_from(*fetch, address); });
    };
    const Instructions deciders = code.control().deciders(instruction);
    const auto test = std::ranges::find_if(deciders, tests_address);
    if (test == deciders.end()) return is_atomic && code.control().always_precedes(instruction, load);
    const Instructions outer = code.control().deciders(**test);
    return code.control().always_precedes(**test, load) &&
           std::ranges::all_of(
               deciders, [&](const Instruction* branch) { return holds(outer, branch) || tests_address(branch); });
}

/// Whether the store is made because the load finds the very value that is stored, as in `if (a[i - 1] == x) a[i] = x`.
bool spreads(const FunctionCode& code, const Instruction& load, const Write& store,
             const std::vector<Condition>& conditions) {
    return std::ranges::any_of(uses_of(code, load), [&](const Use& use) {
        const auto condition = std::ranges::find(conditions, use.user, &Condition::comparison);
        return condition != conditions.end() && use.user->has(condition->outcome ? "eq" : "ne") &&
               code.distance(use.other_side(), *store.value) == 0;
    });
}

/// Whether a constant is stored for no reason but what several other elements hold, and so over any value that a test
/// seeks. A test of just one may only save work, as in the sieve of Eratosthenes.
bool overwrites_blindly(const FunctionCode& code, const Write& store, const std::vector<Condition>& conditions) {
    Instructions tested;
    for (const Condition& condition : conditions) {
        for (const Operand& side : std::span(condition.comparison->operands).subspan(1))
            std::ranges::copy(code.origins(side).fetches, std::back_inserter(tested));
    }
    const auto is_neighbor = [&](const Instruction* fetch) {
        return fetch->opcode == "ld" && code.share_an_array(*ptx::address_operand(*fetch), *store.address) &&
               !code.loads_from(*fetch, *store.address);
    };
    const auto is_another = [&](const Instruction* load) {
        return !code.loads_from(*load, *ptx::address_operand(*tested.front()));
    };
    return code.split(*store.value).base->kind != Operand::Kind::reg && std::ranges::all_of(tested, is_neighbor) &&
           std::ranges::any_of(tested, is_another);
}

/// Whether the function may tell that the store was made, so that another round finds what this one has missed.
bool may_ask_for_a_round(const FunctionCode& code, const Instruction& store) {
    const Instructions deciders = code.control().deciders(store);
    return std::ranges::any_of(code.function.instructions, [&](const Instruction& other) {
        const std::optional<Write> flag = code.write_of(other);
        if (!flag) return ptx::effects_of(other).order == ptx::Order::block && code.result_of(other) != nullptr;
        if (code.varies(*flag->address, false) || code.share_an_array(*flag->address, *code.write_of(store)->address))
            return false;
        return flag->kind != Write::Kind::count || code.split(*flag->value).base->kind == Operand::Kind::reg ||
               std::ranges::includes(code.control().deciders(other), deciders);
    });
}

}  // namespace

Instructions writes_unseen_by(const FunctionCode& code, const Instruction& load) {
    const std::vector<Use> uses = uses_of(code, load);
    const bool only_tests = !uses.empty() && std::ranges::all_of(uses, &Use::tests_equality);
    Instructions found;
    for (const auto& [instruction, write] : code.writes()) {
        const auto misses = [&](const Use& test) { return marks_next_level(code, write, test.other_side()); };
        if ((only_tests && std::ranges::all_of(uses, misses)) || is_made_before(code, *instruction, load))
            found.push_back(instruction);
    }
    return found;
}

bool changes_the_test(const FunctionCode& code, const Instruction& load, const Instruction& instruction) {
    const Operand& address = *ptx::address_operand(load);
    const Write write = *code.write_of(instruction);
    // A test of one element by all the threads is an early exit.
    if (write.kind != Write::Kind::store || !code.share_an_array(*write.address, address) ||
        !code.varies(address, true)) {
        return false;
    }
    const std::vector<Condition> conditions = conditions_of(code.function, code.values, instruction);
    return (spreads(code, load, write, conditions) || overwrites_blindly(code, write, conditions)) &&
           !may_ask_for_a_round(code, instruction);
}

}  // namespace warpsim::checks
