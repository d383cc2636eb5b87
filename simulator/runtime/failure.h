// How any part of the runtime makes the current API call fail. api() turns it into a return code and a finding.
#pragma once

#include "checks/common/wording.h"
#include "checks/host/failed_call.h"
#include "runtime/cuda_api.h"

namespace warpsim::runtime {

using checks::at;
using checks::say;
using checks::host::Cause;

struct Failure {
    cudaError_t code = cudaErrorUnknown;
    Cause cause;
    bool is_finding = true;  ///< false where another finding has explained it, or a program may well try its luck
};

[[noreturn]] void fail(cudaError_t code, Cause cause = {});
[[noreturn]] void fail_on_null();

inline void require(bool condition, cudaError_t code = cudaErrorInvalidValue) {
    if (!condition) fail(code);
}

/// Names something that the simulator cannot do, by default at the host's current line, and ends the program.
[[noreturn]] void refuse(const report::Text& message);
[[noreturn]] void refuse(const report::Text& message, report::Location location);
/// For a refusal that has been reported already.
[[noreturn]] void exit_refused();

}  // namespace warpsim::runtime
