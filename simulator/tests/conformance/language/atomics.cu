// Every atomic, in global and in shared memory: on edge values by one thread, and contended by many.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cuda/atomic>
#include <cuda/semaphore>

#include "cases.cuh"

using u64 = unsigned long long;

// Zeros, ones, extremes, subnormals, infinities and NaNs, for each width.
__device__ const u64 kEdges64[] = {0,
                                   1,
                                   5,
                                   ~0ULL,
                                   1ULL << 63,
                                   ~0ULL >> 1,
                                   0x3ff0000000000000,
                                   0x7ff0000000000000,
                                   0xfff0000000000000,
                                   0x0010000000000000,
                                   0x8008000000000000,
                                   0x3ca0000000000001};
__device__ const unsigned kEdges32[] = {0,          1,          5,          ~0U,        1U << 31,   ~0U >> 1,
                                        0x3f803c00, 0x7f800000, 0xff800000, 0x00800000, 0x80400001, 0x7bff7c00};
constexpr int kEdges = 12;

template <typename T>
__device__ T edge(int i) {
    const u64 bits = sizeof(T) == 8   ? kEdges64[i]
                     : sizeof(T) == 4 ? kEdges32[i]
                                      : (kEdges32[i] >> 16 | kEdges32[i] % 8);
    T value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

template <typename T>
__device__ int digest(T value) {
    u64 bits = 0;
    memcpy(&bits, &value, sizeof value);
    return static_cast<int>(bits * 0x9e3779b97f4a7c15ULL >> 32);
}

__device__ u64 global_cells[kEdges * kEdges];

/// Each thread takes one pair of edge values, and a cell of its own.
template <typename T, bool Shared, typename Operation>
__global__ void on_edges(int* out, Operation operation) {
    __shared__ u64 shared_cells[kEdges * kEdges];
    T* cell = reinterpret_cast<T*>(Shared ? &shared_cells[threadIdx.x] : &global_cells[threadIdx.x]);
    *reinterpret_cast<u64*>(cell) = 0;
    *cell = edge<T>(threadIdx.x / kEdges);
    const T old = operation(cell, edge<T>(threadIdx.x % kEdges));
    out[threadIdx.x] = digest(old) + 3U * digest(*cell);
}

#define ON_EDGES(T, expression)                                                              \
    {                                                                                        \
        const auto operation = [] __device__(T * p, T v) -> T { return expression; };        \
        using Operation = std::remove_const_t<decltype(operation)>;                          \
        run("global " #T " " #expression, on_edges<T, false, Operation>, 1, 144, operation); \
        run("shared " #T " " #expression, on_edges<T, true, Operation>, 1, 144, operation);  \
    }

template <typename T, cuda::thread_scope Scope = cuda::thread_scope_device>
__device__ cuda::atomic_ref<T, Scope> ref(T* place) {
    return cuda::atomic_ref<T, Scope>(*place);
}

__global__ void contended(int* out) {
    __shared__ int bins[4];
    const int t = thread_number();
    if (threadIdx.x < 4) bins[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd_block(&bins[t % 4], t);
    __syncthreads();
    if (threadIdx.x < 4) atomicAdd_system(&out[threadIdx.x], bins[threadIdx.x]);
    atomicMax(&out[4], t * 37 % 1001);
    atomicInc(reinterpret_cast<unsigned*>(&out[5]), 76);
    for (int old = 0, seen = -1; seen != old;) old = atomicCAS(&out[6], seen = old, old + 2);
    ref(&out[7]).fetch_sub(3, cuda::memory_order_relaxed);
    ref(reinterpret_cast<unsigned char*>(&out[8]) + t % 4).fetch_add(1);
    ref(reinterpret_cast<short*>(&out[9]) + t % 2).fetch_max(static_cast<short>(t), cuda::memory_order_acq_rel);
    atomicAdd(reinterpret_cast<float*>(&out[10]), 0.5F);
    atomicAdd(reinterpret_cast<double*>(&out[12]), 0.25);
    atomicOr(&out[16 + atomicAdd(&out[14], 1) / 32], 1);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> semaphore{1};

__global__ void under_semaphore(int* out) {
    if (threadIdx.x % 16 != 0) return;
    semaphore.acquire();
    out[0] += thread_number();
    semaphore.release();
}

__device__ cuda::atomic<int, cuda::thread_scope_system> ready{0};

__global__ void message(int* out) {
    if (thread_number() == 40) {
        out[0] = 42;
        cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_system);
        ready.store(1, cuda::memory_order_relaxed);
    } else if (thread_number() == 1) {
        ready.wait(0, cuda::memory_order_acquire);
        out[1] = out[0] + 1;
    }
}

int main() {
    ON_EDGES(int, atomicAdd(p, v))
    ON_EDGES(int, atomicSub(p, v))
    ON_EDGES(int, atomicMin(p, v))
    ON_EDGES(int, atomicMax(p, v))
    ON_EDGES(int, atomicExch(p, v))
    ON_EDGES(int, atomicCAS(p, v, 77))
    ON_EDGES(int, atomicAnd(p, v) + atomicOr(p, 0x1100) + atomicXor(p, v >> 1))
    ON_EDGES(unsigned, atomicMin(p, v) + atomicMax(p, v / 2))
    ON_EDGES(unsigned, atomicInc(p, v))
    ON_EDGES(unsigned, atomicDec(p, v))
    ON_EDGES(unsigned short, atomicCAS(p, v, static_cast<unsigned short>(77)))
    ON_EDGES(u64, atomicAdd(p, v) + atomicXor(p, v << 3) + atomicOr(p, 6ULL) + atomicAnd(p, ~v))
    ON_EDGES(u64, atomicMin(p, v) + atomicMax(p, v / 2))
    ON_EDGES(u64, atomicCAS(p, v, 77ULL) + atomicExch(p, v))
    ON_EDGES(long long, atomicMin(p, v) ^ atomicMax(p, v / 2))
    ON_EDGES(float, atomicAdd(p, v))
    ON_EDGES(double, isnan(v) || isnan(*p) ? 0 : atomicAdd(p, v))
    ON_EDGES(__half, atomicAdd(p, v))
    ON_EDGES(__half2, atomicAdd(p, v))
    ON_EDGES(__nv_bfloat16, atomicAdd(p, v))
    ON_EDGES(__nv_bfloat162, atomicAdd(p, v))
    ON_EDGES(int, ref(p).fetch_or(v, cuda::memory_order_release) + ref(p).load(cuda::memory_order_acquire))
    ON_EDGES(u64, (ref<u64, cuda::thread_scope_block>(p).exchange(v)))
    ON_EDGES(float, ref(p).fetch_min(isnan(v) ? 1.0F : v))
    RUN(contended, 9, 100);
    RUN(under_semaphore, 4, 64);
    RUN(message, 2, 32);
}
