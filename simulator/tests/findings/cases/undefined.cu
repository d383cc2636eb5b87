// Undefined values on their way through registers, calls and memory, and look-alikes in which they never matter.
#include "cases.cuh"

// Where they arise.

template <typename T>
__global__ void sum_from_nothing(const T* in, int n, T* out) {
    T sum;
    for (int i = 0; i < n; ++i) sum += in[i];  // error[uninitialized-read]
    *out = sum;
}
// says: initialiser
CASE(float_with_no_initialiser) { sum_from_nothing<float><<<1, 1>>>(counting<float>(9), 9, Fetched<float>(1)); }

__global__ void count_from_nothing(const int* in, int n, int* out) {
    int count;
    for (int i = 0; i < n; ++i) count += in[i] > 2;  // error[uninitialized-read]
    *out = count;
}
CASE(int_with_no_initialiser) { count_from_nothing<<<1, 1>>>(counting(9), 9, Fetched<int>(1)); }

__global__ void sum_of_four(const float* in, float* out) {
    float sum;
    for (int i = 0; i < 4; ++i) sum += in[i];  // error[uninitialized-read]
    *out = sum;
}
CASE(unrolled_with_no_initialiser) { sum_of_four<<<1, 1>>>(counting<float>(4), Fetched<float>(1)); }

template <typename T>
__global__ void squares_of_eight(const T* __restrict__ in, T* __restrict__ out) {
    T sum;
    for (int i = 0; i < 8; ++i) *out = sum += in[i] * in[i];  // error[uninitialized-read]
}
CASE(folded_to_a_constant) { squares_of_eight<double><<<1, 1>>>(counting<double>(8), Fetched<double>(1)); }

template <typename T>
__global__ void sum_beside_a_copy(const T* in, T* sums, T* copy) {
    T sum;
    copy[threadIdx.x] = in[threadIdx.x];
    sums[threadIdx.x] = sum += in[threadIdx.x];  // error[uninitialized-read]
}
CASE(folded_though_every_array_is_used) {
    sum_beside_a_copy<float><<<1, 8>>>(counting<float>(8), Fetched<float>(8), fresh<float>(8));
}

__global__ void scale_some(const double* in, double* out) {
    double factor;
    out[threadIdx.x] = threadIdx.x < 4 ? in[threadIdx.x] : factor * in[threadIdx.x];  // error[uninitialized-read]
}
CASE(folded_on_one_path) { scale_some<<<1, 8>>>(counting<double>(8), Fetched<double>(8)); }

__global__ void total_from_nothing(const float* in, float* total) {
    float sum;
    atomicAdd(total, sum += in[threadIdx.x]);  // error[uninitialized-read]
}
CASE(folded_into_an_atomic) { total_from_nothing<<<1, 8>>>(counting<float>(8), Fetched(1, zeros<float>(1))); }

