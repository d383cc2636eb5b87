#include "checks/analysis/load_purpose.h"

#include <algorithm>
#include <ranges>

#include "checks/analysis/harmless_writes.h"
#include "checks/analysis/rehearsal.h"

namespace warpsim::checks {
namespace {

using ptx::Instruction;
using ptx::Operand;
using Instructions = ControlFlow::Instructions;
using Register = ValueFlow::Register;

/// A value that spreads further than this is no mere test.
constexpr std::size_t kMostFollowed = 64, kMostFollowedAcrossThreads = 512;
constexpr int kDeepestCall = 4;

class Study {
public:
    Study(const FunctionCode& code, const Instruction& load)
        : code_(code), load_(load), address_(*ptx::address_operand(load)) {
        for (const Register reg : ptx::registers_written(load)) follow(reg);
        for (std::size_t next = 0; next < carriers_.size() && next < most_followed(); ++next) {
            for (const Instruction* user : code.values.users(carriers_[next])) visit(*user, carriers_[next]);
        }
        escapes_ |= carriers_.size() > most_followed();
        std::ranges::sort(decided_);
        decided_.erase(std::ranges::unique(decided_).begin(), decided_.end());
    }

    LoadPurpose conclude() const {
        LoadPurpose purpose = what_it_decides();
        const bool is_tested = std::ranges::any_of(carriers_, [&](Register reg) { return is_predicate(reg); });
        if (purpose.spins || !is_tested) return purpose;
        for (const Instruction* write : writes_unseen_by(code_, load_)) {
            if (!is_elsewhere(*code_.write_of(*write))) add_lines(code_, *write, purpose.repeats_at);
        }
        return purpose;
    }

private:
    LoadPurpose what_it_decides() const {
        LoadPurpose purpose{.rewrites_at = rewrites_at_};
        if (decided_.empty()) return purpose;
        const auto trapped = std::ranges::find_if(decided_, [&](const Instruction* each) { return is_trap(*each); });
        if (trapped != decided_.end()) purpose.emptied_loop = code_.lines_of(**trapped);
        purpose.spins = trapped != decided_.end() || is_polled();

        // All that follows a spin depends on it.
        std::vector<Write> own;  // to the loaded address
        const Instruction* own_store = nullptr;
        for (const Instruction* instruction : purpose.spins ? code_.control().after(load_) : decided_) {
            const std::optional<Write> write = code_.write_of(*instruction);
            if (!write || !code_.same_address(*write->address, address_)) continue;
            own.push_back(*write);
            if (write->kind == Write::Kind::store && own_store == nullptr) own_store = instruction;
            add_lines(code_, *instruction, purpose.acts_at);
        }
        const bool toggles = std::ranges::any_of(
            own, [&](const Write& write) { return !code_.same_value(*write.value, *own.front().value); });
        if (purpose.spins && !toggles) purpose.acts_at.clear();

        // `if (mine == now) level[u] = mine + 1` stores what it would with `now`.
        const auto may_store = [&](const Instruction* store) {
            return (holds(decided_, store) && is_pinned()) || is_overwritten_before(*store);
        };
        if (escapes_ || !std::ranges::all_of(stores_, may_store)) return purpose;
        purpose.peeks = trapped == decided_.end() && std::ranges::any_of(own, [&](const Write& write) {
                            return write.result != nullptr && steers(code_, *write.result);
                        });
        purpose.decides_a_count =
            !purpose.peeks && !is_passed_on_ && std::ranges::count(own, Write::Kind::claim, &Write::kind) != 0 &&
            std::ranges::any_of(decided_, [&](const Instruction* each) { return is_count(*each); });
        if (purpose.spins || toggles) return purpose;
        if (own.empty() ? may_count_twice() : !only_marks(own_store)) {
            purpose.decides_a_tally = own_store != nullptr && only_tallies();
            return purpose;
        }
        const bool is_alone = !own.empty() || !is_combined();
        const bool tests_another_element = own.empty() && !is_passed_on_;
        for (const Instruction* instruction : decided_) {
            if (tests_another_element && code_.write_of(*instruction) && changes_the_test(code_, load_, *instruction))
                continue;
            add_if_repeatable(*instruction, is_alone, purpose.repeats_at);
        }
        return purpose;
    }

    /// A shared variable may be read in every round of an unrolled loop.
    std::size_t most_followed() const { return is_passed_on_ ? kMostFollowedAcrossThreads : kMostFollowed; }

