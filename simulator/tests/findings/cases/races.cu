// Races within a launch that barriers would mend, and correct programs that look like them.
#include <cooperative_groups.h>

#include "cases.cuh"

namespace cg = cooperative_groups;

__global__ void tiles_with_one_barrier(const int* in, int* out, int rounds) {
    __shared__ int tile[64];
    int sum = 0;
    for (int round = 0; round < rounds; ++round) {
        tile[threadIdx.x] = in[round * 64 + threadIdx.x];  // error[race]
        __syncthreads();
        sum += tile[63 - threadIdx.x];  // error[race]
    }
    out[global_id()] = sum;
}
// says: put another __syncthreads() after
CASE(second_barrier_missing) { tiles_with_one_barrier<<<3, 64>>>(counting(128), fresh(192), 2); }

__global__ void broadcast(int* out) {
    __shared__ int value[2];
    if (threadIdx.x < 2) value[threadIdx.x] = out[64];  // error[race]
    out[threadIdx.x] = value[blockIdx.x];               // error[race]
}
// says: put __syncthreads() between lines
CASE(broadcast_without_barrier) { broadcast<<<1, 64>>>(zeros(65)); }

__global__ void clear_then_count(int* out) {
    __shared__ int count;
    if (threadIdx.x == 0) count = 0;  // error[race]
    atomicAdd(&count, 1);             // error[race]
    __syncthreads();
    *out = count;
}
CASE(atomic_races_with_clearing) { clear_then_count<<<1, 32>>>(fresh(1)); }

__global__ void count_then_read(int* count, int* out) {
    atomicAdd(count, 1);  // error[race]
    __syncthreads();
    if (global_id() == 127) *out = *count;  // error[race]
}
// says: read it in the next one
CASE(total_read_too_early) { count_then_read<<<2, 64>>>(zeros(1), fresh(1)); }

__global__ void read_then_count(int* next, int* tickets) {
    tickets[global_id()] = *next;  // error[race]
    atomicAdd(next, 1);            // error[race]
}
// says: Use the old value that the atomic returns
CASE(ticket_read_apart_from_its_atomic) { read_then_count<<<2, 64>>>(zeros(1), fresh(128)); }

__global__ void shift_in_place(int* data) {
    const int next = data[global_id() + 1];  // error[race]
    __syncthreads();
    data[global_id()] = next;  // error[race]
}
// says: does not reach across blocks
CASE(across_blocks) { shift_in_place<<<300, 64>>>(counting(300 * 64 + 1)); }

__global__ void shift_through_alias(const int* in, int* out) {
    out[global_id()] = in[global_id() + 1];  // error[race]
}
CASE(arguments_alias) {
    int* data = counting(3);
    shift_through_alias<<<2, 1>>>(data, data);
}

__global__ void shift_through_table(const int* in, int** table) {
    table[0][global_id()] = in[global_id() + 1];  // error[race]
}
CASE(pointer_from_memory) {
    int* data = counting(3);
    int** table = fresh<int*>(1);
    cudaMemcpy(table, &data, sizeof data, cudaMemcpyHostToDevice);
    shift_through_table<<<2, 1>>>(data, table);
}

__device__ int total;
__global__ void add_to_variable() {
    total += 1;  // error[race]
}
// says: atomicAdd
CASE(lost_update) { add_to_variable<<<2, 1>>>(); }

__global__ void everyone_writes(int* out) {
    *out = threadIdx.x;  // error[race]
}
// says: two threads write
CASE(lanes_write_different_values) { everyone_writes<<<1, 2>>>(fresh(1)); }

__global__ void forget_the_block(int* out) {
    out[threadIdx.x] = global_id();  // error[race]
}
CASE(blocks_write_different_values) { forget_the_block<<<2, 64>>>(fresh(64)); }

__global__ void raise_flag(const int* in, bool* found, int* same) {
    if (in[global_id()] % 3 == 0) *found = true;
    same[threadIdx.x] = in[threadIdx.x];
}
CASE(all_write_one_value) { raise_flag<<<200, 96>>>(counting(200 * 96), zeros<bool>(1), fresh(96)); }

__global__ void word_then_bytes(int* data) {
    data[threadIdx.x] = 0;
    __syncthreads();
    reinterpret_cast<char*>(data)[threadIdx.x] += threadIdx.x;
}
CASE(neighbouring_bytes) { word_then_bytes<<<1, 128>>>(fresh(128)); }

__global__ void byte_in_word(int4* data, int* out) {
    if (blockIdx.x == 0) {
        *data = make_int4(1, 2, 3, 4);  // error[race]
    } else {
        *out = reinterpret_cast<char*>(data)[13];  // error[race]
    }
}
CASE(mixed_widths) { byte_in_word<<<2, 1>>>(zeros<int4>(1), fresh(1)); }

__global__ void sync_own_half(int* out, int partner) {
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x;
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    out[threadIdx.x] = slots[threadIdx.x ^ partner];
}
CASE(half_warps) { sync_own_half<<<1, 32>>>(fresh(32), 15); }

__global__ void sync_wrong_half(int* out) {
    __shared__ int slots[32];
    slots[threadIdx.x] = threadIdx.x;  // error[race]
    __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
    out[threadIdx.x] = slots[threadIdx.x ^ 16];  // error[race]
}
// says: lanes of one warp
// says: mask or thread count must include both
CASE(mask_too_narrow) { sync_wrong_half<<<1, 32>>>(fresh(32)); }

__global__ void syncwarp_for_block(int* out) {
    __shared__ int slots[64];
    slots[threadIdx.x] = threadIdx.x;  // error[race]
    __syncwarp();
    out[threadIdx.x] = slots[threadIdx.x ^ 32];  // error[race]
}
// says: joins only the lanes of one warp
CASE(syncwarp_is_not_syncthreads) { syncwarp_for_block<<<1, 64>>>(fresh(64)); }

