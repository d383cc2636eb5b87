// The arrays that the kernels work on, and a check of every element that is quick
// enough for gigabytes. The inputs repeat, so the CPU need only work out one period.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"

constexpr int kThreads = 256;
constexpr size_t kPeriod = 1009;

// A grid may not be empty, so no elements get one idle block.
inline unsigned blocks_for(size_t n) {
    return std::max<size_t>(1, hello::ceil_div(n, kThreads));
}

inline float a_at(size_t i) { return i % kPeriod; }
inline float b_at(size_t i) { return i * 7 % kPeriod * 0.5f; }
inline float sum_at(size_t i) { return a_at(i) + b_at(i); }

inline std::vector<float> tabulate(float (*value_at)(size_t), size_t n) {
    std::vector<float> values(n);
    for (size_t i = 0; i < n; ++i) values[i] = value_at(i);
    return values;
}

__global__ void repeat(const float* period, float* out, size_t n) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n) out[i] = period[i % kPeriod];
}

__global__ void find_wrong(const float* period, const float* got, size_t n,
                           int* wrong) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n && got[i] != period[i % kPeriod]) *wrong = 1;
}

struct Arrays {
    explicit Arrays(size_t size) : n(size), a(n), b(n), c(n) {
        const hello::DeviceBuffer<float> period_a(tabulate(a_at, kPeriod)),
            period_b(tabulate(b_at, kPeriod));
        repeat<<<blocks_for(n), kThreads>>>(period_a.data(), a.data(), n);
        repeat<<<blocks_for(n), kThreads>>>(period_b.data(), b.data(), n);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaDeviceSynchronize());
    }

    // Ends the program unless `launch` leaves want_at(i) in every c[i].
    template <typename Launch>
    void check(const char* name, Launch launch, float (*want_at)(size_t)) const {
        // All ones is a NaN, so that no kernel can pass on the last one's answer.
        if (n > 0) CUDA_CHECK(cudaMemset(c.data(), 0xff, c.bytes()));
        launch();
        CUDA_CHECK_LAUNCH();
        const hello::DeviceBuffer<float> period(tabulate(want_at, kPeriod));
        const hello::DeviceBuffer<int> wrong(std::vector<int>{0});
        find_wrong<<<blocks_for(n), kThreads>>>(period.data(), c.data(), n,
                                                wrong.data());
        CUDA_CHECK_LAUNCH();
        if (wrong.to_host()[0] == 0) return;
        printf("mismatch: %s, on %zu elements\n", name, n);
        exit(EXIT_FAILURE);
    }

    size_t n;
    hello::DeviceBuffer<float> a, b, c;
};
