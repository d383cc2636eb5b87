// Correct programs as people write them, each close to something that a check looks for.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <mma.h>

#include "cases.cuh"

namespace cg = cooperative_groups;

struct Status {
    int found;
    char seen[4];
};
__global__ void flag_beside_bytes(Status* status) {
    status->found = 7;
    if (threadIdx.x == 0) status->seen[blockIdx.x] = 1;
}
CASE(same_value_beside_narrower_writes) { flag_beside_bytes<<<4, 64>>>(fresh<Status>(1)); }

__global__ void two_level_sum(int* out) {
    __shared__ int partial[32];
    const int lane = threadIdx.x % 32;
    int sum = __reduce_add_sync(~0U, 1);
    if (lane == 0) partial[threadIdx.x / 32] = sum;
    __syncthreads();
    sum = threadIdx.x < blockDim.x / 32 ? partial[lane] : 0;
    if (threadIdx.x < 32) sum = __reduce_add_sync(~0U, sum);
    if (threadIdx.x == 0) *out = sum;
}
CASE(unwritten_slots_are_skipped) {
    int* out = fresh(1);
    two_level_sum<<<1, 96>>>(out);
    require(fetch(out) == 96);
}

__global__ void insert_keys(int* keys, int* counts, int slots) {
    const int key = 1 + global_id() % 100;
    for (int slot = key * 7 % slots;; slot = (slot + 1) % slots) {
        int found = keys[slot];
        if (found == 0) found = atomicCAS(&keys[slot], 0, key);
        if (found != 0 && found != key) continue;
        atomicAdd(&counts[slot], 1);
        return;
    }
}
CASE(hash_table) { insert_keys<<<8, 64>>>(zeros(140), zeros(140), 140); }

__global__ void add_to_short(unsigned short* counters) {
    const auto address = reinterpret_cast<size_t>(counters + threadIdx.x % 4);
    auto* word = reinterpret_cast<unsigned*>(address & ~size_t{3});
    unsigned old = *word, assumed = 0;
    do {
        assumed = old;
        old = atomicCAS(word, assumed, assumed + (address % 4 != 0 ? 0x10000 : 1));
    } while (old != assumed);
}
__global__ void multiply_double(double* product) {
    auto* bits = reinterpret_cast<unsigned long long*>(product);
    double old = *product, assumed = 0;
    do {
        assumed = old;
        old = __longlong_as_double(atomicCAS(bits, __double_as_longlong(assumed), __double_as_longlong(assumed * 2)));
    } while (old != assumed);
}
CASE(home_made_atomics) {
    add_to_short<<<4, 64>>>(zeros<unsigned short>(4));
    multiply_double<<<4, 64>>>(counting<double>(2) + 1);
}

__global__ void take_turns(unsigned* next, volatile unsigned* serving, int* count) {
    const unsigned ticket = atomicAdd(next, 1);
    while (*serving != ticket) continue;
    __threadfence();
    *count += 1;
    __threadfence();
    *serving = *serving + 1;
}
CASE(ticket_lock) {
    int* count = zeros(1);
    take_turns<<<4, 40>>>(zeros<unsigned>(1), zeros<unsigned>(1), count);
    require(fetch(count) == 160);
}

__global__ void block_holds_lock(int* lock, int* totals) {
    if (threadIdx.x == 0) {
        while (atomicExch(lock, 1) != 0) continue;
    }
    __syncthreads();
    totals[(threadIdx.x + blockIdx.x) % 64] += 1;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicExch(lock, 0);
    }
}
CASE(lock_for_a_whole_block) { block_holds_lock<<<30, 64>>>(zeros(1), zeros(64)); }

__global__ void compact(int* count, int* out) {
    __shared__ int kept[64], size, base;
    if (threadIdx.x == 0) size = 0;
    __syncthreads();
    if (global_id() % 3 == 0) kept[atomicAdd(&size, 1)] = global_id();
    __syncthreads();
    if (threadIdx.x == 0) base = atomicAdd(count, size);
    __syncthreads();
    if (threadIdx.x < size) out[base + threadIdx.x] = kept[threadIdx.x];
}
CASE(queue) { compact<<<30, 64>>>(zeros(1), fresh(640)); }

__global__ void __launch_bounds__(256) wide_tiles(const int* in, int* out) {
    __shared__ int staged[256];
    const cg::thread_block block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<128>(block);
    cg::memcpy_async(block, staged, in, sizeof staged);
    cg::wait(block);
    const int sum = cg::reduce(tile, staged[255 - threadIdx.x], cg::plus<int>());
    block.sync();
    staged[threadIdx.x] = sum;
    tile.sync();
    out[threadIdx.x] = staged[threadIdx.x ^ 127];
}
CASE(tiles_wider_than_a_warp) {
    int* out = fresh(256);
    wide_tiles<<<1, 256>>>(counting(256), out);
    require(fetch(out + 128) == 127 * 64);
}

__global__ void square_in_place(half* matrix) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, row_major> b;
    fragment<accumulator, 16, 16, 16, half> c;
    fill_fragment(c, 0);
    load_matrix_sync(a, matrix, 16);
    load_matrix_sync(b, matrix, 16);
    mma_sync(c, a, b, c);
    store_matrix_sync(matrix, c, 16, mem_row_major);
}
CASE(matrix_product_in_place) { square_in_place<<<1, 32>>>(zeros<half>(256)); }
