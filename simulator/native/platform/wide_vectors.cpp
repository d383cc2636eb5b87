#include "platform/wide_vectors.h"

#include <cstdlib>

namespace warpsim::platform {

// WARPSIM_BASELINE_CPU lets tests reach the code that a processor without AVX2 gets.
bool has_wide_vectors() {
    // The first caller may be a static initialiser of the reader's program.
    static const bool wide =
        (__builtin_cpu_init(), __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                                   __builtin_cpu_supports("bmi2") && std::getenv("WARPSIM_BASELINE_CPU") == nullptr);
    return wide;
}

}  // namespace warpsim::platform
