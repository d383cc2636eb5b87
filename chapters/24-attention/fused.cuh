// Attention in one kernel, computed in plain floats. A warp answers one query.
#pragma once

#include "ceil_div.cuh"
#include "problem.cuh"
#include "softmax.cuh"

constexpr int kFusedWarps = 16;
constexpr int kShare = kHeadSize / 32;  // a lane's part of the answer

// Padded, so that lanes can read one column of 32 rows.
using FloatRow = float[kHeadSize + 1];

// The block copies kRows rows into a tile, from `first` on. Rows past `end` are zeros.
template <int kRows>
__device__ void widen_rows(FloatRow (&tile)[kRows], const __half* matrix, int first,
                           int end) {
    for (int row = threadIdx.y; row < kRows; row += kFusedWarps) {
        for (int d = threadIdx.x; d < kHeadSize; d += 32) {
            const int token = first + row;
            tile[row][d] = token < end ? float(row_of(matrix, token)[d]) : 0.0f;
        }
    }
}

__device__ inline float dot(const FloatRow& a, const FloatRow& b) {
    float sum = 0;
    for (int d = 0; d < kHeadSize; ++d) sum += a[d] * b[d];
    return sum;
}

__device__ inline float warp_max(float x) {
    for (int gap = 16; gap > 0; gap /= 2) {
        x = fmaxf(x, __shfl_xor_sync(kAllLanes, x, gap));
    }
    return x;
}

__global__ void attend_fused(Problem all) {
    __shared__ FloatRow q[kFusedWarps], k[32], v[32];
    const Problem p = all.head(blockIdx.y);
    const int lane = threadIdx.x, warp = threadIdx.y;
    widen_rows(q, p.q, blockIdx.x * kFusedWarps, p.queries);

    // region: loop
    float top = -FLT_MAX, sum = 0, answer[kShare] = {};
    for (int first = 0; first < p.keys; first += 32) {
        widen_rows(k, p.k, first, p.keys);
        widen_rows(v, p.v, first, p.keys);
        __syncthreads();

        // Each lane scores one key.
        const bool exists = first + lane < p.keys;
        const float score = exists ? kScale * dot(q[warp], k[lane]) : -INFINITY;

        // Bring all that has been added so far down to the new maximum.
        const float new_top = fmaxf(top, warp_max(score));
        const float shrink = expf(top - new_top);
        top = new_top;
        sum *= shrink;
        for (float& part : answer) part *= shrink;

        // Each lane adds up its own four columns of the values.
        const float my_weight = expf(score - top);
        for (int j = 0; j < 32; ++j) {
            const float weight = __shfl_sync(kAllLanes, my_weight, j);
            sum += weight;
            for (int i = 0; i < kShare; ++i) answer[i] += weight * v[j][32 * i + lane];
        }
        __syncthreads();
    }

    const int query = blockIdx.x * kFusedWarps + warp;
    if (query >= p.queries) return;
    for (int i = 0; i < kShare; ++i)
        row_of(p.out, query)[32 * i + lane] = answer[i] / sum;
    // endregion: loop
}

inline cudaError_t launch_fused(const Problem& p, cudaStream_t stream) {
    const dim3 grid(hello::ceil_div(p.queries, kFusedWarps), p.heads);
    attend_fused<<<grid, dim3(32, kFusedWarps), 0, stream>>>(p);
    return cudaGetLastError();
}
