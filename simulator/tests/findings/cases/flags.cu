// Order that comes from atomics, fences, locks and streams, and the races where a piece of it is missing.
#include <cooperative_groups.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "cases.cuh"

namespace cg = cooperative_groups;

__device__ unsigned tickets;

__global__ void last_block_sum(int* partial, int* out) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = 1;
        __threadfence();
        is_last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (!is_last) return;
    int sum = 0;
    for (int i = threadIdx.x; i < gridDim.x; i += blockDim.x) sum += partial[i];
    atomicAdd(out, sum);
    if (threadIdx.x == 0) tickets = 0;
}
CASE(last_block) {
    int* out = zeros(1);
    for (int i = 0; i < 2; ++i) last_block_sum<<<20000, 64>>>(fresh(20000), out);
    require(fetch(out) == 40000);
}

__global__ void all_fence_one_signals(int* rows, int* out) {
    rows[global_id()] = 1;
    __threadfence();
    __syncthreads();
    if (!__syncthreads_or(threadIdx.x == 0 && atomicAdd(&tickets, 1) == gridDim.x - 1)) return;
    for (int block = 0; block < gridDim.x; ++block) atomicAdd(out, rows[block * blockDim.x + 95 - threadIdx.x]);
}
CASE(fence_then_barrier_then_ticket) {
    int* out = zeros(1);
    all_fence_one_signals<<<50, 96>>>(fresh(50 * 96), out);
    require(fetch(out) == 50 * 96);
}

__global__ void last_block_unfenced(int* partial, int* out) {
    partial[blockIdx.x] = 1;  // error[race]
    if (atomicAdd(&tickets, 1) != gridDim.x - 1) return;
    for (int i = 0; i < gridDim.x; ++i) *out += partial[i];  // error[race]
}
// says: a fence is missing
CASE(last_block_without_fence) { last_block_unfenced<<<3, 1>>>(fresh(3), zeros(1)); }

__global__ void last_block_unsynced(int* rows, int* out) {
    rows[global_id()] = 1;  // error[race]
    __threadfence();
    if (threadIdx.x != 0 || atomicAdd(&tickets, 1) != gridDim.x - 1) return;
    *out = rows[63];  // error[race]
}
// says: must first meet at a __syncthreads()
CASE(ticket_before_own_block_is_done) { last_block_unsynced<<<3, 64>>>(zeros(192), fresh(1)); }

__global__ void barrier_after_ticket(int* rows, int* out) {
    __shared__ bool is_last;
    rows[global_id()] = 1;  // error[race]
    __threadfence();
    if (threadIdx.x == 0) is_last = atomicInc(&tickets, gridDim.x) == gridDim.x - 1;
    __syncthreads();
    if (is_last) out[threadIdx.x] = rows[threadIdx.x];  // error[race]
}
// says: a barrier is missing
CASE(only_barrier_follows_the_ticket) { barrier_after_ticket<<<3, 64>>>(fresh(192), fresh(64)); }

__global__ void locked_maximum(int* lock, int* best, int* count) {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    __threadfence();
    if (global_id() % 1000 > *best) *best = global_id() % 1000;
    *count += 1;
    __threadfence();
    atomicExch(lock, 0);
}
CASE(lock) {
    int* count = zeros(1);
    locked_maximum<<<100, 64>>>(zeros(1), zeros(1), count);
    require(fetch(count) == 6400);
}

__global__ void locked_unfenced(int* lock, int* count) {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    *count += 1;  // error[race]
    atomicExch(lock, 0);
}
// says: a fence is missing
CASE(lock_without_fence) { locked_unfenced<<<4, 1>>>(zeros(1), zeros(1)); }

__global__ void locked_separately(int* locks, int* count) {
    while (atomicCAS(locks + blockIdx.x % 2, 0, 1) != 0) continue;
    *count += 1;  // error[race]
    __threadfence();
    atomicExch(locks + blockIdx.x % 2, 0);
}
// says: must use the same one
CASE(two_locks_for_one_counter) { locked_separately<<<8, 1>>>(zeros(2), zeros(1)); }

