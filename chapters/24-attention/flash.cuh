// Fused attention on the tensor cores. A warp answers kSlabs slabs of 16 queries.
#pragma once

#include <cstdint>

#include "ceil_div.cuh"
#include "problem.cuh"
#include "softmax.cuh"
#include "tensor_core.cuh"

constexpr int kFlashWarps = 4;
constexpr int kFlashThreads = 32 * kFlashWarps;
constexpr int kTileKeys = 64;
constexpr int kChunks = kHeadSize / 8;  // pieces of 16 bytes in a row

// A row of a tile in shared memory.
using Chunks = uint4[kChunks];

// The swizzle: one chunk of eight neighbouring rows covers all the banks.
__device__ inline uint4* chunk_at(Chunks* tile, unsigned row, unsigned chunk) {
    return &tile[row][chunk & 8] + ((chunk ^ row) & 7);
}

// The block starts to copy kRows rows, from `first` on. Rows past `end` become zeros.
template <int kRows>
__device__ void start_copy(Chunks* tile, const __half* matrix, int first, int end) {
    const int row = threadIdx.x / kChunks, chunk = threadIdx.x % kChunks;
    // One address, and constant offsets from it, since this is in the inner loop.
    const auto* from =
        reinterpret_cast<const uint4*>(row_of(matrix, first)) + threadIdx.x;
#pragma unroll
    for (int down = 0; down < kRows; down += kFlashThreads / kChunks) {
        hello::copy_async(chunk_at(tile + down, row, chunk), from + down * kChunks,
                          down < end - first - row);
    }
    hello::commit_copies();
}

// Waits until the whole block's copies have arrived.
__device__ inline void finish_copies() {
    hello::wait_for_copies<0>();
    __syncthreads();
}

// 2 to the power x, in one instruction.
__device__ inline float power_of_two(float x) {
    float result = 0;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(x));
    return result;
}

// Rounds two floats to halves, and puts them in one register.
__device__ inline uint32_t pack(float low, float high) {
    uint32_t pair = 0;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
}

// region: slab
// One lane's share of the work on 16 queries. It has parts of two rows: row 0 is query
// lane / 4, in elements 0 and 1 of each fragment; row 1 is 8 below, in 2 and 3.
struct Slab {
    float scores[kTileKeys / 8][4];
    float answer[kHeadSize / 8][4] = {};
    float top[2] = {-FLT_MAX, -FLT_MAX};
    float sum[2] = {};
};
// endregion: slab

// scores = q * transposed(k). A row of k is just what mma wants as a column of B.
template <int kSlabs>
__device__ void score_keys(Slab (&slabs)[kSlabs], Chunks* q, Chunks* k) {
    const unsigned lane = threadIdx.x % 32;
#pragma unroll
    for (Slab& slab : slabs) memset(slab.scores, 0, sizeof slab.scores);
#pragma unroll
    for (int chunk = 0; chunk < kChunks; chunk += 2) {
        uint32_t a[kSlabs][4], b[4];
#pragma unroll
        for (int s = 0; s < kSlabs; ++s) {
            hello::load_matrices(a[s],
                                 chunk_at(q + 16 * s, lane % 16, chunk + lane / 16));
        }
#pragma unroll
        for (int n = 0; n < kTileKeys / 8; n += 2) {
            hello::load_matrices(
                b, chunk_at(k + 8 * n, lane / 16 * 8 + lane % 8, chunk + lane / 8 % 2));
#pragma unroll
            for (int s = 0; s < kSlabs; ++s) {
                hello::mma_16x8x16(slabs[s].scores[n], a[s], b[0], b[1]);
                hello::mma_16x8x16(slabs[s].scores[n + 1], a[s], b[2], b[3]);
            }
        }
    }
}

// Makes sure that only the first `count` keys of the tile get any weight.
__device__ inline void hide_missing_keys(Slab& slab, int count) {
    const int first = threadIdx.x % 4 * 2;
#pragma unroll
    for (int n = 0; n < kTileKeys / 8; ++n) {
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            if (8 * n + i % 2 >= count - first) slab.scores[n][i] = -INFINITY;
        }
    }
}

// region: weigh
// Online softmax for one of a lane's two rows. Its scores become weights, in place.
template <int kRow>
__device__ void weigh(Slab& slab) {
    constexpr float kFactor = kScale * 1.44269504f;  // exp(x) is 2^(1.44269504 x)
    constexpr int kLeft = 2 * kRow, kRight = kLeft + 1;
    float best = -INFINITY;
#pragma unroll
    for (auto& s : slab.scores) best = fmaxf(best, fmaxf(s[kLeft], s[kRight]));
    best = fmaxf(best, __shfl_xor_sync(kAllLanes, best, 1));
    best = fmaxf(best, __shfl_xor_sync(kAllLanes, best, 2));

    const float top = fmaxf(slab.top[kRow], kFactor * best);
    const float shrink = power_of_two(slab.top[kRow] - top);
    slab.top[kRow] = top;
    slab.sum[kRow] *= shrink;
#pragma unroll
    for (auto& a : slab.answer) {
        a[kLeft] *= shrink;
        a[kRight] *= shrink;
    }
#pragma unroll
    for (auto& s : slab.scores) {
        s[kLeft] = power_of_two(fmaf(kFactor, s[kLeft], -top));
        s[kRight] = power_of_two(fmaf(kFactor, s[kRight], -top));
        slab.sum[kRow] += s[kLeft] + s[kRight];
    }
}
// endregion: weigh