__global__ void mark_missing(const float* in, float* out) { out[threadIdx.x] = in[threadIdx.x] > 3 ? 1 : NAN; }
__global__ void all_missing(float* out) { out[threadIdx.x] = NAN; }
__global__ void missing_by_its_bits(const float* /*unused*/, float* out) { *out = __int_as_float(0x7FC0'0000); }
CASE(nan_written_on_purpose) {
    missing_by_its_bits<<<1, 1>>>(counting<float>(1), Fetched<float>(1));
    mark_missing<<<1, 8>>>(counting<float>(8), Fetched<float>(8));
    all_missing<<<1, 8>>>(Fetched<float>(8));
}

__global__ void set_on_one_path(const int* in, int n, int* out) {
    int value;
    if (threadIdx.x < n) value = in[threadIdx.x];
    out[threadIdx.x] = value;  // error[uninitialized-read]
}
// says: thread (5,0,0)
CASE(unset_on_one_path) { set_on_one_path<<<1, 8>>>(counting(8), 5, Fetched<int>(8)); }

__global__ void used_where_set(const int* in, int n, int* out) {
    int value;
    if (threadIdx.x < n) value = in[threadIdx.x];
    value *= 3;
    __syncthreads();
    if (threadIdx.x < n) out[threadIdx.x] = value;
}
CASE(unset_in_dead_lanes) { used_where_set<<<1, 8>>>(counting(8), 5, Fetched<int>(8)); }

__global__ void local_counts(const int* in, int n, int* out) {
    int counts[16];
    for (int i = 0; i < n; ++i) ++counts[in[i] % 16];  // error[uninitialized-read]
    *out = counts[in[3]];
}
// says: local memory
CASE(local_array) { local_counts<<<1, 1>>>(counting(9), 9, Fetched<int>(1)); }

__device__ __noinline__ int scratch(const int* in, int n) {
    int values[8];
    for (int i = 0; i < n; ++i) values[i] = in[i];
    return values[in[5]];  // error[uninitialized-read]
}
__global__ void second_call(const int* in, int n, int* out) { *out = scratch(in, n) + scratch(in, n / 2); }
CASE(left_over_from_an_earlier_call) { second_call<<<1, 1>>>(counting(8), 8, Fetched<int>(1)); }

__global__ void sum_after_return(const float* in, int n, float* total) {
    if (global_id() >= n) return;
    float sum = in[global_id()];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0U, sum, step);  // error[uninitialized-read]
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
// says: has exited
CASE(warp_sum_after_return) { sum_after_return<<<1, 64>>>(counting<float>(50), 50, Fetched(1, zeros<float>(1))); }
CASE(warp_sum_of_whole_warps) { sum_after_return<<<1, 96>>>(counting<float>(64), 64, Fetched(1, zeros<float>(1))); }

__global__ void count_lanes(int* out) {
    int sum = 1;
    for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);  // error[uninitialized-read]
    if (threadIdx.x == 0) *out = sum;
}
// says: does not exist
CASE(warp_sum_in_a_short_block) { count_lanes<<<1, 20>>>(Fetched<int>(1)); }

__global__ void sum_of_first_half(int* out) {
    int sum = threadIdx.x;
    if (threadIdx.x >= 16) return;
    for (int step = 8; step > 0; step /= 2) sum += __shfl_down_sync(0xffff, sum, step);
    if (threadIdx.x == 0) *out = sum;
}
CASE(absent_lanes_feed_only_dead_ones) { sum_of_first_half<<<1, 32>>>(Fetched<int>(1)); }

template <typename T>
__global__ void remainders(const T* by, T* out) {
    out[threadIdx.x] = 100 % by[threadIdx.x];  // error[division-by-zero]
}
// says: thread (0,0,0) divides by zero
CASE(remainder_by_zero) {
    remainders<int><<<1, 8>>>(counting(8), Fetched<int>(8));
    remainders<long long><<<1, 8>>>(counting<long long>(8), Fetched<long long>(8));
}

__global__ void divide_first(const int* by, int* out) {
    const int quotient = 100 / by[threadIdx.x];
    out[threadIdx.x] = by[threadIdx.x] != 0 ? quotient : -1;
}
CASE(quotient_that_is_not_chosen) { divide_first<<<1, 8>>>(counting(8), Fetched<int>(8)); }

__global__ void next_set_bit(unsigned mask, int* out) {
    out[threadIdx.x] = __fns(mask, threadIdx.x + 1, 1);  // error[uninitialized-read]
}
// says: thread (31,0,0) gives a base above 31
CASE(search_from_bit_32) { next_set_bit<<<1, 32>>>(0xf0f0, Fetched<int>(32)); }
CASE(search_from_bit_31) { next_set_bit<<<1, 31>>>(0xf0f0, Fetched<int>(31)); }

__global__ void use_after_discard(int* data, int* out) {
    asm volatile("discard.global.L2 [%0], 128;" ::"l"(data) : "memory");  // error[uninitialized-read]
    data[0] = 1;
    *out = data[*out] + 1;
}
CASE(discarded_line) { use_after_discard<<<1, 1>>>(counting(64), Fetched(1, counting(32) + 31)); }
CASE(beside_a_discarded_line) {
    use_after_discard<<<1, 1>>>(Fetched(64, counting(64)), Fetched(1, counting(33) + 32));
    use_after_discard<<<1, 1>>>(counting(64), Fetched(1, zeros(1)));
}

// Where they matter.

__global__ void flag_positive(const int* in, int* out) {
    if (in[threadIdx.x] > 0) out[threadIdx.x] = 1;  // error[uninitialized-read]
}
// says: branches on the result
// says: 63 more threads
CASE(steers_a_store) { flag_positive<<<1, 64>>>(fresh(64), Fetched(64, zeros(64))); }

__global__ void bounded_by(const int* count, const int* in, int* out) {
    int sum = 0;
    for (int i = 0; i < *count; ++i) sum += in[i];  // error[uninitialized-read]
    *out = sum;
}
CASE(steers_a_loop) { bounded_by<<<1, 1>>>(fresh(1), counting(8), Fetched<int>(1)); }

__global__ void tally(const int* in, int* bins) {
    atomicAdd(&bins[in[threadIdx.x] & 7], 1);  // error[uninitialized-read]
}
// says: in an address
CASE(steers_an_address) { tally<<<1, 8>>>(fresh(8), Fetched(8, zeros(8))); }

__global__ void show(const float* in) {
    const float twice = 2 * *in;  // error[uninitialized-read]
    printf("%f\n", twice);
}
// says: prints the result
CASE(printed) { show<<<1, 1>>>(fresh<float>(1)); }

__global__ void show_unset() {
    int value;
    printf("%d %d\n", value, 1);  // error[uninitialized-read]
}
CASE(printed_with_no_value) { show_unset<<<1, 1>>>(); }

__device__ float kept;
__global__ void square(const float* in, float* out) {
    out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x];  // error[uninitialized-read]
}
__global__ void keep_last(const float* in) { kept = in[7] + 1; }
// says: cudaMemcpyFromSymbol brings the result to the host
CASE(through_two_launches_and_a_copy) {
    float *squares = fresh<float>(8), *moved = zeros<float>(8), result = 0;
    square<<<1, 8>>>(fresh<float>(8), squares);
    cudaMemcpy(moved, squares, 8 * sizeof(float), cudaMemcpyDeviceToDevice);
    keep_last<<<1, 1>>>(moved);
    cudaMemcpyFromSymbol(&result, kept, sizeof result);
}