__global__ void chain(volatile int* flags, int* values) {
    const int block = blockIdx.x;
    while (block > 0 && flags[block - 1] == 0) continue;
    __threadfence();
    values[block] = block > 0 ? values[block - 1] + values[0] : 1;
    __threadfence();
    flags[block] = 1;
}
CASE(flags_are_transitive) {
    int* values = fresh(3000);
    chain<<<3000, 1>>>(zeros(3000), values);
    require(fetch(values + 2999) == 3000);
}

__global__ void flag_first(volatile int* flag, int* data) {
    if (blockIdx.x == 0) {
        __threadfence();
        data[0] = 1;  // error[race]
        *flag = 1;
    } else {
        while (*flag == 0) continue;
        data[1] = data[0];  // error[race]
    }
}
// says: a fence is missing
CASE(fence_before_the_data) { flag_first<<<2, 1>>>(zeros(1), zeros(2)); }

__global__ void narrow_fence(volatile int* flag, int* data) {
    if (global_id() == 0) {
        data[0] = 1;  // error[race]
        __threadfence_block();
        *flag = 1;
    } else {
        while (*flag == 0) continue;
        data[1] = data[0];  // error[race]
    }
}
// says: reaches only its own block
CASE(block_fence_across_blocks) { narrow_fence<<<2, 1>>>(zeros(1), zeros(2)); }

__global__ void mailbox(int* out) {
    __shared__ volatile int ready;
    __shared__ int letter;
    if (threadIdx.x == 0) ready = 0;
    __syncthreads();
    if (threadIdx.x == 1) {
        letter = out[64];
        __threadfence_block();
        ready = 1;
    } else {
        while (ready == 0) continue;
        out[threadIdx.x] = letter + ready;
    }
}
CASE(block_fence_within_a_block) { mailbox<<<1, 64>>>(counting(65)); }

__global__ void release_and_acquire(int* flag, int* data) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
    if (blockIdx.x == 0) {
        data[threadIdx.x] = 1;
        __syncthreads();
        if (threadIdx.x == 0) ready.store(1, cuda::memory_order_release);
    } else {
        while (ready.load(cuda::memory_order_acquire) == 0) continue;
        data[global_id()] = data[63 - threadIdx.x];
    }
}
CASE(release_acquire) { release_and_acquire<<<4, 64>>>(zeros(1), fresh(256)); }

__global__ void relaxed_only(int* flag, int* data) {
    cuda::atomic_ref<int, cuda::thread_scope_device> ready(*flag);
    if (blockIdx.x == 0) {
        data[0] = 1;  // error[race]
        ready.store(1, cuda::memory_order_relaxed);
    } else {
        while (ready.load(cuda::memory_order_relaxed) == 0) continue;
        data[1] = data[0];  // error[race]
    }
}
// says: memory_order_acquire
CASE(relaxed_orders_nothing) { relaxed_only<<<2, 1>>>(zeros(1), zeros(2)); }

__global__ void narrow_atomic(int* count) {
    atomicAdd_block(count, 1);  // error[race]
}
// says: scope
CASE(block_atomic_across_blocks) { narrow_atomic<<<2, 32>>>(zeros(1)); }

__global__ void maxima(float* by_swap, int* by_test) {
    int* bits = reinterpret_cast<int*>(by_swap);
    int old = *bits, assumed = 0;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __float_as_int(fmaxf(global_id(), __int_as_float(assumed))));
    } while (old != assumed);
    if (global_id() > *by_test) atomicMax(by_test, global_id());
}
CASE(plain_guess_before_an_atomic) {
    float* best = zeros<float>(1);
    maxima<<<8, 64>>>(best, zeros(1));
    require(fetch(best) == 511);
}

