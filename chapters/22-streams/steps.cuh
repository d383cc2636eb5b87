// The three steps of this chapter's job: copy in, compute, copy out.
#pragma once

#include <algorithm>
#include <cstddef>

#include "ceil_div.cuh"
#include "check.cuh"

constexpr int kSteps = 1024;
constexpr float kDecay = 0.999f;

// `in` and `out` may be the same array.
__global__ void churn(const float* in, float* out, size_t n) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float x = in[i];
    for (int step = 0; step < kSteps; ++step) x = fmaf(x, kDecay, 1.0f);
    out[i] = x;
}

// region: job
struct Job {
    const float* h_in;
    float* h_out;
    size_t n;

    size_t chunks(size_t size) const { return hello::ceil_div(n, size); }
    Job chunk(size_t number, size_t size) const {
        const size_t first = number * size;
        return {h_in + first, h_out + first, std::min(size, n - first)};
    }
};
// endregion: job

// region: steps
inline void copy_in(Job job, float* d_data, cudaStream_t stream) {
    CUDA_CHECK(cudaMemcpyAsync(d_data, job.h_in, job.n * sizeof(float),
                               cudaMemcpyHostToDevice, stream));
}

inline void compute(Job job, float* d_data, cudaStream_t stream) {
    if (job.n == 0) return;
    churn<<<hello::ceil_div(job.n, 256), 256, 0, stream>>>(d_data, d_data, job.n);
    CUDA_CHECK_LAUNCH();
}

inline void copy_out(Job job, float* d_data, cudaStream_t stream) {
    CUDA_CHECK(cudaMemcpyAsync(job.h_out, d_data, job.n * sizeof(float),
                               cudaMemcpyDeviceToHost, stream));
}

inline void all_three(Job job, float* d_data, cudaStream_t stream) {
    copy_in(job, d_data, stream);
    compute(job, d_data, stream);
    copy_out(job, d_data, stream);
}
// endregion: steps