CASE(only_timed) { square<<<1, 8>>>(fresh<float>(8), fresh<float>(8)); }

CASE(overwritten_before_it_is_fetched) {
    const Fetched<float> squares(8);
    square<<<1, 8>>>(fresh<float>(8), squares);
    square<<<1, 4>>>(counting<float>(8), squares);
    cudaMemset(squares + 4, 0, 4 * sizeof(float));
}

__global__ void twice_in_place(float* data, const float* in) {
    data[threadIdx.x] = 2 * in[threadIdx.x];  // error[uninitialized-read]
}
CASE(stored_in_pinned_memory) {
    float* pinned = nullptr;
    cudaMallocHost(&pinned, 8 * sizeof(float));
    twice_in_place<<<1, 8>>>(pinned, fresh<float>(8));
    cudaDeviceSynchronize();
    std::printf("%g\n", pinned[3]);
    cudaFreeHost(pinned);
}

// How they spread.

struct Pair {
    float set, unset;
};
__device__ __noinline__ Pair both_doubled(Pair pair) { return {2 * pair.set, 2 * pair.unset}; }
__global__ void through_a_call(const float* set, const float* unset, float* good, float* bad) {
    const Pair pair = both_doubled({*set, *unset});  // error[uninitialized-read]
    *good = pair.set;
    *bad = pair.unset;
}
CASE(arguments_and_results) {
    through_a_call<<<1, 1>>>(counting<float>(1), fresh<float>(1), fresh<float>(1), Fetched<float>(1));
}
CASE(other_arguments_and_results) {
    through_a_call<<<1, 1>>>(counting<float>(1), fresh<float>(1), Fetched<float>(1), fresh<float>(1));
}

__global__ void functions_of_a_tile(const float* in, int n, float* out) {
    __shared__ float tile[32];
    if (threadIdx.x < n) tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    const float x = tile[threadIdx.x ^ 1];  // error[uninitialized-read]
    float y =
        sinf(x) + powf(x, 1.5F) + fmodf(x, 3) + logf(x + 1) + static_cast<float>(cos(double{x}) + pow(double{x}, 2.5));
    y += static_cast<float>(static_cast<long long>(x) / (n + in[3] > 0 ? static_cast<long long>(n) : 1));
    if (x > 3) y = y * y / (x + 2);
    __syncthreads();
    if (threadIdx.x < n) out[threadIdx.x] = y;
}
CASE(mathematics_in_one_live_lane) { functions_of_a_tile<<<1, 32>>>(counting<float>(21), 21, Fetched<float>(21)); }
CASE(mathematics_in_dead_lanes) { functions_of_a_tile<<<1, 32>>>(counting<float>(20), 20, Fetched<float>(20)); }

