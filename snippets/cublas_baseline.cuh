/// @file
/// cuBLAS as a benchmark's baseline, in a program whose test builds without it.
#pragma once

#include "bench.cuh"

#if defined(HELLO_BENCH) && __has_include(<cublas_v2.h>)
#include "cublas_check.cuh"
#define HELLO_CUBLAS 1
#else
/// 1 in a benchmark's build with a toolkit that has cuBLAS, and otherwise 0. Where it
/// is 1, `cublas_check.cuh` has been included.
#define HELLO_CUBLAS 0
#endif

namespace hello {

/// Ends the program, and says how to get cuBLAS. It is the whole of a benchmark where
/// `HELLO_CUBLAS` is 0.
[[noreturn]] inline void bench_needs_cublas() {
    bench_needs("cuBLAS",
                "./hello bench offers to install it. With a CUDA Toolkit of your own, "
                "add cuBLAS, and compile with -DHELLO_BENCH -lcublas.");
}

}  // namespace hello
