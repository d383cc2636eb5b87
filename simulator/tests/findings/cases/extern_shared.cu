// Two names for a block's dynamic shared memory, taken for two arrays or used knowingly.
#include "cases.cuh"

__global__ void keep_and_scale(int* out) {
    extern __shared__ int inputs[];
    extern __shared__ int scaled[];  // warning[shared-alias]
    inputs[threadIdx.x] = out[threadIdx.x];
    scaled[threadIdx.x] = inputs[threadIdx.x] * 2;
    __syncthreads();
    out[threadIdx.x] = scaled[31 - threadIdx.x] - inputs[threadIdx.x];
}
// says: inputs and scaled are the same memory
CASE(one_made_from_the_other) { keep_and_scale<<<1, 32, 256>>>(counting(32)); }

extern __shared__ float weights[];
extern __shared__ int labels[];  // warning[shared-alias]
__global__ void weigh_labels(float* out) {
    labels[threadIdx.x] = threadIdx.x % 3;
    weights[threadIdx.x] = 0.5f;
    __syncthreads();
    out[global_id()] = weights[31 - threadIdx.x] * static_cast<float>(labels[threadIdx.x ^ 1]);
}
// says: this reads labels and gets what was written to weights
CASE(outside_any_function) { weigh_labels<<<20, 32, 256>>>(fresh<float>(640)); }

__global__ void ping_pong(int* out) {
    extern __shared__ int ping[];
    extern __shared__ int pong[];  // warning[shared-alias]
    ping[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    pong[threadIdx.x] = ping[63 - threadIdx.x];  // error[race]
    __syncthreads();
    out[threadIdx.x] = pong[threadIdx.x];
}
// says: ping and pong are the same memory
CASE(race_between_the_names) { ping_pong<<<1, 64, 512>>>(counting(64)); }

/// Leaves the sum in its buffer's first element too.
__device__ int block_sum(int value) {
    extern __shared__ int partial[];
    __syncthreads();
    partial[threadIdx.x] = value;
    for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step) partial[threadIdx.x] += partial[threadIdx.x + step];
    }
    __syncthreads();
    return partial[0];
}

__global__ void share_of_total(int* out) {
    extern __shared__ int kept[];  // warning[shared-alias]
    kept[threadIdx.x] = out[threadIdx.x];
    const int total = block_sum(1);
    out[threadIdx.x] = kept[31 - threadIdx.x] * total;
}
CASE(callee_tramples_unread_data) { share_of_total<<<1, 32, 256>>>(counting(32)); }

__global__ void sum_left_in_buffer(int* out) {
    extern __shared__ int staged[];
    staged[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    block_sum(staged[31 - threadIdx.x]);
    out[threadIdx.x] = staged[0];
}
CASE(callee_leaves_its_result) {
    int* out = counting(32);
    sum_left_in_buffer<<<1, 32, 128>>>(out);
    require(fetch(out) == 496);
}

__global__ void at_offsets(int* out) {
    extern __shared__ int keys[];
    extern __shared__ float floats[];
    float* values = floats + blockDim.x;
    keys[threadIdx.x] = 1;
    values[threadIdx.x] = 2;
    __syncthreads();
    out[threadIdx.x] = keys[31 - threadIdx.x] + static_cast<int>(values[31 - threadIdx.x]);
}
CASE(names_at_offsets) { at_offsets<<<1, 32, 256>>>(fresh(32)); }

__global__ void in_turns(int* out, int rounds) {
    extern __shared__ int first[];
    extern __shared__ float second[];
    int sum = 0;
    for (int round = 0; round < rounds; ++round) {
        first[threadIdx.x] = round;
        __syncthreads();
        sum += first[31 - threadIdx.x];
        __syncthreads();
        second[threadIdx.x] = 1;
        __syncthreads();
        sum += static_cast<int>(second[31 - threadIdx.x]);
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}
CASE(one_after_the_other) { in_turns<<<1, 32, 128>>>(fresh(32), 3); }

__global__ void through_vectors(int4* data) {
    extern __shared__ int4 quads[];
    extern __shared__ int singles[];
    quads[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    singles[threadIdx.x] += 1;
    __syncthreads();
    const int neighbour = singles[31 - threadIdx.x];
    data[threadIdx.x] = quads[threadIdx.x];
    data[threadIdx.x].x += neighbour;
}
CASE(two_views_of_one_array) { through_vectors<<<1, 32, 512>>>(zeros<int4>(32)); }

__noinline__ __device__ void fill_both(int* keys, int* values, int key) {
    keys[threadIdx.x] = key + 1;
    values[threadIdx.x] = 7;
}
__noinline__ __device__ int look_up(const int* keys, const int* values) {
    return keys[31 - threadIdx.x] * values[31 - threadIdx.x];
}
__global__ void passes_both(int* out) {
    extern __shared__ int passed_keys[];
    extern __shared__ int passed_values[];  // warning[shared-alias]
    fill_both(passed_keys, passed_values, out[threadIdx.x]);
    __syncthreads();
    out[threadIdx.x] = look_up(passed_keys, passed_values);
}
// says: passed_keys and passed_values are the same memory
CASE(passed_to_functions) { passes_both<<<1, 32, 256>>>(counting(32)); }

__global__ void passes_both_apart(int* out) {
    extern __shared__ int low[];
    extern __shared__ int high[];
    fill_both(low, high + 32, out[threadIdx.x]);
    __syncthreads();
    out[threadIdx.x] = look_up(low, high + 32);
}
CASE(passed_at_offsets) {
    int* out = counting(32);
    passes_both_apart<<<1, 32, 256>>>(out);
    require(fetch(out + 31) == 7);
}