__global__ void chosen_by_a_branch(const int* condition, const int* in, int* out) {
    int value = 0;
    if (*condition > 0) value = in[in[1]] / in[2];  // error[uninitialized-read]
    *out = value;
}
CASE(value_that_a_branch_chose) { chosen_by_a_branch<<<1, 1>>>(fresh(1), counting(4), Fetched<int>(1)); }

__global__ void count_bits(const unsigned* in, int filled, int stored, int* out) {
    __shared__ unsigned tile[32];
    if (threadIdx.x < filled) tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    int count = 0;
    for (unsigned rest = tile[threadIdx.x ^ 1]; rest != 0; rest /= 2) count += rest % 2;  // error[uninitialized-read]
    if (threadIdx.x < stored) out[threadIdx.x] = count;
}
CASE(loop_whose_result_is_used) { count_bits<<<1, 32>>>(counting<unsigned>(20), 20, 21, Fetched<int>(21)); }
CASE(loop_in_dead_lanes) { count_bits<<<1, 32>>>(counting<unsigned>(20), 20, 20, Fetched<int>(20)); }

__global__ void climb(const unsigned* in, int* out) {
    int steps = 0;
    for (unsigned at = *in; at != 0; at = at * at + 2) ++steps;  // error[uninitialized-read] error[timeout]
    *out = steps;
}
CASE(endless_loop_on_garbage) { climb<<<1, 1>>>(fresh<unsigned>(1), fresh(1)); }

