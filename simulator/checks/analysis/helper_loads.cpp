#include "checks/analysis/helper_loads.h"

#include <algorithm>

#include "checks/analysis/load_purpose.h"

namespace warpsim::checks {
namespace {

constexpr int kMostReturns = 3;

bool may_meet_a_call(const FunctionCode& code, const ptx::Instruction& load) {
    if (load.opcode != "ld" || load.has("param") || load.has("local")) return false;
    // In a debug build, what a test decides is likely to call something.
    return code.function.result_count != 0 || (code.module.debug && steers(code, load)) ||
           code.values.reaches(load, [](const ptx::Instruction& user) { return user.has("param"); });
}

}  // namespace

std::vector<SourceLine> HelperLoads::repeats_at(const FunctionCode& code, const ptx::Instruction& load) {
    if (!may_meet_a_call(code, load)) return {};
    Functions receivers;
    add_receivers(code.module, code.function, kMostReturns, receivers);
    std::set<SourceLine> lines;
    for (const ptx::Function* receiver : receivers) {
        const Whole& whole = wholes_.try_emplace(receiver, code.module, *receiver).first->second;
        for (const ptx::Instruction* copy : whole.inlined.copies_of(load)) {
            const LoadPurpose purpose = study_load(whole.code, *copy);
            lines.insert(purpose.repeats_at.begin(), purpose.repeats_at.end());
        }
    }
    return {lines.begin(), lines.end()};
}

/// The function, and those that what it returns may reach.
void HelperLoads::add_receivers(const ptx::Module& module, const ptx::Function& function, int depth, Functions& found) {
    found.insert(&function);
    if (function.result_count == 0 || depth == 0) return;
    const auto [callers, is_new] = callers_.try_emplace(&module);
    if (is_new) {
        for (const ptx::Function& caller : module.functions) {
            for (const ptx::Instruction& call : caller.instructions) {
                if (call.opcode != "call") continue;
                const auto name = std::ranges::find(call.operands, ptx::Operand::Kind::name, &ptx::Operand::kind);
                if (name != call.operands.end()) callers->second[name->name].insert(&caller);
            }
        }
    }
    for (const ptx::Function* caller : callers->second[function.name]) add_receivers(module, *caller, depth - 1, found);
}

}  // namespace warpsim::checks