__global__ void relay_among_lanes(int* data) {
    if (threadIdx.x == 0) data[0] = 5;
    if (threadIdx.x < 2) __syncwarp(3);
    if (threadIdx.x > 0) __syncwarp(6);
    if (threadIdx.x == 2) data[1] = data[0];
}
CASE(syncwarp_is_transitive) { relay_among_lanes<<<1, 3>>>(fresh(2)); }

__global__ void tile_sums(int* out) {
    __shared__ int slots[64];
    const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    slots[threadIdx.x] = 1;
    for (int half = 4; half > 0; half /= 2) {
        tile.sync();
        if (tile.thread_rank() < half) slots[threadIdx.x] += slots[threadIdx.x + half];
    }
    out[threadIdx.x] = slots[threadIdx.x];
}
CASE(tiles_of_eight) {
    int* out = fresh(64);
    tile_sums<<<1, 64>>>(out);
    require(fetch(out + 56) == 8);
}

__global__ void volatile_warp_sum(int* out) {
    __shared__ volatile int part[64];
    part[threadIdx.x] = part[threadIdx.x + 32] = 1;
    __syncthreads();
    for (int half = 32; half > 0; half /= 2) part[threadIdx.x] += part[threadIdx.x + half];  // warning[race]
    if (threadIdx.x == 0) *out = part[0];
}
// says: Volta
CASE(volatile_warp_synchronous) { volatile_warp_sum<<<1, 32>>>(fresh(1)); }

__global__ void producer_and_consumer(int* out, int rounds) {
    __shared__ int slots[32];
    const int lane = threadIdx.x % 32;
    for (int round = 0; round < rounds && threadIdx.x < 64; ++round) {
        if (threadIdx.x < 32) {
            if (round > 0) asm volatile("bar.sync 2, 64;" ::: "memory");
            slots[lane] = round;
            asm volatile("bar.arrive 1, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            out[lane] += slots[31 - lane];
            if (round + 1 < rounds) asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
}
CASE(named_barriers) {
    int* out = zeros(32);
    producer_and_consumer<<<1, 96>>>(out, 5);
    require(fetch(out) == 10);
}

__global__ void outsider_reads(int* data) {
    if (threadIdx.x < 64) {
        data[threadIdx.x] = 1;  // error[race]
        asm volatile("bar.sync 1, 64;" ::: "memory");
    } else {
        data[threadIdx.x] = data[threadIdx.x - 64];  // error[race]
    }
}
CASE(outside_a_named_barrier) { outsider_reads<<<1, 96>>>(zeros(96)); }

__global__ void write_after_arriving(int* data) {
    if (threadIdx.x < 32) {
        asm volatile("bar.arrive 1, 64;" ::: "memory");
        atomicAdd(data + threadIdx.x, 1);  // error[race]
    } else {
        asm volatile("bar.sync 1, 64;" ::: "memory");
        data[threadIdx.x] = data[threadIdx.x - 32];  // error[race]
    }
}
CASE(arrival_too_early) { write_after_arriving<<<1, 64>>>(zeros(64)); }

__global__ void scale_restricted(const int* __restrict__ in, int* __restrict__ out) {
    out[threadIdx.x] = 2 * in[threadIdx.x];  // error[race]
}
// says: const __restrict__
CASE(restricted_arguments_alias) {
    int* data = counting(64);
    scale_restricted<<<1, 64>>>(data, data);
}

__device__ void wait_for(const int* flag) {
    while (*flag != 1) continue;
}
__global__ void waits_in_a_function(int* flag, int* data) {
    if (blockIdx.x != 0) {
        data[0] = 1;  // error[race]
        __threadfence();
        *flag = 1;
    } else {
        wait_for(flag);
        data[1] = data[0];  // error[race]
    }
}
// says: the compiled kernel never waits for it
CASE(spin_that_the_compiler_removes) { waits_in_a_function<<<2, 1>>>(zeros(1), zeros(2)); }

__global__ void reads_back_through_texture(cudaTextureObject_t texture, int* data) {
    data[threadIdx.x] = 1;  // error[race]
    __syncthreads();
    data[64 + threadIdx.x] = tex1Dfetch<int>(texture, threadIdx.x);  // error[race]
}
// says: through a texture
CASE(texture_of_own_writes) {
    int* data = zeros(128);
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {data, cudaCreateChannelDesc<int>(), 128 * sizeof(int)};
    const cudaTextureDesc description{};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &description, nullptr);
    reads_back_through_texture<<<1, 64>>>(texture, data);
    cudaDeviceSynchronize();
    cudaDestroyTextureObject(texture);
}

__global__ void marks_bytes(unsigned char* data, int n) {
    data[global_id()] = global_id();        // error[race]
    if (global_id() == n - 1) data[5] = 6;  // error[race]
}
CASE(race_with_a_page_that_was_packed) { marks_bytes<<<48 << 10, 256>>>(fresh<unsigned char>(12 << 20), 12 << 20); }

__global__ void wait_for_nobody(const int* flag, int* out) {
    while (*flag == 0) continue;  // error[deadlock]
    *out = 1;
}
// says: volatile
CASE(spin_that_nothing_ends) { wait_for_nobody<<<1, 1>>>(zeros(1), fresh(1)); }

__global__ void outruns_the_clock(volatile int* out, int rounds) {
    if (blockIdx.x != 0) return;
    for (int round = 0; round < rounds; ++round) {
        *out = round;
        __syncthreads();
    }
}
// says: too often to be checked
CASE(check_that_runs_out_says_so) {
    outruns_the_clock<<<1 << 20, 1>>>(fresh(1), 1 << 18);  // warning[race]
}
