#include "cases.cuh"

__device__ int shared_between_files = 1000;
__constant__ int factor = 3;

static __device__ int private_value = 20;
static __global__ void private_kernel(int* out) { out[thread_number()] = private_value + 1; }

__device__ int scaled(int value) {
    __shared__ int staged[64];
    staged[threadIdx.x] = value * factor;
    __syncthreads();
    return staged[blockDim.x - 1 - threadIdx.x] + private_value;
}

static __device__ int cubed(int value) { return value * value * value; }
__device__ int (*chosen_function())(int) { return cubed; }

void run_other_file() { RUN(private_kernel, 1, 4); }