__global__ void search_in_dead_lanes(const int* in, int n, int* out) {
    __shared__ int lengths[32];
    if (threadIdx.x < n) lengths[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    const int length = lengths[threadIdx.x ^ 1];  // error[uninitialized-read]
    int sum = 0;
    for (int i = 0; i < length; ++i) sum += *static_cast<const volatile int*>(in + i);
    if (threadIdx.x < n) out[threadIdx.x] = sum;
}
// With other garbage they would read past the array.
CASE(loop_that_reads_in_dead_lanes) { search_in_dead_lanes<<<1, 32>>>(counting(20), 20, Fetched<int>(20)); }

__device__ __noinline__ float softened(float x) { return x > 1 ? sqrtf(x) : x / 2; }
__global__ void activate(const float* in, int filled, int stored, float* out) {
    __shared__ float tile[32];
    if (threadIdx.x < filled) tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    float x = tile[threadIdx.x ^ 1];  // error[uninitialized-read]
    if (x > 0) {
        x = softened(x) + cosf(x);
    } else {
        x = tanhf(x) * static_cast<float>(cos(double{x}));
    }
    if (threadIdx.x < stored) out[threadIdx.x] = x;
}
CASE(calls_chosen_in_a_live_lane) { activate<<<1, 32>>>(counting<float>(20), 20, 21, Fetched<float>(21)); }
CASE(calls_chosen_in_dead_lanes) { activate<<<1, 32>>>(counting<float>(20), 20, 20, Fetched<float>(20)); }

__global__ void place_of_largest(const float* in, int filled, int numbered, int* out) {
    __shared__ float values[64];
    __shared__ int places[64];
    const int t = threadIdx.x;
    if (t < filled) values[t] = in[t];
    places[t] = t < numbered ? t : -1;
    for (int step = 32; step > 0; step /= 2) {
        __syncthreads();
        if (t < step && values[t + step] > values[t] && places[t + step] >= 0) {  // error[uninitialized-read]
            values[t] = values[t + step];
            places[t] = places[t + step];
        }
    }
    if (t == 0) *out = places[0];
}
// says: branches on the result
CASE(second_test_that_passes) { place_of_largest<<<1, 64>>>(counting<float>(40), 40, 41, Fetched<int>(1)); }
CASE(second_test_that_fails) { place_of_largest<<<1, 64>>>(counting<float>(40), 40, 40, Fetched<int>(1)); }

__global__ void largest_in_warp(const int* in, int n, int* out) {
    int best = in[threadIdx.x];
    for (int step = 16; step > 0; step /= 2) {
        const int other = __shfl_down_sync(0xfffff, best, step);  // error[uninitialized-read]
        if (other > best && threadIdx.x + step < n) best = other;
    }
    if (threadIdx.x == 0) *out = best;
}
CASE(guard_that_lets_an_absent_lane_in) { largest_in_warp<<<1, 20>>>(counting(20), 21, Fetched<int>(1)); }
CASE(guard_after_the_comparison) { largest_in_warp<<<1, 20>>>(counting(20), 20, Fetched<int>(1)); }

__global__ void masked_away(const unsigned* partly, unsigned zero, unsigned* out) {
    const unsigned word = *partly;
    out[0] = (word & 0xffff) + 1;
    out[1] = (word << 16) / 3;
    out[2] = word * zero + 1;
    out[3] = __byte_perm(word, zero, 0x4410) + 1;
    if (word == 0x7777'7777) out[0] = 0;
}
CASE(undefined_bits_that_are_dropped) {
    auto* partly = fresh<unsigned>(1);
    cudaMemset(partly, 1, 2);
    masked_away<<<1, 1>>>(partly, 0, Fetched<unsigned>(4));
}

__global__ void widen(const unsigned char* in, int* out) {
    out[threadIdx.x] = in[threadIdx.x];  // error[uninitialized-read]
}
CASE(widened_copy) { widen<<<1, 8>>>(fresh<unsigned char>(8), Fetched<int>(8)); }

__global__ void count_votes(const int* in, int keep, int* out) {
    const int mine = in[threadIdx.x];  // error[uninitialized-read]
    const unsigned votes = __ballot_sync(~0U, mine > 0);
    if (threadIdx.x == 0) *out = __popc(votes & keep);
}
int* eight_of_thirty_two() {
    int* in = fresh(32);
    cudaMemset(in, 1, 8 * sizeof(int));
    return in;
}
CASE(ballot) { count_votes<<<1, 32>>>(eight_of_thirty_two(), 0x1ff, Fetched<int>(1)); }
CASE(ballot_without_the_dead_lanes) { count_votes<<<1, 32>>>(eight_of_thirty_two(), 0xff, Fetched<int>(1)); }

struct Hit {
    int found;
    float distance;
};
__global__ void trace(const float* in, Hit* hits) {
    Hit hit;
    hit.found = in[threadIdx.x] > 3;
    if (hit.found) hit.distance = sqrtf(in[threadIdx.x + 1]);
    hits[threadIdx.x] = hit;
}
CASE(field_that_is_not_always_set) { trace<<<1, 8>>>(counting<float>(9), Fetched<Hit>(8)); }

// An ignored pitch.

__global__ void paint(int* image, int width) {
    image[threadIdx.y * width + threadIdx.x] = 1;  // error[uninitialized-read]
}
void paint_rows(bool heeds_pitch) {
    int *image = nullptr, fetched[6][20];
    size_t pitch = 0;
    cudaMallocPitch(&image, &pitch, sizeof fetched[0], 6);
    paint<<<1, dim3(20, 6)>>>(image, heeds_pitch ? pitch / sizeof(int) : 20);
    cudaMemcpy2D(fetched, sizeof fetched[0], image, pitch, sizeof fetched[0], 6, cudaMemcpyDeviceToHost);
    cudaFree(image);
}
// says: y * pitch
CASE(pitch_ignored) { paint_rows(false); }
CASE(pitch_heeded) { paint_rows(true); }

__global__ void brighten_all(unsigned char* bytes) { bytes[global_id()] += 1; }
CASE(padding_processed_on_purpose) {
    unsigned char *image = nullptr, rows[6][200] = {};
    size_t pitch = 0;
    cudaMallocPitch(&image, &pitch, 200, 6);
    cudaMemcpy2D(image, pitch, rows, 200, 200, 6, cudaMemcpyHostToDevice);
    brighten_all<<<6, pitch>>>(image);
    brighten_all<<<2, pitch>>>(image);
    cudaMemcpy2D(rows, 200, image, pitch, 200, 6, cudaMemcpyDeviceToHost);
    require(rows[1][199] == 2 && rows[5][199] == 1);
    cudaFree(image);
}
