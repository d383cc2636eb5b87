#include "modules.cuh"

static __device__ int secret = 2;
static __global__ void tell() { printf("second file: %d\n", secret); }
namespace {
__global__ void hidden() { printf("second file, unnamed namespace\n"); }
}  // namespace

void run_second_file() {
    tell<<<1, 1>>>();
    hidden<<<1, 1>>>();
    shared_template<<<1, 1>>>(2);
}
