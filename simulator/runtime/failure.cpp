#include "runtime/failure.h"

#include <cstdio>
#include <cstdlib>

#include "platform/host_stack.h"
#include "report/other_libraries.h"
#include "runtime/api/refused.h"
#include "runtime/embedding.h"

namespace warpsim::runtime {

void fail(cudaError_t code, Cause cause) { throw Failure{code, std::move(cause)}; }

void fail_on_null() {
    fail(cudaErrorInvalidValue, {{"an argument is a null pointer", "有一个参数是空指针"},
                                 {"where the call gives something back, pass the address of a variable, with &.",
                                  "需要带回结果的参数，请用 & 传入变量的地址。"}});
}

void refuse_call(const char* name) {
    const report::OtherLibrary* library = report::library_of_function(name);
    refuse(library != nullptr ? library->refusal(name) : say("warpsim does not support {}", "warpsim 不支持 {}", name));
}

void refuse(const report::Text& message) { refuse(message, at(platform::capture_host_stack(), {})); }

void refuse(const report::Text& message, report::Location location) {
    current_session().findings.add({.kind = report::Kind::unsupported,
                                    .message = message,
                                    .locations = {std::move(location)},
                                    .counts_threads = false});
    exit_refused();
}

void exit_refused() {
    std::fflush(nullptr);
    std::_Exit(2);
}

}  // namespace warpsim::runtime
