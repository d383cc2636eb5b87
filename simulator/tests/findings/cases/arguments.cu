// Arrays in structs that a kernel takes by value.
#include "cases.cuh"

struct Taps {
    int weight[4];
};

__global__ void weigh(int* out, Taps taps, Taps others, int first) {
    out[threadIdx.x] = taps.weight[first + static_cast<int>(threadIdx.x)];  // error[out-of-bounds]
    out[threadIdx.x] += others.weight[0];
}
CASE(into_the_next_argument) { weigh<<<1, 5>>>(fresh(5), {}, {}, 0); }

__global__ void weigh_earlier(int* out, Taps others, Taps taps, int first) {
    out[threadIdx.x] = taps.weight[first + static_cast<int>(threadIdx.x)];  // error[out-of-bounds]
    out[threadIdx.x] += others.weight[0];
}
CASE(into_the_argument_before) { weigh_earlier<<<1, 4>>>(fresh(4), {}, {}, -1); }

__global__ void weigh_in_place(int* out, const __grid_constant__ Taps taps, int scale) {
    out[threadIdx.x] = taps.weight[threadIdx.x] * scale;  // error[out-of-bounds]
}
// says: byte 16 of argument 2
CASE(past_a_grid_constant) { weigh_in_place<<<1, 5>>>(fresh(5), {}, 1); }

__global__ void weigh_either(int* out, Taps even, Taps odd) {
    const Taps& taps = threadIdx.x % 2 == 0 ? even : odd;
    out[threadIdx.x] = threadIdx.x < 4 ? taps.weight[threadIdx.x] + even.weight[3 - threadIdx.x] : 0;
}
CASE(within_each_argument) {
    int* out = fresh(32);
    weigh_either<<<1, 32>>>(out, {1, 2, 3, 4}, {10, 20, 30, 40});
    require(fetch(out + 3) == 41);
}
