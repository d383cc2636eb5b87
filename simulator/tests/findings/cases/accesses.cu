// Refused accesses, barriers that not all reach, and launches that cannot finish.
#undef NDEBUG
#include <cassert>

#include <mma.h>

#include "cases.cuh"

__global__ void left_neighbour(const int* in, int* out) {
    out[threadIdx.x] = in[static_cast<int>(threadIdx.x) - 1];  // error[out-of-bounds]
}
// says: starts 4 bytes before it
CASE(underrun) { left_neighbour<<<1, 64>>>(counting(64), fresh(64)); }

__global__ void fill_all(int* out) {
    out[global_id()] = 1;  // error[out-of-bounds]
}
// says: index 1000, where only 0..999 exist
// says: thread (208,0,0) writes bytes 4000..4003
// says: 262999 more threads
CASE(many_overruns) { fill_all<<<1000, 264>>>(fresh(1000)); }

__global__ void fill_managed(int* out) {
    out[global_id()] = 1;  // error[out-of-bounds]
}
// says: 2999 more threads do the same
CASE(far_past_managed_memory) { fill_managed<<<8, 500>>>(fresh_managed(1000)); }

__global__ void fill_sparsely(int* out) {
    out[global_id() << 16] = 1;  // error[out-of-bounds]
}
// says: 14 more threads do the same
CASE(overrun_until_near_nothing) { fill_sparsely<<<16, 1>>>(fresh(1)); }

__global__ void fill_again(int* out) {
    out[threadIdx.x] = 1;  // error[out-of-bounds]
}
// says: 5 more threads, counted over several launches
CASE(overrun_in_a_loop) {
    int* out = fresh(30);
    for (int i = 0; i < 3; ++i) fill_again<<<1, 32>>>(out);
}

__global__ void unsigned_neighbour(const int* in, int* out, unsigned step) {
    out[threadIdx.x] = in[threadIdx.x - step];  // error[out-of-bounds]
}
// says: wraps round below 0
// says: 256 bytes allocated here
CASE(unsigned_underrun) { unsigned_neighbour<<<1, 32>>>(counting(64), fresh(32), 1); }

__global__ void store_tile(float* out) {
    nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, float> tile;
    fill_fragment(tile, 1.0f);
    store_matrix_sync(out, tile, 16, nvcuda::wmma::mem_row_major);  // error[out-of-bounds]
}
// says: a warp writes a tile that reaches outside an array
CASE(tile_overrun) { store_tile<<<1, 32>>>(fresh<float>(size_t{15} * 16)); }

__global__ void through_null(int* out) {
    out[threadIdx.x] = 1;  // error[out-of-bounds]
}
// says: null pointer
CASE(null_pointer) { through_null<<<4, 64>>>(nullptr); }

__global__ void through_wild(const int* in, int* out) {
    *out = *in;  // error[out-of-bounds]
}
// says: far from any array
CASE(wild_pointer) { through_wild<<<1, 1>>>(reinterpret_cast<int*>(0xdead0000beef0000), fresh(1)); }

__global__ void local_table(int* out, int at) {
    int table[8];
    for (int i = 0; i < 8; ++i) table[i] = out[i];
    out[0] = table[at];  // error[out-of-bounds]
}
// says: local memory
CASE(local_overrun) { local_table<<<1, 1>>>(counting(8), 8); }

__constant__ int weights[5];
__global__ void weigh(int* out) {
    out[threadIdx.x] = weights[threadIdx.x];  // error[out-of-bounds]
}
// says: bytes 20..23 of weights
CASE(constant_overrun) { weigh<<<1, 6>>>(fresh(6)); }

__global__ void use_dynamic(int* out) {
    extern __shared__ int buffer[];
    buffer[threadIdx.x] = 1;  // error[out-of-bounds]
    __syncthreads();
    if (threadIdx.x == 0) *out = buffer[1];
}
// says: third value
CASE(dynamic_shared_in_elements) { use_dynamic<<<1, 64, 64>>>(fresh(1)); }

__global__ void two_shared_arrays(int* out, int at) {
    __shared__ int first[32], second[32];
    first[threadIdx.x] = 1;
    second[threadIdx.x] = 2;
    __syncthreads();
    out[threadIdx.x] = second[at % 32] + first[at];  // error[out-of-bounds]
}
// says: of first
CASE(overrun_towards_a_neighbour) { two_shared_arrays<<<1, 32>>>(fresh(32), 32); }

__global__ void count_into(int* bins) {
    atomicAdd(&bins[threadIdx.x], 1);  // error[out-of-bounds]
}
// says: Guard the access
CASE(atomic_overrun) { count_into<<<1, 11>>>(zeros(10)); }

__global__ void double_in_bytes(double* out, int at) {
    extern __shared__ char bytes[];
    *reinterpret_cast<double*>(bytes + at) = 1;  // error[misaligned]
    __syncthreads();
    *out = bytes[0];
}
// says: 4 bytes past a multiple of 8
CASE(misaligned_shared) { double_in_bytes<<<1, 1, 64>>>(fresh<double>(1), 4); }

