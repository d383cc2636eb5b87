// Pointers that leave their local or shared variable, their thread, their block or their function.
#include <cuda/atomic>

#include "cases.cuh"

/// Arrays whose address no call takes might live in registers.
__device__ __noinline__ void count_up(int* values, int n) {
    for (int i = 0; i < n; ++i) values[i] = i;
}

__global__ void write_into_next(int* out, int at) {
    int first[8], second[8], third[8];
    count_up(first, 8), count_up(second, 8), count_up(third, 8);
    second[at] = 5;  // error[out-of-bounds]
    out[threadIdx.x] = first[at % 8] + second[at % 8] + third[at % 8];
}
// says: bytes 32..35 of the local array
CASE(into_next_array) { write_into_next<<<1, 32>>>(fresh(32), 8); }

__global__ void read_before(int* out, int at) {
    int first[8], second[8], third[8];
    count_up(first, 8), count_up(second, 8), count_up(third, 8);
    out[threadIdx.x] = second[at];  // error[out-of-bounds]
}
// says: before the start
CASE(into_previous_array) { read_before<<<1, 32>>>(fresh(32), -3); }

__device__ __noinline__ void clear(int* values, int n) {
    for (int i = 0; i < n; ++i) values[i] = 0;  // error[out-of-bounds]
}
__global__ void clear_too_much(int n) {
    int first[4], second[64];
    count_up(second, 64);
    clear(first, n);
}
CASE(overrun_in_callee) { clear_too_much<<<2, 40>>>(20); }

__global__ void read_either(int* out, int at) {
    int small[4], large[16], last[4];
    count_up(small, 4), count_up(large, 16), count_up(last, 4);
    out[threadIdx.x] = (threadIdx.x == 7 ? small : large)[at];  // error[out-of-bounds]
}
// says: thread (7,0,0)
CASE(overrun_of_chosen_array) { read_either<<<1, 32>>>(fresh(32), 10); }

__global__ void share_through_shared(int* out) {
    __shared__ int* published;
    int own[2] = {static_cast<int>(threadIdx.x) + 100, 0};
    if (threadIdx.x == 0) published = own;
    __syncthreads();
    if (threadIdx.x == 1) *out = published[0];  // error[out-of-bounds]
}
// says: another thread's local variable
CASE(local_pointer_through_shared) { share_through_shared<<<1, 32>>>(fresh(1)); }

__global__ void share_through_shuffle(int* out) {
    int own[4];
    count_up(own, 4);
    const auto address = __shfl_sync(0xffffffff, reinterpret_cast<unsigned long long>(own), 0);
    out[threadIdx.x] = reinterpret_cast<int*>(address)[2];  // error[out-of-bounds]
}
// says: thread (1,0,0)
// says: 30 more threads
CASE(local_pointer_through_shuffle) { share_through_shuffle<<<1, 32>>>(fresh(32)); }

__global__ void publish_or_use(int** slot, int* out) {
    int own[4];
    count_up(own, 4);
    if (out == nullptr) {
        *slot = own;
    } else {
        *out = **slot;  // error[out-of-bounds]
    }
}
CASE(local_pointer_from_earlier_launch) {
    int** slot = fresh<int*>(1);
    publish_or_use<<<1, 1>>>(slot, nullptr);
    publish_or_use<<<1, 1>>>(slot, fresh(1));
}

__global__ void publish_or_use_tile(int** slot, int* out) {
    __shared__ int tile[4];
    tile[0] = 1;
    if (out == nullptr) {
        *slot = tile;
    } else {
        *out = **slot;  // error[out-of-bounds]
    }
}
// says: another block's shared memory
CASE(shared_pointer_from_earlier_launch) {
    int** slot = fresh<int*>(1);
    publish_or_use_tile<<<1, 1>>>(slot, nullptr);
    publish_or_use_tile<<<1, 1>>>(slot, fresh(1));
}

__device__ __noinline__ void lend_table(int** table) {
    int values[4];
    count_up(values, 4);
    *table = values;
}
__device__ __noinline__ int add_to_own(const int* table, int at) {
    int values[4];
    count_up(values, 4);
    return values[at] + table[at];  // error[use-after-free]
}
__global__ void use_after_return(int** slot, int* out, int at) {
    lend_table(slot);
    *out = add_to_own(*slot, at);
}
// says: a function that has returned
CASE(frame_that_has_returned) { use_after_return<<<1, 1>>>(fresh<int*>(1), fresh(1), 2); }

