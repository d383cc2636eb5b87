#include <climits>
#include <cstdint>
#include <cstdio>

#include "ceil_div.cuh"
#include "check.cuh"

using hello::ceil_div;

static_assert(ceil_div(0, 4) == 0 && ceil_div(1, 4) == 1 && ceil_div(4, 4) == 1 && ceil_div(5, 4) == 2);
static_assert(ceil_div(0U, 4U) == 0 && ceil_div(1U, 4U) == 1 && ceil_div(4U, 4U) == 1 && ceil_div(5U, 4U) == 2);

// The written-out formula overflows in each of these.
static_assert(ceil_div(INT_MAX, 256) == 1 << 23 && ceil_div(INT_MAX, INT_MAX) == 1);
static_assert(ceil_div(UINT_MAX, 256) == 1U << 24 && ceil_div(2, UINT_MAX) == 1);
static_assert(ceil_div(INT64_MAX, 2U) == INT64_C(1) << 62 && ceil_div(SIZE_MAX, 2) == SIZE_MAX / 2 + 1);

// A size too large for the type of n is not cut down to it.
static_assert(ceil_div(5, INT64_C(1) << 32) == 1 && ceil_div(std::uint8_t{255}, 256) == 1);
static_assert(std::is_same_v<decltype(ceil_div(1, sizeof(int))), int>);
static_assert(std::is_same_v<decltype(ceil_div(sizeof(int), 1)), std::size_t>);

__global__ void divide(int small, std::size_t large) {
    printf("%d %d %llu\n", ceil_div(small, 256), ceil_div(small, blockDim.x),
           static_cast<unsigned long long>(ceil_div(large, 2)));
}

int main() {
    divide<<<1, 1>>>(INT_MAX, SIZE_MAX);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
}