    bool is_count(const Instruction& instruction) const {
        return code_.write_of(instruction).value_or(Write{}).kind == Write::Kind::count;
    }

    bool is_predicate(Register reg) const { return code_.function.registers[reg] == ptx::Type::pred; }

    void follow(Register reg) {
        if (std::ranges::find(carriers_, reg) == carriers_.end()) carriers_.push_back(reg);
    }

    void visit(const Instruction& user, Register reg) {
        const ptx::Effects effects = ptx::effects_of(user);
        if (user.guard && user.guard->index == reg) return add_branch(user);
        const Instructions receivers = effects.is_pure() ? Instructions{&user} : code_.exchanges().receivers(user, reg);
        const auto updates_in_place = [&] {
            return user.opcode == "st" && code_.share_an_array(*ptx::address_operand(user), address_);
        };
        if (receivers.empty() || updates_in_place()) return visit_write(user, reg);
        is_passed_on_ |= !effects.is_pure();
        for (const Instruction* receiver : receivers) {
            for (const Register result : ptx::registers_written(*receiver)) follow(result);
        }
    }

    void visit_write(const Instruction& user, Register reg) {
        const Instruction* call = code_.call_given(user);
        const Instruction* writer = call != nullptr ? call : &user;
        const std::optional<Write> write = code_.write_of(*writer);
        if (!write || std::ranges::count(ptx::registers_in(*write->value), reg) == 0) {
            escapes_ = true;
            return;
        }
        if (code_.same_address(*write->address, address_)) add_lines(code_, user, rewrites_at_);
        if (write->kind == Write::Kind::relax) {
            decided_.push_back(writer);
        } else {
            stores_.push_back(writer);
        }
    }

    void add_branch(const Instruction& branch) {
        const Instructions decided =
            code_.control().is_branch(branch) ? code_.control().decided_by(branch) : Instructions{&branch};
        decided_.insert(decided_.end(), decided.begin(), decided.end());
        // A debug build joins the halves of `a && b` in a predicate that has two definitions.
        for (const Instruction* instruction : decided) {
            for (const Register reg : ptx::registers_written(*instruction)) {
                if (is_predicate(reg) && code_.values.definitions(reg).size() > 1) follow(reg);
            }
        }
    }

    /// Whether the value is mixed with other data, or its test with other tests, before it steers.
    bool is_combined() const {
        const auto mixes = [&](const Instruction& user, Register reg) {
            const auto is_other_data = [&](const Operand& input) {
                return input.kind == Operand::Kind::reg && input.index != reg && !code_.origins(input).fetches.empty();
            };
            return ptx::effects_of(user).is_pure() &&
                   !std::ranges::all_of(ptx::registers_written(user),
                                        [&](Register each) { return is_predicate(each); }) &&
                   std::ranges::any_of(std::span(user.operands).subspan(1), is_other_data);
        };
        return std::ranges::any_of(carriers_, [&](Register reg) {
            return std::ranges::any_of(code_.values.users(reg),
                                       [&](const Instruction* user) { return mixes(*user, reg); });
        });
    }

    /// Whether the store is of a register that the load filled, but that is always set afresh on the way there.
    bool is_overwritten_before(const Instruction& store) const {
        const ptx::RegisterList loaded = ptx::registers_written(load_);
        const auto sets = [&](const Instruction& each) {
            return ptx::registers_written(each) == loaded && ptx::registers_read(each).empty();
        };
        return ptx::registers_in(*code_.write_of(store)->value) == loaded &&
               !holds(code_.control().after(load_, sets), &store);
    }

    /// Whether the value is tested for equality with a variable, such as the level that a search has reached.
    bool is_pinned() const {
        const auto is_variable = [&](const Operand& operand) { return operand.kind == Operand::Kind::reg; };
        return std::ranges::any_of(carriers_, [&](Register reg) {
            return std::ranges::any_of(code_.values.users(reg), [&](const Instruction* user) {
                return ptx::effects_of(*user).dependence == ptx::Dependence::compare &&
                       std::ranges::all_of(user->operands, is_variable);
            });
        });
    }

