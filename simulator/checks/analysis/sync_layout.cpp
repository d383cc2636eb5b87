#include "checks/analysis/sync_layout.h"

#include <algorithm>
#include <map>

namespace warpsim::checks {

using machine::Site;
using ptx::Instruction;

namespace {

using enum SyncLayout::Deed;

unsigned own_deeds(const Instruction& instruction) {
    const ptx::Effects effects = ptx::effects_of(instruction);
    const unsigned fence = instruction.has("cta") ? kBlockFence : kDeviceFence;
    if (!effects.is_known) return 0;
    switch (effects.order) {
        case ptx::Order::fence: return fence;
        case ptx::Order::copies: return instruction.has("commit_group") ? 0 : kCopyWait;
        case ptx::Order::warp: return kWarpBarrier;
        case ptx::Order::block: return kBlockBarrier;
        case ptx::Order::mbarrier: return effects.writes_memory ? kMbarrier | kSignal | kBlockFence : kMbarrier | kPoll;
        default: break;
    }
    const bool releases = instruction.has("release") || instruction.has("acq_rel");
    const bool has_order = releases || instruction.has("relaxed") || instruction.has("acquire");
    if (!has_order && !effects.is_atomic() && !instruction.has("volatile")) return 0;
    return (releases ? fence : 0) | (has_order ? kMemoryOrder : 0) | (effects.writes_memory ? kSignal : 0) |
           (effects.has_result ? kPoll : 0);
}

unsigned deeds_through_calls(const FunctionCode& code, const Instruction& instruction,
                             std::map<const ptx::Function*, unsigned>& known) {
    if (ptx::effects_of(instruction).transfer != ptx::Transfer::call) return own_deeds(instruction);
    const ptx::Function* callee = code.callee(instruction);
    if (callee == nullptr) return 0;
    const auto [entry, is_new] = known.try_emplace(callee, 0);
    if (is_new) {
        for (const Instruction& inner : callee->instructions) entry->second |= deeds_through_calls(code, inner, known);
    }
    return entry->second;
}

}  // namespace

SyncLayout::SyncLayout(const FunctionCode& code) : code_(code) {
    std::map<const ptx::Function*, unsigned> known;
    for (const Instruction& instruction : code.function.instructions) {
        deeds_.push_back(deeds_through_calls(code, instruction, known));
    }
}

bool SyncLayout::has(unsigned deeds) const {
    return std::ranges::any_of(deeds_, [&](unsigned own) { return (own & deeds) != 0; });
}

bool SyncLayout::lies_between(const Site& a, const Site& b, unsigned deeds) const {
    const auto [from, to] = std::minmax(a.instruction, b.instruction);
    return std::any_of(from, to, [&](const Instruction& instruction) { return (deeds_of(instruction) & deeds) != 0; });
}

bool SyncLayout::lies_on(const Instruction& instruction, const Site& site) const {
    // An unrolled loop has a copy of the line for each round.
    if (instruction.opcode != site.instruction->opcode) return false;
    const std::vector<SourceLine> lines = code_.lines_of(instruction);
    return &instruction == site.instruction || std::ranges::find(lines, line_of(site)) != lines.end();
}

bool SyncLayout::leads_past(const Site& from, const Site& to, unsigned deeds) const {
    const auto stops = [&](const Instruction& instruction) { return (deeds_of(instruction) & deeds) != 0; };
    return std::ranges::any_of(code_.control().after(*from.instruction, stops),
                               [&](const Instruction* instruction) { return lies_on(*instruction, to); });
}

bool SyncLayout::is_wait(const Instruction& poll, bool must_loop) const {
    const Instruction* result = code_.result_of(poll);
    if ((deeds_of(poll) & kPoll) == 0) return false;
    // A function of the reader's that polls and returns nothing, such as lock(), does its own waiting.
    if (result == nullptr || (deeds_of(poll) & kMbarrier) != 0) return true;
    const auto reaches = [&](const auto& test) { return code_.values.reaches(*result, test); };
    const bool retries =
        reaches([&](const Instruction& user) { return &user == &poll || code_.call_given(user) == &poll; });
    // One thread often takes the ticket and passes it to its block through shared memory.
    const bool decides = reaches([](const Instruction& user) { return user.opcode == "setp" || user.has("shared"); });
    if (retries || !decides) return false;
    const auto works = [&](const Instruction& other) {
        return code_.write_of(other) || (deeds_of(other) & kBlockBarrier) != 0;
    };
    return !must_loop || holds(code_.control().after(poll, works), &poll);
}

std::optional<Handoff> SyncLayout::handoff(const Site& from, const Site& to, bool waits) const {
    const ControlFlow& control = code_.control();
    const bool follows_wait = std::ranges::any_of(code_.function.instructions, [&](const Instruction& poll) {
        return is_wait(poll, waits) && holds(control.after(poll), to.instruction);
    });
    if (!follows_wait) return std::nullopt;

    const auto signals = [&](const Instruction& instruction) {
        return (deeds_of(instruction) & kSignal) != 0 && !lies_on(instruction, from) && !lies_on(instruction, to);
    };
    const Instruction* signal = nullptr;
    const ControlFlow::Instructions reached = control.after(*from.instruction, signals);
    for (const Instruction* instruction : reached) {
        if (signals(*instruction) && (signal == nullptr || signal < from.instruction)) signal = instruction;
    }
    if (signal == nullptr) return std::nullopt;
    unsigned on_the_way = 0;
    for (const Instruction* instruction : reached) on_the_way |= deeds_of(*instruction);
    const auto is_barrier = [&](const Instruction& each) { return (deeds_of(each) & kBlockBarrier) != 0; };
    const auto parts_threads = [&](const Instruction* branch) {
        return code_.origins(*branch->guard).thread_index && !holds(control.deciders(*from.instruction), branch) &&
               holds(reached, branch);
    };
    Handoff handoff{.has_barrier = is_barrier(*signal) || !holds(control.after(*from.instruction, is_barrier), signal),
                    .is_by_few = std::ranges::any_of(control.deciders(*signal), parts_threads),
                    .is_mbarrier = (deeds_of(*signal) & kMbarrier) != 0,
                    .has_memory_order = (deeds_of(*signal) & kMemoryOrder) != 0};
    if ((on_the_way & kBlockFence) != 0) handoff.fence = Handoff::Fence::block;
    if ((on_the_way & kDeviceFence) != 0) handoff.fence = Handoff::Fence::device;
    handoff.signal_line = line_beside(*signal, from);
    return handoff;
}

std::uint32_t SyncLayout::unanswered_signal(const Site& from) const {
    if (std::ranges::any_of(code_.function.instructions, [&](const Instruction& poll) { return is_wait(poll, false); }))
        return 0;
    const auto fences = [&](const Instruction& each) { return (deeds_of(each) & (kBlockFence | kDeviceFence)) != 0; };
    const auto writes = [&](const Instruction& each) { return code_.write_of(each).has_value(); };
    for (const Instruction* fence : code_.control().after(*from.instruction, fences)) {
        if (!fences(*fence)) continue;
        for (const Instruction* next : code_.control().after(*fence, writes)) {
            if (writes(*next) && !code_.varies(*code_.write_of(*next)->value, true) &&
                code_.origins(*code_.write_of(*next)->value).fetches.empty()) {
                return line_beside(*next, from);
            }
        }
    }
    return 0;
}

std::uint32_t SyncLayout::release_before(const Site& read, const Site& copy) const {
    const auto waits = [&](const Instruction& each) { return (deeds_of(each) & kPoll) != 0; };
    const auto commits = [&](const Instruction& arrival) {
        return std::ranges::any_of(code_.function.instructions, [&](const Instruction& each) {
            return lies_on(each, copy) && holds(code_.control().after(each, waits), &arrival);
        });
    };
    for (const Instruction& arrival : code_.function.instructions) {
        if ((deeds_of(arrival) & (kMbarrier | kSignal | kPoll)) == (kMbarrier | kSignal) &&
            holds(code_.control().after(arrival, waits), read.instruction) && !commits(arrival)) {
            return line_beside(arrival, read);
        }
    }
    return 0;
}

std::uint32_t SyncLayout::line_beside(const Instruction& instruction, const Site& site) const {
    const std::vector<SourceLine> lines = code_.lines_of(instruction);
    const auto own = std::ranges::find(lines, site.file, &SourceLine::first);
    return own != lines.end() ? own->second : 0;
}

SyncLayout::Divergence SyncLayout::divergence(const Instruction& a, const Instruction& b) const {
    Divergence found;
    for (const Instruction& branch : code_.function.instructions) {
        if (!branch.guard || !code_.control().is_branch(branch)) continue;
        const ControlFlow::Instructions decided = code_.control().decided_by(branch);
        const bool has_a = holds(decided, &a), has_b = holds(decided, &b);
        if ((!has_a && !has_b) || !code_.varies(*branch.guard, false)) continue;
        // Two arms say less: the compiler may have copied into one of them what follows the branch.
        const auto leaves = [&](const Instruction& other) { return !holds(decided, &other); };
        const auto leads = [&](const Instruction& from, const Instruction& to) {
            return holds(code_.control().after(from, leaves), &to);
        };
        if (has_a && has_b && (leads(a, b) || leads(b, a))) return {true, &branch};
        found.either = true;
    }
    return found;
}

}  // namespace warpsim::checks