// region: add_values
// answer += weights * v, for 16 keys at a time.
template <int kSlabs>
__device__ void add_values(Slab (&slabs)[kSlabs], Chunks* v) {
    const unsigned lane = threadIdx.x % 32;
#pragma unroll
    for (int n = 0; n < kTileKeys / 8; n += 2) {
        uint32_t a[kSlabs][4], b[4];
#pragma unroll
        for (int s = 0; s < kSlabs; ++s) {
            const float *left = slabs[s].scores[n], *right = slabs[s].scores[n + 1];
            a[s][0] = pack(left[0], left[1]);
            a[s][1] = pack(left[2], left[3]);
            a[s][2] = pack(right[0], right[1]);
            a[s][3] = pack(right[2], right[3]);
        }
#pragma unroll
        for (int chunk = 0; chunk < kChunks; chunk += 2) {
            hello::load_matrices_transposed(
                b, chunk_at(v + 8 * n, lane % 16, chunk + lane / 16));
#pragma unroll
            for (int s = 0; s < kSlabs; ++s) {
                hello::mma_16x8x16(slabs[s].answer[chunk], a[s], b[0], b[1]);
                hello::mma_16x8x16(slabs[s].answer[chunk + 1], a[s], b[2], b[3]);
            }
        }
    }
}
// endregion: add_values

// Divides by the sums, of which each lane has so far kept a quarter, and stores.
__device__ inline void write_answers(const Slab& slab, const Problem& p, int first) {
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int row = 0; row < 2; ++row) {
        float sum = slab.sum[row];
        sum += __shfl_xor_sync(kAllLanes, sum, 1);
        sum += __shfl_xor_sync(kAllLanes, sum, 2);
        const int query = first + 8 * row + lane / 4;
        if (query >= p.queries) continue;
        auto* pairs = reinterpret_cast<uint32_t*>(row_of(p.out, query)) + lane % 4;
        const float share = 1 / sum;
#pragma unroll
        for (int chunk = 0; chunk < kChunks; ++chunk) {
            const float* pair = slab.answer[chunk] + 2 * row;
            pairs[4 * chunk] = pack(share * pair[0], share * pair[1]);
        }
    }
}

template <int kSlabs>
constexpr int kBlockQueries = 16 * kSlabs * kFlashWarps;

// region: kernel
template <int kSlabs>
__global__ void __launch_bounds__(kFlashThreads, 2) attend_flash(Problem all) {
    extern __shared__ Chunks tiles[];
    Chunks *k = tiles, *v = k + kTileKeys, *q = v + kTileKeys;
    const Problem p = all.head(blockIdx.y);
    const int block_first = blockIdx.x * kBlockQueries<kSlabs>;
    const int warp_first = threadIdx.x / 32 * 16 * kSlabs;

    Slab slabs[kSlabs];
    start_copy<kBlockQueries<kSlabs>>(q, p.q, block_first, p.queries);
    start_copy<kTileKeys>(k, p.k, 0, p.keys);
    for (int first = 0; first < p.keys; first += kTileKeys) {
        finish_copies();  // k has come, and everyone has finished with v
        start_copy<kTileKeys>(v, p.v, first, p.keys);
        score_keys(slabs, q + warp_first, k);
        const int left = p.keys - first;
        if (left < kTileKeys) {
#pragma unroll
            for (Slab& slab : slabs) hide_missing_keys(slab, left);
        }

        finish_copies();  // v has come, and everyone has finished with k
        if (left > kTileKeys) start_copy<kTileKeys>(k, p.k, first + kTileKeys, p.keys);
#pragma unroll
        for (Slab& slab : slabs) {
            weigh<0>(slab);
            weigh<1>(slab);
        }
        add_values(slabs, v);
    }
#pragma unroll
    for (int s = 0; s < kSlabs; ++s) {
        write_answers(slabs[s], p, block_first + warp_first + 16 * s);
    }
}
// endregion: kernel

template <int kSlabs>
cudaError_t launch_flash(const Problem& p, cudaStream_t stream) {
    constexpr int kBytes = (kBlockQueries<kSlabs> + 2 * kTileKeys) * sizeof(Chunks);
    const cudaError_t allowed = cudaFuncSetAttribute(
        attend_flash<kSlabs>, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
    if (allowed != cudaSuccess) return allowed;
    const dim3 grid(hello::ceil_div(p.queries, kBlockQueries<kSlabs>), p.heads);
    attend_flash<kSlabs><<<grid, kFlashThreads, kBytes, stream>>>(p);
    return cudaGetLastError();
}
