// One addition, with its threads laid over memory in five ways.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ceil_div.cuh"
#include "check.cuh"

constexpr int kThreads = 256;

// A grid may not be empty, so no work gets one idle block.
inline unsigned blocks_for(size_t threads) {
    return threads == 0 ? 1 : hello::ceil_div(threads, kThreads);
}

// region: every
__device__ size_t thread_index() {
    return size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

__global__ void add_every(const float* a, const float* b, float* c, size_t n,
                          int stride) {
    const size_t i = thread_index() * stride;
    if (i < n) c[i] = a[i] + b[i];
}
// endregion: every

// region: runs
constexpr int kRun = 32;

__global__ void add_runs(const float* a, const float* b, float* c, size_t n) {
    const size_t first = thread_index() * kRun;
    for (size_t i = first; i < first + kRun && i < n; ++i) {
        c[i] = a[i] + b[i];
    }
}
// endregion: runs

// region: ones
__global__ void add_ones(const float* a, const float* b, float* c, size_t n) {
    const size_t i = thread_index();
    if (i < n) c[i] = a[i] + b[i];
}
// endregion: ones

// region: particles
struct Particle {
    float x, y, z;
    float vx, vy, vz;
    float kinetic, potential;
};

__global__ void add_fields(const Particle* p, float* energy, size_t n) {
    const size_t i = thread_index();
    if (i < n) energy[i] = p[i].kinetic + p[i].potential;
}
// endregion: particles

// region: columns
struct Particles {  // each points to an array of n
    float *x, *y, *z;
    float *vx, *vy, *vz;
    float *kinetic, *potential;
};

__global__ void add_columns(Particles p, float* energy, size_t n) {
    const size_t i = thread_index();
    if (i < n) energy[i] = p.kinetic[i] + p.potential[i];
}
// endregion: columns

// region: fours
// All three pointers must be multiples of 16.
__global__ void add_fours(const float* a, const float* b, float* c, size_t n) {
    const size_t i = thread_index();
    if (i < n / 4) {
        const float4 x = reinterpret_cast<const float4*>(a)[i];
        const float4 y = reinterpret_cast<const float4*>(b)[i];
        const float4 sum = {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w};
        reinterpret_cast<float4*>(c)[i] = sum;
    }
    const size_t tail = n / 4 * 4 + i;
    if (tail < n) c[tail] = a[tail] + b[tail];
}
// endregion: fours

// region: add
inline bool is_aligned(const float* p) {
    return reinterpret_cast<uintptr_t>(p) % alignof(float4) == 0;
}

inline void add(const float* a, const float* b, float* c, size_t n) {
    if (is_aligned(a) && is_aligned(b) && is_aligned(c)) {
        add_fours<<<blocks_for(hello::ceil_div(n, 4)), kThreads>>>(a, b, c, n);
    } else {
        add_ones<<<blocks_for(n), kThreads>>>(a, b, c, n);
    }
    CUDA_CHECK_LAUNCH();
}
// endregion: add
