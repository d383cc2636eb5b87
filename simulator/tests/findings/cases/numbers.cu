// NaNs made from numbers, and undefined values in halves, tensor cores and asynchronous copies.
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <mma.h>

#include "cases.cuh"

__global__ void normalise(const float* in, float* out) {
    const float grown = expf(40 * in[threadIdx.x]);  // warning[nan]
    out[threadIdx.x] = grown / (1 + grown);          // warning[nan]
}
// says: the infinity behind it
// says: thread (3,0,0)
// says: exp overflows
CASE(overflow) { normalise<<<1, 8>>>(counting<float>(8), Fetched<float>(8)); }
CASE(nan_that_is_never_fetched) { normalise<<<1, 8>>>(counting<float>(8), Fetched<float>(3, fresh<float>(8))); }

__global__ void mean_of(const double* in, int n, double* out) {
    double sum = 0;
    for (int i = 0; i < n; ++i) sum += in[i];
    *out = sum / n;  // warning[nan]
}
__global__ void add_one(double* data) { *data += 1; }
// says: 0 / 0
CASE(zero_over_zero) {
    const Fetched<double> mean(1);
    mean_of<<<1, 1>>>(counting<double>(1), 0, mean);
    add_one<<<1, 1>>>(mean);
}

__global__ void show_root(const float* in) {
    printf("%f\n", sqrtf(in[0] - 1));  // warning[nan]
}
// says: root or logarithm of a negative
CASE(printed_root) { show_root<<<1, 1>>>(counting<float>(1)); }

__global__ void halves(const float* in, half* out) {
    const half large = __float2half(30000 * in[threadIdx.x]);  // warning[nan]
    out[threadIdx.x] = large * __float2half(in[0]);            // warning[nan]
}
// says: a half holds no more than 65504
CASE(overflow_of_a_half) { halves<<<1, 4>>>(counting<float>(4), Fetched<half>(4)); }

__global__ void angles(const float* in, float* out) {
    out[threadIdx.x] = acosf(in[threadIdx.x]);  // warning[nan]
}
// says: from -1 to 1
CASE(cosine_above_one) { angles<<<1, 3>>>(counting<float>(3), Fetched<float>(3)); }

__global__ void pull(const float* places, float* out) {
    const float distance = places[threadIdx.x] - places[0];
    const float inverse = rsqrtf(distance * distance);  // warning[nan]
    out[threadIdx.x] = distance * inverse;              // warning[nan]
}
// says: reciprocal root of zero
CASE(body_that_pulls_itself) { pull<<<1, 4>>>(counting<float>(4), Fetched<float>(4)); }

__global__ void to_grey(const float* in, float range, bool tests_range, unsigned char* out) {
    const auto grey = static_cast<unsigned char>(255 * in[threadIdx.x] / range);  // warning[nan]
    out[threadIdx.x] = tests_range && range == 0 ? 128 : grey;
}
// says: converted to an integer
CASE(nan_hidden_in_an_integer) { to_grey<<<1, 4>>>(zeros<float>(4), 0, false, Fetched<unsigned char>(4)); }
CASE(converted_nan_that_is_not_chosen) { to_grey<<<1, 4>>>(zeros<float>(4), 0, true, Fetched<unsigned char>(4)); }

__global__ void half_of_nothing(const float* in, half* out) {
    float sum;
    *out = __float2half(sum += *in);  // error[uninitialized-read]
}
CASE(unset_sum_made_a_half) { half_of_nothing<<<1, 1>>>(counting<float>(1), Fetched<half>(1)); }

__global__ void passes_on(const float* in, float* out) {
    float sum = 0;
    for (int i = 0; i <= threadIdx.x; ++i) sum += in[i];
    out[threadIdx.x] = sum * 2;
}
CASE(nan_in_the_input) {
    float* in = fresh<float>(32);
    cudaMemset(in, 0xff, 32 * sizeof(float));
    passes_on<<<1, 32>>>(in, Fetched<float>(32));
}

__global__ void handled(const float* in, float* out) {
    const float x = in[threadIdx.x], ratio = x / x, masked = threadIdx.x % 2 == 0 ? -INFINITY : x;
    out[threadIdx.x] = (isnan(ratio) ? 0 : ratio) + fmaxf(sqrtf(x - 3), 0) + expf(masked) + 1 / (1 + expf(50 * x));
    out[8 + threadIdx.x] = threadIdx.x == 0 ? NAN : 1 / (x - 1);
}
CASE(nans_and_infinities_that_are_meant) { handled<<<1, 8>>>(counting<float>(8), Fetched<float>(16)); }

__global__ void product(const half* in, int rows, int depth, float* out) {
    using namespace nvcuda::wmma;
    __shared__ __align__(32) half a[16][16], b[16][16];
    __shared__ __align__(32) float c[16][16];
    for (int i = threadIdx.x; i < 256; i += 32) {
        if (i / 16 < rows && i % 16 < depth) a[i / 16][i % 16] = in[i];
        b[i / 16][i % 16] = i / 16 < depth ? in[i] : half{};
    }
    __syncwarp();
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, row_major> right;
    fragment<accumulator, 16, 16, 16, float> sums;
    fill_fragment(sums, 0);
    load_matrix_sync(left, a[0], 16);  // error[uninitialized-read]
    load_matrix_sync(right, b[0], 16);
    mma_sync(sums, left, right, sums);
    store_matrix_sync(c[0], sums, 16, mem_row_major);
    __syncwarp();
    for (int i = threadIdx.x; i < 16 * rows; i += 32) out[i] = c[i / 16][i % 16];
}
// Garbage times zero may be a NaN.
CASE(tile_padded_on_one_side_only) { product<<<1, 32>>>(zeros<half>(256), 16, 12, Fetched<float>(256)); }
CASE(unused_rows_of_a_tile) { product<<<1, 32>>>(zeros<half>(256), 11, 16, Fetched<float>(256)); }

__global__ void never_filled(const half* in, float* out) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, row_major> right;
    fragment<accumulator, 16, 16, 16, float> sums;
    load_matrix_sync(left, in, 16);
    load_matrix_sync(right, in, 16);
    mma_sync(sums, left, right, sums);  // error[uninitialized-read]
    store_matrix_sync(out, sums, 16, mem_row_major);
}
// says: fill_fragment
CASE(accumulator_never_filled) { never_filled<<<1, 32>>>(zeros<half>(256), Fetched<float>(256)); }

__global__ void pairs(const half2* in, half* out) {
    const half2 pair = *in;
    *out = __low2half(pair * pair + pair);
}
CASE(one_half_of_a_pair) {
    auto* in = fresh<half2>(1);
    cudaMemset(in, 0, sizeof(half));
    pairs<<<1, 1>>>(in, Fetched<half>(1));
}

__global__ void staged(const int* in, int n, int* out) {
    __shared__ int tile[32];
    __pipeline_memcpy_async(&tile[threadIdx.x], &in[threadIdx.x], sizeof(int));  // error[uninitialized-read]
    __pipeline_commit();
    __pipeline_wait_prior(0);
    if (threadIdx.x < n) out[threadIdx.x] = tile[threadIdx.x] + 1;
}
int* twenty_of_thirty_two() {
    int* in = fresh(32);
    cudaMemset(in, 0, 20 * sizeof(int));
    return in;
}
CASE(through_an_asynchronous_copy) { staged<<<1, 32>>>(twenty_of_thirty_two(), 21, Fetched<int>(32)); }
CASE(copied_asynchronously_and_not_used) { staged<<<1, 32>>>(twenty_of_thirty_two(), 20, Fetched<int>(32)); }
