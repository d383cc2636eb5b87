// Asynchronous copies, mbarriers and named barriers: what is missing, and correct programs that look alike.
#include <cuda_pipeline.h>

#include <cuda/barrier>

#include "cases.cuh"

#pragma nv_diag_suppress static_var_with_dynamic_init
using BlockBarrier = cuda::barrier<cuda::thread_scope_block>;

__device__ unsigned in_shared(const void* pointer) { return __cvta_generic_to_shared(pointer); }

__global__ void written_before(const int* in, int* out) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 0;
    __syncthreads();
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);  // error[race]
    __pipeline_commit();
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x];  // error[race]
}
// says: __pipeline_wait_prior(0)
// says: before the barrier
CASE(no_wait_over_old_data) { written_before<<<1, 64>>>(counting(64), fresh(64)); }

__global__ void reads_own(const int* in, int* out) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);  // error[race]
    out[threadIdx.x] = tile[threadIdx.x];                              // error[race]
    __pipeline_commit();
    __pipeline_wait_prior(0);
}
// says: must wait
CASE(own_copy_read_early) { reads_own<<<1, 32>>>(counting(32), fresh(32)); }

__global__ void writes_over(const int4* in, int* out) {
    __shared__ int4 tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 16);  // error[race]
    __pipeline_commit();
    tile[threadIdx.x].w = 7;  // error[race]
    __pipeline_wait_prior(0);
    out[threadIdx.x] = tile[threadIdx.x].w;
}
CASE(write_under_a_copy) { writes_over<<<1, 32>>>(zeros<int4>(32), fresh(32)); }

__global__ void never_commits(const int* in, int* out) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);  // error[race]
    __pipeline_wait_prior(0);
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x];  // error[race]
}
// says: __pipeline_commit()
// says: between the copy and the wait
CASE(no_commit) { never_commits<<<1, 64>>>(counting(64), fresh(64)); }

__global__ void drains_too_little(const int* in, int* out, int rounds) {
    __shared__ int tiles[2][64];
    int sum = 0;
    for (int round = -1; round < rounds; ++round) {
        if (round + 1 < rounds) {
            __pipeline_memcpy_async(&tiles[(round + 1) % 2][threadIdx.x], &in[threadIdx.x], 4);  // error[race]
            __pipeline_commit();
        }
        __pipeline_wait_prior(1);
        __syncthreads();
        if (round >= 0) sum += tiles[round % 2][63 - threadIdx.x];  // error[race]
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}
// says: at most 0
CASE(last_wait_too_shallow) { drains_too_little<<<1, 64>>>(counting(64), fresh(64), 5); }

__global__ void two_stages(const int* in, int* out, int rounds) {
    __shared__ int tiles[2][64];
    int sum = 0;
    for (int round = -1; round < rounds; ++round) {
        if (round + 1 < rounds) __pipeline_memcpy_async(&tiles[(round + 1) % 2][threadIdx.x], &in[threadIdx.x], 4);
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        if (round >= 0) sum += tiles[round % 2][63 - threadIdx.x];
        __syncthreads();
    }
    out[global_id()] = sum;
}
CASE(double_buffer) {
    int* out = fresh(20 * 64);
    two_stages<<<20, 64>>>(counting(64), out, 5);
    require(fetch(out) == 5 * 63);
}

__global__ void waits_after_barrier(const int* in, int* out) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);  // error[race]
    __pipeline_commit();
    __syncthreads();
    __pipeline_wait_prior(0);
    out[threadIdx.x] = tile[63 - threadIdx.x];  // error[race]
}
// says: only the calling thread's own copies
CASE(wait_on_wrong_side_of_barrier) { waits_after_barrier<<<1, 64>>>(counting(64), fresh(64)); }

__global__ void waits_alone(const int* in, int* out) {
    __shared__ int tile[64];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);  // error[race]
    __pipeline_commit();
    __pipeline_wait_prior(0);
    out[threadIdx.x] = tile[63 - threadIdx.x];  // error[race]
}
// says: __syncthreads() belongs after the wait
CASE(no_barrier_after_wait) { waits_alone<<<1, 64>>>(counting(64), fresh(64)); }

