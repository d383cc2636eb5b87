// The entry points of `nvcc --default-stream per-thread`: the ordinary ones, with another meaning for the null stream.
#include <utility>

#include "runtime/api/call.h"

namespace {

template <auto kOrdinary>
struct PerThread;

template <typename... Parameters, cudaError_t (*kOrdinary)(Parameters...)>
struct PerThread<kOrdinary> {
    static cudaError_t call(Parameters... arguments) {
        bool& is_own = warpsim::runtime::thread_state().null_stream_is_own;
        const bool before = std::exchange(is_own, true);
        const cudaError_t result = kOrdinary(arguments...);
        is_own = before;
        return result;
    }
};

}  // namespace

// An indirect function is the one way to give a template's instance a C name without spelling out its parameters.
// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define ENTRY(name)
#define PER_THREAD(name, suffix)                                                    \
    extern "C" decltype(&name) resolve_##name() { return &PerThread<&name>::call; } \
    WARPSIM_EXPORT decltype(name) name##suffix __attribute__((ifunc("resolve_" #name)));
#include "runtime/api/entry_points.inc"
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
