// The limits on a thread's stack, which go by the assembler's frames.
#include "cases.cuh"

template <int kInts>
__global__ void table(int* out, int n) {
    int values[kInts];
    for (int i = 0; i < n; ++i) values[i] = i;
    *out = values[n / 2];
}
// says: stack frame takes 800000 bytes
CASE(frame_past_the_limit) { table<200000><<<1, 1>>>(fresh(1), 100); }  // error[invalid-launch]

// NOLINTNEXTLINE(misc-no-recursion)
__device__ __noinline__ int sum_to(int n) {
    volatile int kept[8];
    kept[n % 8] = n;
    return n == 0 ? 0 : sum_to(n - 1) + kept[n % 8];  // error[stack-overflow]
}
__global__ void recurse(int* out, int n) { *out = sum_to(n); }

void sum_by_recursion(int n) {
    int* out = fresh(1);
    recurse<<<1, 1>>>(out, n);
    require(fetch(out) == n * (n + 1) / 2);
}
// says: more than its 1024 bytes
CASE(recursion_past_the_limit) { recurse<<<1, 1>>>(fresh(1), 25); }
CASE(recursion_within_the_limit) { sum_by_recursion(12); }
CASE(recursion_within_a_raised_limit) {
    cudaDeviceSetLimit(cudaLimitStackSize, 20 << 10);
    sum_by_recursion(250);
}
CASE(recursion_after_a_kernel_that_raised_the_limit) {
    table<5000><<<1, 1>>>(fresh(1), 100);
    sum_by_recursion(250);
}

__device__ __noinline__ int look_up(int n) {
    volatile int values[1000];
    values[n] = n;
    return values[n];
}
__device__ __noinline__ int twice(int n) { return look_up(n) + look_up(n + 1); }
__device__ int (*const chosen[])(int) = {look_up, twice};
__global__ void nested(int* out, int n) { *out = twice(n) + chosen[n % 2](n); }
CASE(large_frames_without_recursion) {
    int* out = fresh(1);
    nested<<<1, 1>>>(out, 3);
    require(fetch(out) == 14);
}

// NOLINTNEXTLINE(misc-no-recursion)
__device__ __noinline__ int count_down(int n) {
    return n == 0 ? look_up(5) : 3 * count_down(n - 1) % 7;  // error[stack-overflow]
}
__global__ void recurse_a_little(int* out, int n) { *out = count_down(n); }
// says: make the local arrays smaller
CASE(large_frame_below_recursion) { recurse_a_little<<<1, 1>>>(fresh(1), 1); }

__global__ void reserve(int* out, int bytes) {
    volatile char* room = static_cast<char*>(alloca(bytes));  // error[stack-overflow]
    room[0] = 1;
    *out = room[0];
}
// says: ask alloca for less
CASE(alloca_past_the_limit) { reserve<<<1, 1>>>(fresh(1), 4000); }
CASE(alloca_within_the_limit) { reserve<<<1, 1>>>(fresh(1), 800); }
