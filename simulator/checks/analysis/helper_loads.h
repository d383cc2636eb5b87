// What a load decides when its value goes through calls, as in `if (!visited(level, u)) level[u] = now`.
#pragma once

#include <map>
#include <set>

#include "checks/analysis/inlined_function.h"

namespace warpsim::checks {

class HelperLoads {
public:
    /// LoadPurpose::repeats_at, over all the places where the value ends up. Empty if no call has a part in that.
    std::vector<SourceLine> repeats_at(const FunctionCode& code, const ptx::Instruction& load);

private:
    using Functions = std::set<const ptx::Function*>;

    struct Whole {
        Whole(const ptx::Module& module, const ptx::Function& function)
            : inlined(module, function), code(module, inlined.function) {}

        InlinedFunction inlined;
        FunctionCode code;
    };

    void add_receivers(const ptx::Module& module, const ptx::Function& function, int depth, Functions& found);

    std::map<const ptx::Function*, Whole> wholes_;
    std::map<const ptx::Module*, std::map<std::string_view, Functions>> callers_;  ///< by the callee's name
};

}  // namespace warpsim::checks