    bool is_trap(const Instruction& instruction) const {
        if (code_.control().can_end(instruction)) return false;
        // In a loop that polls for ever, the load is still inside; and an outer test is not the one that spins.
        const auto entered_from = [&](const Instruction& branch) {
            const auto is_branch = [&](const Instruction& each) { return code_.control().is_branch(each); };
            return holds(code_.control().after(branch, is_branch), &instruction);
        };
        return code_.control().can_end(load_) && std::ranges::any_of(carriers_, [&](Register reg) {
                   return is_predicate(reg) &&
                          std::ranges::any_of(code_.values.users(reg), [&](const Instruction* user) {
                              return code_.control().is_branch(*user) && entered_from(*user);
                          });
               });
    }

    /// Whether a loop can come back to the load, or reach another of the same address, without getting anywhere.
    bool is_polled() const {
        const auto makes_progress = [&](const Instruction& instruction) {
            if (code_.write_of(instruction) || ptx::effects_of(instruction).order == ptx::Order::block) return true;
            const auto moves_on = [&](Register reg) {
                return code_.values.definitions(reg).size() > 1 && !is_predicate(reg) &&
                       std::ranges::find(carriers_, reg) == carriers_.end();
            };
            return std::ranges::any_of(ptx::registers_written(instruction), moves_on) &&
                   code_.values.reaches(instruction, [](const Instruction& user) {
                       return user.guard || ptx::effects_of(user).reads_memory;
                   });
        };
        // The compiler may peel the first round off the loop.
        const Instructions idle = code_.control().after(load_, makes_progress);
        return std::ranges::any_of(idle, [&](const Instruction* other) {
            return other->opcode == load_.opcode && holds(decided_, other) &&
                   code_.same_address(*ptx::address_operand(*other), address_) &&
                   holds(code_.control().after(*other, makes_progress), other);
        });
    }

    /// For a test and then a write of one address: whether it is all the same if two threads both pass the test.
    bool only_marks(const Instruction* own_store) const {
        const Origins tested = code_.origins(address_);
        const Instructions unaffected =
            own_store != nullptr ? writes_made_either_way(code_, load_, *own_store) : Instructions{};
        const auto computes_mark = [&](const Instruction& sum) {
            return own_store != nullptr &&
                   code_.same_value(*code_.split(sum.operands[1]).base,
                                    *code_.split_at(*code_.write_of(*own_store)->value, *own_store).base);
        };
        return std::ranges::none_of(decided_, [&](const Instruction* instruction) {
            const std::optional<Write> write = code_.write_of(*instruction);
            if (!write) return keeps_count(*instruction) && !computes_mark(*instruction);
            return !holds(unaffected, instruction) &&
                   (write->kind == Write::Kind::count || !follows_from(code_.origins(*write->address), tested));
        });
    }

    /// Another thread has its own way to write the loaded address. So a store to the same array that has no test of
    /// its own may be the one that this test is for.
    bool may_count_twice() const {
        const auto is_untested = [&](const Instruction* instruction) {
            const std::optional<Write> write = code_.write_of(*instruction);
            return write && write->kind == Write::Kind::store && code_.share_an_array(*write->address, address_) &&
                   std::ranges::none_of(code_.function.instructions, [&](const Instruction& other) {
                       return code_.loads_from(other, *write->address);
                   });
        };
        const auto counts = [&](const Instruction* each) { return is_count(*each) || keeps_count(*each); };
        return is_passed_on_ && std::ranges::any_of(decided_, is_untested) && std::ranges::any_of(decided_, counts);
    }

    bool only_tallies() const {
        Instructions counts = decided_;
        std::erase_if(counts, [&](const Instruction* each) { return !is_count(*each); });
        return !counts.empty() && std::ranges::all_of(counts, [&](const Instruction* each) {
            const Write count = *code_.write_of(*each);
            const auto is_any = [](const Instruction&) { return true; };
            return !code_.varies(*count.address, true) && !code_.varies(*count.value, true) &&
                   (count.result == nullptr || !code_.values.reaches(*count.result, is_any));
        });
    }

    /// Whether threads that agree on `tested` agree on `place` too.
    bool follows_from(const Origins& place, const Origins& tested) const {
        if ((place.thread_index && !tested.thread_index) || (place.block_index && !tested.block_index)) return false;
        return std::ranges::all_of(place.fetches, [&](const Instruction* fetch) {
            return !code_.varies(fetch->operands.front(), true) ||
                   std::ranges::any_of(tested.fetches, [&](const Instruction* other) {
                       return other == fetch || code_.same_value(other->operands.front(), fetch->operands.front());
                   });
        });
    }

