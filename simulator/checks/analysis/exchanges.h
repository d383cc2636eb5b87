// How a value gets from one thread to others: by a shuffle, by a vote, or through shared memory.
#pragma once

#include <vector>

#include "checks/analysis/control_flow.h"
#include "checks/analysis/value_flow.h"

namespace warpsim::checks {

class FunctionCode;

class Exchanges {
public:
    explicit Exchanges(const FunctionCode& code);

    /// The instructions whose results get what `user` takes from the register: a shuffle or a vote itself, or for a
    /// store to a shared variable that is tested, all its loads. Empty for any other use.
    ControlFlow::Instructions receivers(const ptx::Instruction& user, ValueFlow::Register reg) const;
    /// The other way round: what a shuffle, or a load of such a variable, may get. Empty for any other instruction.
    std::vector<const ptx::Operand*> sources(const ptx::Instruction& receiver) const;

private:
    struct SharedVariable {
        SymbolicAddress name;
        ControlFlow::Instructions loads, stores;
        bool has_other_readers = false;
    };

    std::vector<SharedVariable> variables_;
};

}  // namespace warpsim::checks