__global__ void make_and_free(int** slot) {
    *slot = static_cast<int*>(malloc(16));
    free(*slot);
}
__global__ void use_slot(int** slot) {
    **slot = 1;  // error[use-after-free]
}
CASE(heap_use_after_free) {
    int** slot = fresh<int*>(1);
    make_and_free<<<1, 1>>>(slot);
    use_slot<<<1, 1>>>(slot);
}

struct Span {
    int size;
    int* data;
};
__global__ void first_of(int* out, Span span) {
    *out = span.data[span.size - 1];  // error[host-pointer-on-device]
}
// says: argument 2 holds that pointer
CASE(host_pointer_in_struct) {
    int on_stack[4] = {};
    first_of<<<1, 1>>>(fresh(1), {4, on_stack});  // error[host-pointer-on-device]
    cudaDeviceSynchronize();
}

__global__ void first_of_copy(int* out, const Span* span) {
    *out = span->data[0];  // error[host-pointer-on-device]
}
// says: Copying a struct
CASE(shallow_copy) {
    std::vector<int> values(4);
    const Span span{4, values.data()};
    Span* copy = fresh<Span>(1);
    cudaMemcpy(copy, &span, sizeof span, cudaMemcpyHostToDevice);
    first_of_copy<<<1, 1>>>(fresh(1), copy);
    cudaDeviceSynchronize();
}

__device__ int table[4];
__global__ void clear_table(int* cells) {
    cells[threadIdx.x] = 0;  // error[host-pointer-on-device]
}
// says: pass the address that cudaGetSymbolAddress gives
CASE(device_variable_as_argument) {
    clear_table<<<1, 4>>>(table);
    cudaDeviceSynchronize();
}

__global__ void last_of_pinned(int* data, int n) { data[n - 1] = 7; }
CASE(pinned_memory_is_reachable) {
    int* pinned = nullptr;
    cudaMallocHost(&pinned, 3 * sizeof(int));
    last_of_pinned<<<1, 1>>>(pinned, 3);
    cudaDeviceSynchronize();
    require(pinned[2] == 7);
    cudaFreeHost(pinned);
}

__global__ void barrier_in_both_branches(int* out) {
    if (threadIdx.x < 32) {
        out[threadIdx.x] = 1;
        __syncthreads();  // error[barrier-divergence]
        out[threadIdx.x] += out[128];
    } else {
        atomicAdd(out + 129, 1);
        __syncthreads();  // error[barrier-divergence]
        atomicAdd(out + 130, 2);
    }
}
CASE(different_barriers) { barrier_in_both_branches<<<1, 64>>>(zeros(256)); }

__global__ void early_return(int* out, int n) {
    if (global_id() >= n) return;
    __syncthreads();  // warning[barrier-divergence]
    out[global_id()] = 1;
}
// says: block (3,0,0)
// says: 23 more threads
CASE(return_before_barrier) { early_return<<<4, 256>>>(fresh(1000), 1000); }

__global__ void uniform_branch(int* out) {
    if (blockIdx.x % 2 == 0) return;
    __syncthreads();
    if (threadIdx.x > 4) return;
    out[global_id()] = 1;
}
CASE(barrier_in_uniform_branch) { uniform_branch<<<4, 45>>>(fresh(180)); }

__global__ void check_small(const int* in) {
    assert(in[global_id()] < 100);  // error[assertion]
    __syncthreads();
}
// says: in[global_id()] < 100
CASE(failed_assertion) { check_small<<<1, 128>>>(counting(128)); }

__global__ void give_up() {
    __trap();  // error[assertion]
}
// says: trap
CASE(trap) { give_up<<<1, 1>>>(); }

__global__ void wait_for_nobody(const volatile int* flag) {
    while (*flag == 0) continue;  // error[deadlock]
}
CASE(flag_never_set) { wait_for_nobody<<<2, 32>>>(zeros(1)); }

__global__ void wait_for_grid(int* arrived) {
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x) continue;  // error[deadlock]
}
// says: blocks at once
CASE(grid_too_large_to_meet) { wait_for_grid<<<5000, 1>>>(zeros(1)); }

__global__ void never_ends(volatile int* out, int step) {
    for (unsigned i = 0; i != 1; i += step) *out = i;  // error[timeout]
}
CASE(endless_loop) { never_ends<<<1, 1>>>(fresh(1), 2); }

// NOLINTNEXTLINE(misc-no-recursion)
__device__ __noinline__ int descend(const int* in, int n) {
    return n == 0 ? 1 : descend(in, n - 2) * in[0] + descend(in, n - 4);  // error[stack-overflow]
}
__global__ void recurse(int* data, int n) { *data = descend(data, n); }
CASE(runaway_recursion) { recurse<<<1, 1>>>(zeros(1), 7); }