    /// Whether it adds to a variable that lives on after the branch.
    bool keeps_count(const Instruction& instruction) const {
        if (instruction.opcode != "add" && instruction.opcode != "sub") return false;
        const auto outlives = [&](Register reg) {
            const auto is_outside = [&](const Instruction* other) { return !holds(decided_, other); };
            if (std::ranges::none_of(code_.values.definitions(reg), is_outside)) return false;
            const Instructions later = code_.control().after(instruction);
            return std::ranges::any_of(code_.values.users(reg),
                                       [&](const Instruction* user) { return is_outside(user) && holds(later, user); });
        };
        const auto writes_such = [&](const Instruction& other) {
            return holds(decided_, &other) && std::ranges::any_of(ptx::registers_written(other), outlives);
        };
        return writes_such(instruction) || code_.values.reaches(instruction, [&](const Instruction& user) {
            return user.opcode == "mov" && writes_such(user);
        });
    }

    void add_if_repeatable(const Instruction& instruction, bool is_alone, std::vector<SourceLine>& lines) const {
        const std::optional<Write> write = code_.write_of(instruction);
        if (!write) {
            if (is_alone) add_callee(code_, instruction, lines, kDeepestCall);
        } else if (!is_elsewhere(*write) && (write->kind == Write::Kind::relax ||
                                             (is_alone && write->kind != Write::Kind::count && may_be_equal(*write)))) {
            add_lines(code_, instruction, lines);
        }
    }

    /// Whether the load races with some other write, if any. That one may share a line with this, and must not be
    /// excused along with it: `if (x == 7) any = 1; if (any) *out = 1`.
    bool is_elsewhere(const Write& write) const {
        const auto is_to_loaded_array = [&](const Write& each) {
            return code_.share_an_array(*each.address, address_);
        };
        return !is_to_loaded_array(write) && !code_.origins(*write.address).arrays.empty() &&
               std::ranges::any_of(code_.writes() | std::views::values, is_to_loaded_array);
    }

    /// A value that comes from the same array, such as a vertex's level plus one, is left to be compared as it runs.
    bool may_be_equal(const Write& write) const {
        const Origins value = code_.origins(*write.value, true);
        return !value.thread_index && !value.block_index &&
               std::ranges::all_of(value.fetches, [&](const Instruction* fetch) {
                   const Operand* source = ptx::address_operand(*fetch);
                   return !code_.varies(fetch->operands.front(), true) ||
                          (source != nullptr && code_.share_an_array(*source, *write.address));
               });
    }

    static void add_callee(const FunctionCode& caller, const Instruction& call, std::vector<SourceLine>& lines,
                           int depth) {
        const ptx::Function* function = depth > 0 ? caller.callee(call) : nullptr;
        if (function == nullptr) return;
        const FunctionCode code(caller.module, *function);
        for (const Instruction& instruction : function->instructions) {
            const std::optional<Write> write = code.write_of(instruction);
            if (!write) {
                add_callee(code, instruction, lines, depth - 1);
            } else if (write->kind != Write::Kind::count) {
                add_lines(code, instruction, lines);
            }
        }
    }

    static void add_lines(const FunctionCode& code, const Instruction& instruction, std::vector<SourceLine>& lines) {
        for (const SourceLine& line : code.lines_of(instruction)) {
            const auto place = std::ranges::lower_bound(lines, line);
            if (place == lines.end() || *place != line) lines.insert(place, line);
        }
    }

    const FunctionCode& code_;
    const Instruction& load_;
    const Operand& address_;
    std::vector<Register> carriers_;  ///< of the value, and of what is computed from it
    Instructions decided_;
    Instructions stores_;        ///< of the value
    bool is_passed_on_ = false;  ///< to other threads
    bool escapes_ = false;       ///< the value does more than steer or get stored
    std::vector<SourceLine> rewrites_at_;
};

}  // namespace

LoadPurpose study_load(const FunctionCode& code, const Instruction& load) {
    return ptx::address_operand(load) != nullptr ? Study(code, load).conclude() : LoadPurpose{};
}

bool steers(const FunctionCode& code, const Instruction& instruction) {
    return code.values.reaches(instruction, [](const Instruction& user) {
        const ptx::Effects effects = ptx::effects_of(user);
        return user.guard || effects.transfer == ptx::Transfer::jump || effects.order == ptx::Order::block ||
               user.opcode == "vote";
    });
}

}  // namespace warpsim::checks
