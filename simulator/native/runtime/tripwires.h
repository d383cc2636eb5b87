// Finds the host's direct uses of __device__ and __constant__ variables.
//
// Their stand-ins share pages with the program's own variables, so those cannot be closed. Instead each instruction
// that names one gets a breakpoint, for one use. From there the thread runs an instruction at a time, until it uses
// the stand-in's bytes or hands its address to the runtime. A call into a library that is not given the address runs
// at full speed, up to another breakpoint. So does a library's call of malloc or read, which are the simulator's.
#pragma once

#include <ucontext.h>

#include <atomic>
#include <map>
#include <mutex>

#include "machine/memory.h"
#include "report/finding.h"

namespace warpsim::native {

class Tripwires {
public:
    Tripwires(machine::Memory& memory, report::Sink& sink) : memory_(memory), sink_(sink) {}

    /// Sets the breakpoints for the stand-ins between these addresses. Returns whether there are any.
    bool arm(machine::Address low, machine::Address high);
    enum class Verdict : std::uint8_t { not_ours, go_on, one_step };
    /// For SIGTRAP, after a breakpoint or a step.
    Verdict on_trap(bool is_step, greg_t* registers);

private:
    struct Wire {
        std::uint8_t original = 0;
        const machine::StandIn* variable = nullptr;
        unsigned steps = 0;                    ///< taken so far, where it is set after a call
        machine::Address back_in_program = 0;  ///< where it is set in a library: the place that this returns to
    };

    void arm_code(machine::Address begin, machine::Address end, machine::Address low, machine::Address high);
    void set(machine::Address code, Wire wire);
    /// If there is a breakpoint, takes it away and begins this thread's pursuit there.
    bool trip(machine::Address code);
    void resume_after_call();
    /// For a thread that is about to run the simulator's code.
    void resume_after_simulator(const greg_t* registers, bool comes_from_library);
    void report_use(const machine::StandIn& variable, bool is_write, machine::Address code);
    /// Looks at the instruction that is about to run. Returns whether to look at the next one too.
    bool follow(const greg_t* registers);

    machine::Memory& memory_;
    report::Sink& sink_;
    std::mutex mutex_;
    std::map<machine::Address, Wire> wires_;  ///< cleared ones stay, for other threads that have hit them
    std::atomic<std::uint64_t> steps_ = 0;
};

/// Null until a file has registered a stand-in. Safe in a signal handler.
Tripwires* tripwires();

}  // namespace warpsim::native