__global__ void rotate_grid(int* data, int rounds) {
    const cg::grid_group grid = cg::this_grid();
    for (int round = 0; round < rounds; ++round) {
        const int next = data[(global_id() + 100) % grid.size()] + data[0] * 0;
        grid.sync();
        data[global_id()] = next;
        grid.sync();
    }
}
CASE(grid_sync) {
    int* data = counting(16 * 64);
    int rounds = 5;
    void* arguments[] = {&data, &rounds};
    cudaLaunchCooperativeKernel(rotate_grid, 16, 64, arguments);
    require(fetch(data) == 500);
}

__global__ void rotate_grid_hastily(int* data) {
    const cg::grid_group grid = cg::this_grid();
    const int before = data[global_id() % 64];
    grid.sync();
    const int next = data[(global_id() + 64) % grid.size()];  // error[race]
    data[global_id()] = next + before;                        // error[race]
}
// says: grid.sync()
CASE(grid_sync_missing) {
    int* data = counting(8 * 64);
    void* arguments[] = {&data};
    cudaLaunchCooperativeKernel(rotate_grid_hastily, 8, 64, arguments);
}

#pragma nv_diag_suppress static_var_with_dynamic_init
__global__ void stage_with_barrier(const int* in, int* out, int rounds) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ alignas(16) int tile[64];
    const auto block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    block.sync();
    for (int round = 0; round < rounds; ++round) {
        cuda::memcpy_async(block, tile, in + round * 64, sizeof tile, barrier);
        barrier.arrive_and_wait();
        out[global_id()] += tile[63 - threadIdx.x];
        barrier.arrive_and_wait();
    }
}
CASE(mbarrier) {
    int* out = zeros(192);
    stage_with_barrier<<<3, 64>>>(counting(256), out, 4);
    require(fetch(out) == 4 * 63 + 6 * 64);
}

__global__ void stage_with_pipeline(const int* in, int* out, int rounds) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ alignas(16) int tiles[2][64];
    const auto block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int round = 0, fetched = 0; round < rounds; ++round) {
        for (; fetched < rounds && fetched < round + 2; ++fetched) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, tiles[fetched % 2], in + fetched * 64, sizeof tiles[0], pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        out[global_id()] += tiles[round % 2][63 - threadIdx.x];
        pipeline.consumer_release();
    }
}
CASE(pipeline) {
    int* out = zeros(192);
    stage_with_pipeline<<<3, 64>>>(counting(256), out, 4);
    require(fetch(out) == 4 * 63 + 6 * 64);
}

__global__ void reads_the_newer_stage(const int* in, int* out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ alignas(16) int tiles[2][64];
    const auto block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int stage = 0; stage < 2; ++stage) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, tiles[stage], in + stage * 64, sizeof tiles[0], pipeline);  // error[race]
        pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    out[threadIdx.x] = tiles[1][63 - threadIdx.x];  // error[race]
    pipeline.consumer_release();
}
// says: the oldest
// says: this wait does not cover the copy
CASE(wait_for_another_stage) { reads_the_newer_stage<<<1, 64>>>(counting(128), fresh(64)); }

__global__ void only_acquires(const int* in, int* out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ alignas(16) int tiles[2][64];
    const auto block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int stage = 0; stage < 2; ++stage) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, tiles[stage], in + stage * 64, sizeof tiles[0], pipeline);  // error[race]
        pipeline.producer_commit();
    }
    out[threadIdx.x] = tiles[0][63 - threadIdx.x];  // error[race]
}
// says: consumer_wait() on the pipeline
CASE(pipeline_without_a_wait) { only_acquires<<<1, 64>>>(counting(128), fresh(64)); }

__global__ void releases_then_reads(const int* in, int* out, int rounds) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 1> state;
    __shared__ alignas(16) int tile[64];
    const auto block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int round = 0; round < rounds; ++round) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, tile, in + round * 64, sizeof tile, pipeline);  // error[race]
        pipeline.producer_commit();
        pipeline.consumer_wait();
        pipeline.consumer_release();
        out[threadIdx.x] += tile[63 - threadIdx.x];  // error[race]
    }
}
// says: consumer_release()
CASE(stage_released_too_early) { releases_then_reads<<<1, 64>>>(counting(256), zeros(64), 4); }
