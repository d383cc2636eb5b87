// Inclusive scans in which no block waits for another. Every array must start on a
// multiple of 16 bytes, as those from cudaMalloc do.
#pragma once

#include <cstddef>

#include "ceil_div.cuh"
#include "check.cuh"

constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kThreads = 256;
constexpr int kWarps = kThreads / 32;

__device__ inline size_t thread_number() {
    return size_t{blockIdx.x} * kThreads + threadIdx.x;
}

// region: warp
__device__ inline unsigned warp_scan(unsigned sum) {
    const int lane = threadIdx.x % 32;
    for (int reach = 1; reach < 32; reach *= 2) {
        const unsigned earlier = __shfl_up_sync(kAllLanes, sum, reach);
        if (lane >= reach) sum += earlier;
    }
    return sum;
}
// endregion: warp

// region: doubling
__global__ void add_earlier(const unsigned* in, unsigned* out, size_t n, size_t reach) {
    const size_t i = thread_number();
    if (i < n) out[i] = in[i] + (i >= reach ? in[i - reach] : 0);
}
// endregion: doubling

// scratch holds n elements.
inline void scan_by_doubling(const unsigned* in, unsigned* out, size_t n,
                             unsigned* scratch) {
    if (n == 0) return;
    int passes = 1;
    while ((size_t{1} << passes) < n) ++passes;
    for (size_t reach = 1; passes > 0; --passes, reach *= 2) {
        unsigned* next = passes % 2 == 1 ? out : scratch;  // The last pass writes out.
        add_earlier<<<hello::ceil_div(n, kThreads), kThreads>>>(in, next, n, reach);
        CUDA_CHECK_LAUNCH();
        in = next;
    }
}

// region: block
struct Sums {
    unsigned before;  // of the warps before this one
    unsigned total;   // of the whole block
};

// Every thread calls this, once. Only lane 31's argument counts.
__device__ inline Sums across_warps(unsigned warp_total) {
    __shared__ unsigned totals[kWarps];
    const int warp = threadIdx.x / 32;
    if (threadIdx.x % 32 == 31) totals[warp] = warp_total;
    __syncthreads();
    Sums sums{0, 0};
    for (int w = 0; w < kWarps; ++w) {
        if (w == warp) sums.before = sums.total;
        sums.total += totals[w];
    }
    return sums;
}

__global__ void scan_small(const unsigned* in, unsigned* out, size_t n,
                           unsigned* totals) {
    const size_t i = thread_number();
    const unsigned sum = warp_scan(i < n ? in[i] : 0);
    const Sums sums = across_warps(sum);
    if (i < n) out[i] = sums.before + sum;
    if (threadIdx.x == 0) totals[blockIdx.x] = sums.total;
}
// endregion: block

// region: grid
__global__ void add_small(unsigned* out, size_t n, const unsigned* scanned_totals) {
    const size_t i = thread_number();
    if (i < n && blockIdx.x > 0) out[i] += scanned_totals[blockIdx.x - 1];
}

// out may be in. scratch holds the totals of every level: n / 255 + 8 is enough.
inline void scan_in_small_tiles(const unsigned* in, unsigned* out, size_t n,
                                unsigned* scratch) {
    if (n == 0) return;
    const size_t tiles = hello::ceil_div(n, kThreads);
    unsigned* totals = scratch;
    scan_small<<<tiles, kThreads>>>(in, out, n, totals);
    CUDA_CHECK_LAUNCH();
    if (tiles == 1) return;
    scan_in_small_tiles(totals, totals, tiles, scratch + tiles);
    add_small<<<tiles, kThreads>>>(out, n, totals);
    CUDA_CHECK_LAUNCH();
}
// endregion: grid

// A warp takes kRows rows of 128 neighbouring elements, and a lane four from each row.
constexpr int kRows = 8;
constexpr int kRow = 32 * 4;
constexpr int kTile = kWarps * kRows * kRow;

// One thread's share of a large tile.
struct Share {
    uint4 fours[kRows];
};

__device__ inline size_t first_of_share(size_t tile) {
    return tile * kTile + threadIdx.x / 32 * kRows * kRow + threadIdx.x % 32 * 4;
}

// Whatever lies beyond n counts as 0.
__device__ inline Share load_share(const unsigned* in, size_t n, size_t tile) {
    const size_t first = first_of_share(tile);
    Share share;
    if ((tile + 1) * kTile <= n) {
        for (int r = 0; r < kRows; ++r)
            share.fours[r] = *reinterpret_cast<const uint4*>(in + first + r * kRow);
        return share;
    }
    const auto at = [&](size_t i) { return i < n ? in[i] : 0; };
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
        const size_t i = first + r * kRow;
        share.fours[r] = {at(i), at(i + 1), at(i + 2), at(i + 3)};
    }
    return share;
}

__device__ inline uint4 plus(uint4 four, unsigned offset) {
    return {four.x + offset, four.y + offset, four.z + offset, four.w + offset};
}

// Adds offset to every element on the way out.
__device__ inline void store_share(unsigned* out, size_t n, size_t tile,
                                   const Share& share, unsigned offset) {
    const size_t first = first_of_share(tile);
#pragma unroll
    for (int r = 0; r < kRows; ++r) {
        const size_t i = first + r * kRow;
        const uint4 four = plus(share.fours[r], offset);
        if (i + 3 < n) {
            reinterpret_cast<uint4*>(out)[i / 4] = four;
        } else {
            if (i < n) out[i] = four.x;
            if (i + 1 < n) out[i + 1] = four.y;
            if (i + 2 < n) out[i + 2] = four.z;
        }
    }
}

// region: share
// Scans the warp's rows in place, and returns their total.
__device__ inline unsigned scan_rows(Share& share) {
    unsigned earlier_rows = 0;
#pragma unroll
    for (uint4& four : share.fours) {
        four.y += four.x;
        four.z += four.y;
        four.w += four.z;
        const unsigned sum = warp_scan(four.w);
        four = plus(four, earlier_rows + sum - four.w);
        earlier_rows += __shfl_sync(kAllLanes, sum, 31);
    }
    return earlier_rows;
}

__global__ void scan_large(const unsigned* in, unsigned* out, size_t n,
                           unsigned* totals) {
    Share share = load_share(in, n, blockIdx.x);
    const Sums sums = across_warps(scan_rows(share));
    store_share(out, n, blockIdx.x, share, sums.before);
    if (threadIdx.x == 0) totals[blockIdx.x] = sums.total;
}
// endregion: share

__global__ void add_large(unsigned* out, size_t n, const unsigned* scanned_totals) {
    const size_t tile = size_t{blockIdx.x} + 1;
    store_share(out, n, tile, load_share(out, n, tile), scanned_totals[tile - 1]);
}

inline void scan_in_large_tiles(const unsigned* in, unsigned* out, size_t n,
                                unsigned* scratch) {
    if (n == 0) return;
    const size_t tiles = hello::ceil_div(n, kTile);
    unsigned* totals = scratch;
    scan_large<<<tiles, kThreads>>>(in, out, n, totals);
    CUDA_CHECK_LAUNCH();
    if (tiles == 1) return;
    scan_in_small_tiles(totals, totals, tiles, scratch + tiles);
    add_large<<<tiles - 1, kThreads>>>(out, n, totals);
    CUDA_CHECK_LAUNCH();
}
