// Warp-wide operations whose lanes are missing or disagree, and tiles that break WMMA's rules.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <mma.h>

#include "cases.cuh"

namespace cg = cooperative_groups;
using namespace nvcuda::wmma;

constexpr unsigned kAll = 0xffffffffU;

__global__ void vote_in_half(int* out) {
    out[threadIdx.x] = __ballot_sync(0xffff, threadIdx.x % 2);  // error[warp-mask]
}
// says: __ballot_sync
// says: thread (16,0,0) is lane 16, and its mask is 0x0000ffff
// says: lanes 0..15
CASE(vote_outside_mask) { vote_in_half<<<1, 32>>>(fresh(32)); }

__global__ void sync_with_nobody(unsigned mask) {
    __syncwarp(mask);  // error[warp-mask]
}
// says: no lane
CASE(empty_mask) { sync_with_nobody<<<2, 64>>>(0); }

__global__ void match_and_reduce(int* out) {
    out[threadIdx.x] = __match_any_sync(1, threadIdx.x / 4);  // error[warp-mask]
    out[threadIdx.x] += __reduce_add_sync(0xfffffffe, 1);     // error[warp-mask]
}
// says: __reduce_add_sync
CASE(match_and_reduce_outside_mask) { match_and_reduce<<<1, 32>>>(fresh(32)); }

__global__ void name_those_below(int* out) {
    out[threadIdx.x] = __shfl_up_sync(kAll >> (31 - threadIdx.x), 1, 1);  // error[warp-mask]
}
// says: different masks
CASE(unequal_masks) { name_those_below<<<1, 32>>>(fresh(32)); }

__global__ void overlap_in_two_branches(int* out) {
    if (threadIdx.x < 16) {
        out[threadIdx.x] = __any_sync(0x0001ffff, out[threadIdx.x]);  // error[warp-mask]
    } else {
        atomicAdd(out + 32, __any_sync(0xffff8000, threadIdx.x == 20));
    }
}
CASE(unequal_masks_in_two_branches) { overlap_in_two_branches<<<1, 32>>>(zeros(33)); }

__global__ void shuffle_in_groups(int* out, int width) {
    out[threadIdx.x] = __shfl_sync(kAll, threadIdx.x, 0, width);  // error[warp-mask]
}
// says: gives the width 12
CASE(shuffle_width) { shuffle_in_groups<<<1, 32>>>(fresh(32), 12); }

__global__ void promise_uniform(int* out) {
    asm volatile(
        "{ .reg .pred p; setp.eq.u32 p, %1, 0; @p bra.uni over; st.u32 [%0], 1; over: }" ::"l"(out + threadIdx.x),
        "r"(threadIdx.x));  // error[warp-mask]
}
CASE(uniform_branch_diverges) { promise_uniform<<<1, 32>>>(fresh(32)); }

__global__ void load_by_lane(const int* in, int* out) {
    asm("ldu.global.s32 %0, [%1];" : "=r"(out[threadIdx.x]) : "l"(in + threadIdx.x / 16));  // error[warp-mask]
}
// says: ldu different addresses
CASE(uniform_load_differs) { load_by_lane<<<1, 32>>>(counting(2), fresh(32)); }

__global__ void load_by_warp(const int* in, int* out) {
    asm("ldu.global.s32 %0, [%1];" : "=r"(out[threadIdx.x]) : "l"(in + threadIdx.x / 32));
}
CASE(uniform_load_in_each_warp) {
    int* out = fresh(40);
    load_by_warp<<<1, 40>>>(counting(2), out);
    require(fetch(out + 39) == 1);
}

__global__ void masks_of_all_sorts(int* out, int n) {
    const int lane = threadIdx.x % 32;
    int sum = __reduce_add_sync(0xffU << (lane / 8 * 8), 1);
    sum += __popc(__ballot_sync(__match_any_sync(kAll, lane % 4), true));
    sum += __shfl_sync(1U << lane, 1, lane, 32);
    if (lane < 4) __syncwarp(0xf);
    __syncwarp();
    if (threadIdx.x >= n) return;
    sum += __all_sync(kAll, true);
    const auto active = cg::coalesced_threads();
    out[threadIdx.x] = sum + active.any(true);
}
CASE(groups_and_exited_lanes) {
    int* out = fresh(64);
    masks_of_all_sorts<<<1, 64>>>(out, 41);
    require(fetch(out + 40) == 19);
}

/// The upper half waits at the last shuffle while the lower half meets from two branches.
__global__ void halves_then_whole(int* out) {
    int value = threadIdx.x;
    if (threadIdx.x < 8) {
        value = __shfl_xor_sync(0xffff, value, 8) * 3;
        out[32 + threadIdx.x] = value;
    } else if (threadIdx.x < 16) {
        value = __shfl_xor_sync(0xffff, value + 100, 8);
    }
    out[threadIdx.x] = __shfl_xor_sync(kAll, value, 16);
}
CASE(one_meeting_after_another) {
    int* out = fresh(40);
    halves_then_whole<<<1, 32>>>(out);
    require(fetch(out + 16) == 324 && fetch(out) == 16);
}

