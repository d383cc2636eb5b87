// With linked_other.cu: device code that calls, and shares variables, across files.
#include "cases.cuh"

extern __device__ int shared_between_files;
extern __constant__ int factor;
__device__ int scaled(int value);
__device__ int (*chosen_function())(int);
void run_other_file();

// The other file has its own of these two, under the same names.
static __device__ int private_value = 1;
static __global__ void private_kernel(int* out) { out[thread_number()] = private_value; }

__global__ void across_files(int* out) {
    out[thread_number()] = scaled(thread_number()) + chosen_function()(factor) + shared_between_files + private_value;
}

int main() {
    RUN(across_files, 2, 40);
    RUN(private_kernel, 1, 4);
    run_other_file();
}