__global__ void count_in_either(int* out, int at) {
    int own[4];
    count_up(own, 4);
    atomicAdd(at > 0 ? own + at : out, 1);  // error[out-of-bounds]
    *out = own[at];
}
// says: only on global and shared memory
CASE(atomic_on_local) { count_in_either<<<1, 1>>>(zeros(1), 1); }

__global__ void count_alone(int* out) {
    cuda::atomic<int, cuda::thread_scope_block> own(1);
    own += 2;
    *out = own;
}
CASE(local_atomic_object) { count_alone<<<1, 1>>>(fresh(1)); }

__global__ void jump_to_next_tile(int* out, int at) {
    __shared__ int first[256], second[256];
    first[threadIdx.x] = 1;
    second[threadIdx.x] = 2;
    __syncthreads();
    out[threadIdx.x] = first[at] + second[threadIdx.x];  // error[out-of-bounds]
}
// says: of first
CASE(overrun_into_another_shared_array) { jump_to_next_tile<<<1, 256>>>(fresh(256), 800); }

__global__ void vectors_after_a_counter(float4* out) {
    __shared__ int count;
    __shared__ float tile[128];
    if (threadIdx.x == 0) count = static_cast<int>(out[0].y);
    reinterpret_cast<float4*>(tile)[threadIdx.x] = out[threadIdx.x];  // error[misaligned]
    __syncthreads();
    out[threadIdx.x].x = tile[count];
}
// says: declare tile with alignas(16)
CASE(shared_array_aligned_for_its_type) { vectors_after_a_counter<<<1, 32>>>(zeros<float4>(32)); }

struct Record {
    char tag;
    int counts[4];
    double weights[3];
};

__device__ __noinline__ int sum_backwards(const int* begin, const int* end) {
    int sum = 0;
    while (end != begin) sum += *--end;
    return sum;
}
__device__ __noinline__ Record doubled(Record record, int at) {
    record.counts[at] *= 2;
    return record;
}
// NOLINTNEXTLINE(misc-no-recursion)
__device__ __noinline__ int descend(const int* above, int depth) {
    int own[3];
    count_up(own, 3);
    return above[2] + (depth == 0 ? 0 : descend(own, depth - 1)) + own[depth % 3];
}

__global__ void keep_within_arrays(int* out, int one, int** parked) {
    Record records[2] = {};
    int table[3][4];
    count_up(&table[0][0], 12);
    count_up(records[one].counts, 4);
    int sum = sum_backwards(table[2], table[2] + 4) + sum_backwards(records[1].counts, records[1].counts + 4);
    const int* middle = table[1] + 2;
    sum += middle[-one] + doubled(records[one], one).counts[one];
    {
        int first[4], second[4];
        count_up(first, 4), count_up(second, 4);
        int *from = first, *to = second;
        for (int round = 0; round < 3 * one; ++round) {
            to[round] = from[round + one];
            int* const next = to;
            to = from, from = next;
        }
        sum += from[2];
    }
    {
        int reused[16];
        count_up(reused, 16);
        parked[global_id()] = reused + 16;
        __syncthreads();
        sum += parked[global_id()][-one];
    }
    out[global_id()] = sum + descend(table[0], 4);
}
CASE(structs_rows_ends_and_reuse) {
    int* out = fresh(80);
    keep_within_arrays<<<2, 40>>>(out, 1, fresh<int*>(80));
    require(fetch(out + 79) == 38 + 6 + 5 + 2 + 3 + 15 + 14);
}

__global__ void swap_buffers(int* out, int rounds) {
    __shared__ int count;
    __shared__ int even[32], odd[32];
    alignas(16) __shared__ int quads[128];
    __shared__ int* current;
    if (threadIdx.x == 0) count = rounds, current = even;
    even[threadIdx.x] = 0;
    reinterpret_cast<int4*>(quads)[threadIdx.x] = {1, 1, 1, 1};
    __syncthreads();
    int *from = current, *to = odd;
    for (int round = 0; round < count; ++round) {
        to[threadIdx.x] = from[31 - threadIdx.x] + quads[round];
        __syncthreads();
        int* const next = to;
        to = from, from = next;
    }
    out[global_id()] = from[threadIdx.x];
}
CASE(shared_pointers_within_a_block) {
    int* out = fresh(96);
    swap_buffers<<<3, 32>>>(out, 5);
    require(fetch(out + 95) == 5);
}