__global__ void refills_early(const int* in, int* out, int rounds) {
    __shared__ int tile[64];
    int sum = 0;
    for (int round = 0; round < rounds; ++round) {
        __pipeline_memcpy_async(&tile[threadIdx.x], &in[round * 64 + threadIdx.x], 4);  // error[race]
        __pipeline_commit();
        __syncthreads();
        __pipeline_wait_prior(0);
        __syncthreads();
        sum += tile[63 - threadIdx.x];  // error[race]
    }
    out[threadIdx.x] = sum;
}
// says: put another __syncthreads() after
CASE(copy_starts_under_readers) { refills_early<<<1, 64>>>(counting(128), fresh(64), 2); }

__global__ void copies_twice(const int* in, int* out) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);       // error[race]
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x + 32], 4);  // error[race]
    __pipeline_commit();
    __pipeline_wait_prior(0);
    out[threadIdx.x] = tile[threadIdx.x];
}
// says: two asynchronous copies
CASE(two_copies_to_one_place) { copies_twice<<<1, 32>>>(counting(64), fresh(32)); }

__global__ void clamps_and_stores_back(int* data, int n) {
    __shared__ int tile[64];
    const int i = min(static_cast<int>(threadIdx.x), n - 1);
    __pipeline_memcpy_async(&tile[i], &data[i], 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    if (threadIdx.x < n) data[threadIdx.x] = tile[n - 1 - threadIdx.x];
}
CASE(clamped_copies_in_place) {
    int* data = counting(20);
    clamps_and_stores_back<<<1, 64>>>(data, 20);
    require(fetch(data) == 19);
}

__global__ void clears_source(int* in, int* out) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], 4);  // error[race]
    __pipeline_commit();
    in[threadIdx.x] = 0;  // error[race]
    __pipeline_wait_prior(0);
    out[threadIdx.x] = tile[threadIdx.x];
}
// says: may still be reading
CASE(source_written_early) { clears_source<<<1, 32>>>(counting(32), fresh(32)); }

__global__ void syncs_past_mbarrier(const int* in, int* out) {
    __shared__ BlockBarrier barrier;
    __shared__ int tile[64];
    if (threadIdx.x == 0) init(&barrier, 64);
    __syncthreads();
    cuda::memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], cuda::aligned_size_t<4>(4), barrier);  // error[race]
    auto token = barrier.arrive();
    __syncthreads();
    out[threadIdx.x] = tile[63 - threadIdx.x];  // error[race]
    barrier.wait(std::move(token));
}
// says: wait for that phase
CASE(mbarrier_not_waited_for) { syncs_past_mbarrier<<<1, 64>>>(counting(64), fresh(64)); }

__global__ void one_waits_for_all(const int* in, int* out) {
    __shared__ BlockBarrier barrier;
    __shared__ int tile[64];
    if (threadIdx.x == 0) init(&barrier, 64);
    __syncthreads();
    for (int round = 0; round < 5; ++round) {
        cuda::memcpy_async(&tile[threadIdx.x], &in[round + threadIdx.x], cuda::aligned_size_t<4>(4), barrier);
        auto token = barrier.arrive();
        if (threadIdx.x % 32 == 0) barrier.wait(std::move(token));
        __syncwarp();
        out[threadIdx.x] += tile[63 - threadIdx.x];
        __syncthreads();
    }
}
CASE(one_lane_waits_for_its_warp) {
    int* out = zeros(64);
    one_waits_for_all<<<1, 64>>>(counting(70), out);
    require(fetch(out) == 5 * 63 + 10);
}

__global__ void only_arrives(int* out) {
    __shared__ BlockBarrier barrier;
    __shared__ int letter;
    if (threadIdx.x == 0) init(&barrier, 64);
    __syncthreads();
    if (threadIdx.x == 0) letter = out[0];  // error[race]
    (void)barrier.arrive();
    if (threadIdx.x == 32) out[1] = letter;  // error[race]
}
CASE(arrival_is_no_wait) { only_arrives<<<1, 64>>>(zeros(2)); }

