// Threads together: shuffles, votes, barriers, locks, cooperative groups and asynchronous copies.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_pipeline.h>

#include <cuda/barrier>
#include <cuda/pipeline>
#include <string>

#include "cases.cuh"

namespace cg = cooperative_groups;
constexpr unsigned kAll = 0xffffffff;

__global__ void shuffles(int* out) {
    const int t = thread_number();
    unsigned sum = 0;
    for (int width = 1; width <= 32; width *= 2) {
        for (int by : {0, 1, 5, 16, 31, 37}) {
            sum = sum * 7 + __shfl_sync(kAll, t, by + t, width) + 3 * __shfl_up_sync(kAll, t, by, width) +
                  5 * __shfl_down_sync(kAll, t, by, width) + 11 * __shfl_xor_sync(kAll, t, by, width);
        }
    }
    out[t] = sum + static_cast<int>(__shfl_xor_sync(kAll, t * 0.5, 3)) + (__shfl_sync(kAll, 1LL << 40 | t, -1) >> 38);
}

__global__ void votes(int* out) {
    const int t = thread_number();
    const unsigned half = t % 32 < 16 ? 0xffff : 0xffff0000;
    int same;
    out[t] = __ballot_sync(kAll, t % 3) + __ballot_sync(half, t % 5 == 0) + __all_sync(half, t < 50) +
             2 * __any_sync(half, t == 20) + 4 * __uni_sync(half, t > 40) + __match_any_sync(kAll, t % 7) +
             __match_any_sync(half, 1LL << (t % 3 * 20)) + __match_all_sync(half, t / 24, &same);
    out[t] += 8 * same;
}

__global__ void reductions(int* out) {
    const int t = thread_number(), value = t * 37 % 23 - 9;
    const unsigned mask = t % 2 == 0 ? 0x55555555 : 0xaaaaaaaa, bits = value;
    out[t] = __reduce_add_sync(mask, value) + 3 * __reduce_min_sync(mask, value) + 5 * __reduce_max_sync(kAll, value) +
             __reduce_min_sync(kAll, bits) + __reduce_max_sync(mask, bits) + __reduce_and_sync(mask, bits | 48) +
             __reduce_or_sync(mask, bits & 77) + __reduce_xor_sync(kAll, bits);
}

__device__ __noinline__ int from_neighbour(int value) { return __shfl_xor_sync(kAll, value, 1); }

__global__ void meeting_from_two_branches(int* out) {
    const int t = thread_number();
    int value;
    if (t % 2 == 0) {
        value = __shfl_xor_sync(kAll, t * 10, 1) + 1;
        __syncwarp();
        value += from_neighbour(value) * 3;
    } else {
        value = __shfl_xor_sync(kAll, t, 3) * 2;
        __syncwarp();
        value -= from_neighbour(t) / 2;
    }
    out[t] = value;
}

__global__ void after_some_have_left(int* out) {
    if (threadIdx.x % 32 >= 20) return;
    const unsigned present = __ballot_sync(kAll, 1);
    out[thread_number()] = present + __shfl_sync(present, thread_number(), 19);
}

__global__ void lanes_meet_again(int* out) {
    int value = thread_number();
    for (int i = 0; i < threadIdx.x % 5; ++i) value += out[thread_number()] + i;
    __syncwarp();
    out[thread_number()] = value + __popc(__activemask());
}

__global__ void counting_barriers(int* out) {
    const int t = threadIdx.x;
    const int count = __syncthreads_count(t % 3 == 0), all = __syncthreads_and(t < 100);
    out[thread_number()] = count * 100 + all + 2 * __syncthreads_and(t != 70) + 4 * __syncthreads_or(t == 99);
}