__global__ void reduce_in_tiles(int* out) {
    const auto tile = cg::tiled_partition<4>(cg::this_thread_block());
    out[threadIdx.x] = cg::reduce(tile, 1, cg::plus<int>()) + tile.shfl_xor(1, 1);
    tile.sync();
}
CASE(cooperative_tiles) { reduce_in_tiles<<<1, 44>>>(fresh(44)); }

using Sums = fragment<accumulator, 16, 16, 16, float>;

__global__ void store_ones(float* out, int threads) {
    if (threadIdx.x >= threads) return;
    Sums sums;
    fill_fragment(sums, 1.0f);
    store_matrix_sync(out, sums, 16, mem_row_major);  // error[warp-mask]
}
// says: have returned
// says: only lanes 0..15
CASE(tile_after_return) { store_ones<<<1, 32>>>(fresh<float>(256), 16); }

__global__ void store_twos(float* out) {
    Sums sums;
    fill_fragment(sums, 2.0f);
    store_matrix_sync(out, sums, 16, mem_row_major);  // error[warp-mask]
}
// says: multiple of 32 threads
CASE(tile_in_part_of_a_warp) { store_twos<<<1, 16>>>(fresh<float>(256)); }

__global__ void store_before_barrier(float* out) {
    Sums sums;
    fill_fragment(sums, 1.0f);
    if (threadIdx.x == 0) store_matrix_sync(out, sums, 16, mem_row_major);  // error[warp-mask]
    __syncthreads();
    out[256 + threadIdx.x] = 0;
}
// says: only lane 0
CASE(tile_in_divergent_branch) { store_before_barrier<<<1, 32>>>(fresh<float>(288)); }

__global__ void multiply_in_some_lanes(double* out) {
    if (threadIdx.x % 2 == 0) return;
    double c = 0, d = 0;
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%2}, {%0,%1};"
                 : "+d"(c), "+d"(d)
                 : "d"(1.0));  // error[warp-mask]
    out[threadIdx.x] = c + d;
}
// says: mma.sync needs all 32 lanes
CASE(mma_with_lanes_missing) { multiply_in_some_lanes<<<1, 32>>>(fresh<double>(32)); }

__global__ void tile_for_each_thread(const float* in, float* out) {
    Sums sums;
    load_matrix_sync(sums, in + threadIdx.x * 16, 16, mem_row_major);        // error[warp-mask]
    store_matrix_sync(out, sums, 16 + threadIdx.x / 16 * 8, mem_row_major);  // error[warp-mask]
}
// says: different pointers
// says: different leading dimensions
CASE(unequal_arguments) { tile_for_each_thread<<<1, 32>>>(zeros<float>(1024), fresh<float>(1024)); }

__global__ void load_shifted(const float* in, float* out) {
    Sums sums;
    load_matrix_sync(sums, in + 4, 16, mem_row_major);  // error[misaligned]
    store_matrix_sync(out, sums, 16, mem_row_major);
}
// says: 16 bytes past a multiple of 32
CASE(tile_at_sixteen_bytes) { load_shifted<<<1, 32>>>(zeros<float>(512), fresh<float>(256)); }

__global__ void load_padded(const float* in, float* out, int stride) {
    Sums sums;
    load_matrix_sync(sums, in, stride, mem_row_major);  // error[misaligned]
    store_matrix_sync(out, sums, 16, mem_row_major);
}
// says: rows are 68 bytes apart
CASE(odd_stride) { load_padded<<<1, 32>>>(zeros<float>(512), fresh<float>(256), 17); }

__global__ void load_narrow(const float* in, float* out, int stride) {
    Sums sums;
    load_matrix_sync(sums, in, stride, mem_row_major);  // error[misaligned]
    store_matrix_sync(out, sums, 16, mem_row_major);
}
// says: shorter than a row
CASE(short_stride) { load_narrow<<<1, 32>>>(zeros<float>(512), fresh<float>(256), 8); }

__global__ void rows_from_global(const int* in, int* out) {
    int value = 0;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.b16 {%0}, [%1];"
                 : "=r"(value)
                 : "l"(in + threadIdx.x * 4));  // error[out-of-bounds]
    out[threadIdx.x] = value;
}
// says: copy the tile to shared memory
CASE(ldmatrix_from_global) { rows_from_global<<<1, 32>>>(zeros(128), fresh(32)); }

/// Whole warps leave early, a bias row is broadcast, and tiles of bytes lie 16 bytes apart.
__global__ void legal_tiles(const signed char* in, const int* bias, int* out, int warps) {
    const int warp = (threadIdx.y * blockDim.x + threadIdx.x) / 32;
    if (warp >= warps) return;
    fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
    fragment<matrix_b, 16, 16, 16, signed char, col_major> b;
    fragment<accumulator, 16, 16, 16, int> sums;
    load_matrix_sync(sums, bias, 0, mem_row_major);
    for (int k = 0; k < 48; k += 16) {
        if (threadIdx.x % 3 == 0) atomicAdd(out + 512, 1);
        load_matrix_sync(a, in + k, 48);
        load_matrix_sync(b, in + k, 48);
        mma_sync(sums, a, b, sums);
    }
    store_matrix_sync(out + warp * 256, sums, 16, mem_row_major);
}
CASE(tiles_within_the_rules) {
    int* out = zeros(513);
    legal_tiles<<<1, dim3(16, 5)>>>(zeros<signed char>(768), counting(16), out, 2);
    require(fetch(out + 511) == 15);
}
