// Runs a kernel that writes one int a thread, and prints what it wrote.
#pragma once

#include <cstdio>
#include <vector>

#include "support.cuh"

__device__ inline int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

/// Prints the first values, and a digest of all.
inline void show(const char* name, const int* d_out, int count) {
    std::vector<int> out(count);
    CUDA_CHECK(cudaMemcpy(out.data(), d_out, count * sizeof(int), cudaMemcpyDeviceToHost));
    unsigned digest = 0;
    for (const int value : out) digest = digest * 1000003U + value;
    std::printf("%s: %08x |", name, digest);
    for (int i = 0; i < count && i < 8; ++i) std::printf(" %d", out[i]);
    std::printf("\n");
}

inline int* zeroed(int count) {
    int* d_out = nullptr;
    CUDA_CHECK(cudaMalloc(&d_out, count * sizeof(int)));
    CUDA_CHECK(cudaMemset(d_out, 0, count * sizeof(int)));
    return d_out;
}

template <typename... Parameters, typename... Arguments>
void run(const char* name, void (*kernel)(int*, Parameters...), int blocks, int threads, Arguments... arguments) {
    int* d_out = zeroed(blocks * threads);
    kernel<<<blocks, threads, 4096>>>(d_out, arguments...);
    CUDA_CHECK(cudaGetLastError());
    show(name, d_out, blocks * threads);
    CUDA_CHECK(cudaFree(d_out));
}

#define RUN(kernel, ...) run(#kernel, kernel, __VA_ARGS__)
