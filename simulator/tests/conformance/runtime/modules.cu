// Two files whose private kernels and variables have the same names. Also built with separate compilation.
#include "modules.cuh"

static __device__ int secret = 1;
static __global__ void tell() { printf("first file: %d\n", secret); }
namespace {
__global__ void hidden() { printf("first file, unnamed namespace\n"); }
}  // namespace

int main() {
    const int value = 10;
    cudaMemcpyToSymbol(secret, &value, sizeof value);
    tell<<<1, 1>>>();
    hidden<<<1, 1>>>();
    shared_template<<<1, 1>>>(1);
    run_second_file();
    return cudaDeviceSynchronize();
}