__global__ void named_barriers(int* out) {
    __shared__ int slot[32];
    const int lane = threadIdx.x % 32;
    int sum = 0;
    for (int round = 0; round < 4 && threadIdx.x < 64; ++round) {
        if (threadIdx.x < 32) {
            slot[lane] = lane * round;
            asm volatile("bar.arrive 1, 64; bar.sync 2, 64;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            sum += slot[31 - lane];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        }
    }
    __syncthreads();
    out[thread_number()] = sum;
}

__device__ int lock, guarded_total;

__global__ void contended_lock(int* out) {
    while (atomicCAS(&lock, 0, 1) != 0) {
    }
    __threadfence();
    out[0] = guarded_total += thread_number();
    __threadfence();
    atomicExch(&lock, 0);
}

__global__ void lanes_take_turns(int* out) {
    __shared__ cuda::atomic<int, cuda::thread_scope_block> turn;
    __shared__ int running;
    if (threadIdx.x == 0) {
        turn.store(blockDim.x - 1);
        running = 1;
    }
    __syncthreads();
    while (turn.load(cuda::memory_order_acquire) != threadIdx.x) {
    }
    out[thread_number()] = running = running * 3 % 1001;
    turn.store(threadIdx.x - 1, cuda::memory_order_release);
}

__device__ int chain[100];

__global__ void blocks_wait_for_earlier_ones(int* out) {
    __shared__ int before;
    if (threadIdx.x == 0) {
        before = 0;
        while (blockIdx.x > 0 && (before = atomicAdd(&chain[blockIdx.x - 1], 0)) == 0) __nanosleep(20);
        atomicExch(&chain[blockIdx.x], before + blockIdx.x + 1);
    }
    __syncthreads();
    out[thread_number()] = before;
}

__global__ void groups(int* out) {
    const auto block = cg::this_thread_block();
    const auto eight = cg::tiled_partition<8>(block);
    const auto warp = cg::tiled_partition<32>(block);
    const int t = thread_number();
    int sum =
        cg::reduce(eight, t, cg::plus<int>()) + cg::inclusive_scan(warp, t) + eight.shfl(t, 2) + eight.ballot(t % 3);
    sum += static_cast<int>(cg::reduce(warp, t * 0.5F, cg::greater<float>())) + eight.meta_group_rank();
    const auto odd = cg::binary_partition(warp, t % 3 == 1);
    const auto labelled = cg::labeled_partition(warp, t % 5);
    sum += cg::exclusive_scan(odd, t) + odd.size() + cg::reduce(labelled, t, cg::less<int>()) * labelled.thread_rank();
    out[t] = sum + cg::reduce(cg::tiled_partition<64>(block), t, cg::plus<int>());
}

__global__ void grid_barrier(int* out) {
    const auto grid = cg::this_grid();
    const int t = grid.thread_rank(), n = grid.size();
    out[t] = t;
    for (int round = 1; round <= 3; ++round) {
        grid.sync();
        const int other = out[(t + 100 * round) % n];
        grid.sync();
        out[t] += other;
    }
}

__device__ __align__(16) int source[512];

__global__ void fill_source(int* out) { out[thread_number()] = source[thread_number()] = thread_number() * 7 + 1; }

__global__ void copies_in_groups(int* out) {
    __shared__ __align__(16) int tile[3][256];
    const int t = threadIdx.x;
    __pipeline_memcpy_async(&tile[0][t], &source[t], 4);
    __pipeline_commit();
    __pipeline_memcpy_async(&tile[1][2 * t], &source[2 * t], 8, 4);
    __pipeline_commit();
    __pipeline_memcpy_async(&tile[2][4 * t], &source[4 * t], 16, 5);
    __pipeline_commit();
    __pipeline_wait_prior(2);
    int sum = tile[0][t];
    __pipeline_wait_prior(0);
    __syncthreads();
    sum += tile[1][127 - t] + tile[2][255 - t];
    __syncthreads();
    const auto block = cg::this_thread_block();
    cg::memcpy_async(block, tile[0], source + 128, cuda::aligned_size_t<16>(sizeof tile[0]));
    cg::wait(block);
    out[thread_number()] = sum + tile[0][3 * t];
}

#pragma nv_diag_suppress static_var_with_dynamic_init

__global__ void asynchronous_barrier(int* out) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ __align__(16) int tile[128];
    const auto block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, blockDim.x);
    block.sync();
    int sum = 0;
    for (int round = 0; round < 4; ++round) {
        cuda::memcpy_async(block, tile, source + 128 * round, cuda::aligned_size_t<16>(sizeof tile), barrier);
        barrier.arrive_and_wait();
        sum += tile[127 - threadIdx.x];
        auto token = barrier.arrive();
        sum *= 3;
        barrier.wait(std::move(token));
    }
    out[thread_number()] = sum;
}

__global__ void staged_pipeline(int* out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ __align__(16) int tiles[2][64];
    const auto block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    int sum = 0;
    for (int used = 0, fetched = 0; used < 8; ++used) {
        for (; fetched < 8 && fetched < used + 2; ++fetched) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, tiles[fetched % 2], source + 64 * fetched, sizeof tiles[0], pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        sum = sum * 2 + tiles[used % 2][63 - threadIdx.x];
        pipeline.consumer_release();
    }
    out[thread_number()] = sum;
}

int main(int argc, char** argv) {
    RUN(shuffles, 1, 64);
    RUN(votes, 1, 96);
    RUN(reductions, 1, 64);
    RUN(meeting_from_two_branches, 1, 64);
    RUN(after_some_have_left, 1, 64);
    RUN(lanes_meet_again, 1, 40);
    RUN(counting_barriers, 2, 100);
    RUN(named_barriers, 2, 96);
    RUN(contended_lock, 5, 70);
    RUN(lanes_take_turns, 2, 70);
    RUN(blocks_wait_for_earlier_ones, 100, 33);
    RUN(groups, 2, 128);
    RUN(fill_source, 2, 256);
    RUN(copies_in_groups, 2, 64);
    RUN(asynchronous_barrier, 2, 96);
    RUN(staged_pipeline, 2, 64);

    // Built with -G by CUDA 13.0, this kernel gives wrong sums on a real H100, so there is nothing to hold it to.
    if (argc > 1 && std::string(argv[1]) == "--no-grid-barrier") return 0;
    int* d_out = zeroed(20 * 64);
    void* arguments[] = {&d_out};
    CUDA_CHECK(cudaLaunchCooperativeKernel(grid_barrier, 20, 64, arguments));
    show("grid_barrier", d_out, 20 * 64);
    CUDA_CHECK(cudaFree(d_out));
}