__global__ void reads_too_much(const int* in, int* out, int n) {
    __shared__ int word;
    const unsigned to = in_shared(&word);
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4, %2;" ::"r"(to), "l"(in), "r"(n));  // error[out-of-bounds]
    asm volatile("cp.async.wait_all;" ::: "memory");
    *out = word;
}
CASE(source_size_too_large) { reads_too_much<<<1, 1>>>(counting(2), fresh(1), 8); }

__global__ void arrives_uninitialized() {
    __shared__ uint64_t object;
    object = 0;
    const unsigned at = in_shared(&object);
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(at) : "memory");  // error[barrier-divergence]
}
// says: not initialized
CASE(mbarrier_without_init) { arrives_uninitialized<<<1, 1>>>(); }

__global__ void expects_nobody(int count) {
    __shared__ BlockBarrier barrier;
    init(&barrier, count);  // error[barrier-divergence]
}
CASE(mbarrier_count_of_zero) { expects_nobody<<<1, 1>>>(0); }

__global__ void expects_too_few() {
    __shared__ uint64_t object;
    if (threadIdx.x == 0) asm volatile("mbarrier.init.shared.b64 [%0], 16;" ::"r"(in_shared(&object)) : "memory");
    __syncthreads();
    const unsigned at = in_shared(&object);
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(at) : "memory");  // warning[barrier-divergence]
}
CASE(mbarrier_phase_skipped) { expects_too_few<<<1, 32>>>(); }

__global__ void counts_threads(int count) {
    asm volatile("bar.sync 1, %0;" ::"r"(count));  // error[barrier-divergence]
}
// says: multiple of 32
CASE(count_of_half_a_warp) { counts_threads<<<1, 48>>>(48); }

__global__ void names_barrier(int name) {
    asm volatile("bar.sync %0;" ::"r"(name));  // error[barrier-divergence]
}
// says: 0 to 15
CASE(seventeenth_barrier) { names_barrier<<<1, 64>>>(16); }

__global__ void disagrees() {
    if (threadIdx.x < 32) asm volatile("bar.arrive 1, 96;");  // error[barrier-divergence]
    __syncthreads();
    if (threadIdx.x >= 32) asm volatile("bar.sync 1, 64;");  // error[barrier-divergence]
}
CASE(counts_differ) { disagrees<<<1, 64>>>(); }

__global__ void splits_a_warp() {
    if (threadIdx.x % 2 == 0) {
        asm volatile("bar.sync 1, 32;");  // error[barrier-divergence]
    } else {
        asm volatile("bar.arrive 1, 32;");  // error[barrier-divergence]
    }
}
// says: different bar instructions
CASE(warp_at_two_instructions) { splits_a_warp<<<1, 32>>>(); }

__global__ void mixes_forms(int* out) {
    if (threadIdx.x < 32) {
        asm volatile("bar.red.popc.u32 %0, 1, 64, 1;" : "=r"(out[threadIdx.x]));  // error[barrier-divergence]
    } else {
        asm volatile("bar.sync 1, 64;");  // error[barrier-divergence]
    }
}
// says: bar.red
CASE(reduction_meets_plain_barrier) { mixes_forms<<<1, 64>>>(fresh(32)); }

__global__ void arrives_twice() {
    asm volatile("bar.arrive 1, 64;");
    asm volatile("bar.sync 1, 64;");  // warning[barrier-divergence]
}
CASE(one_warp_counts_for_two) { arrives_twice<<<1, 32>>>(); }

__global__ void breaks_its_promise() {
    __shared__ uint64_t object;
    asm volatile("mbarrier.init.b64 [%0], 2;" ::"l"(&object));
    asm volatile("mbarrier.arrive.noComplete.b64 _, [%0], 2;" ::"l"(&object));  // error[barrier-divergence]
}
// says: noComplete
CASE(arrival_that_must_not_complete) { breaks_its_promise<<<1, 1>>>(); }

__global__ void inits_in_global_memory(uint64_t* object) {
    asm volatile("mbarrier.init.b64 [%0], 1;" ::"l"(object));  // error[barrier-divergence]
}
// says: outside shared memory
CASE(mbarrier_in_global_memory) { inits_in_global_memory<<<1, 1>>>(fresh<uint64_t>(1)); }
