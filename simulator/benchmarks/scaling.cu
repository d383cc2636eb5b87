// One kernel at a size given on the command line: "add N" on three arrays of N floats, or "empty N" on N blocks that
// touch no memory. Prints the best time in milliseconds and the process's peak memory in MB.
#include <sys/resource.h>

#include <cstdlib>
#include <string>

#include "reference.h"

__global__ void fill(float* a, float* b, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[i] = b[i] = float(i % 7);
}

__global__ void add(const float* a, const float* b, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = a[i] + b[i];
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const int size = std::atoi(argv[2]);
    const bool empty = std::string(argv[1]) == "empty";
    const int n = empty ? 1 : size, blocks = empty ? size : (size + 255) / 256;
    float *a, *b, *out, last = -1;
    for (float** array : {&a, &b, &out}) cudaMalloc(array, n * sizeof(float));
    fill<<<(n + 255) / 256, 256>>>(a, b, n);
    cudaDeviceSynchronize();
    const double ms = best_ms([&] {
        add<<<blocks, 256>>>(a, b, out, n);
        cudaDeviceSynchronize();
    });
    cudaMemcpy(&last, out + n - 1, sizeof last, cudaMemcpyDeviceToHost);
    for (float* array : {a, b, out}) cudaFree(array);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%.3f %.1f\n", ms, usage.ru_maxrss * 1024 / 1e6);
    return last == float((n - 1) % 7 * 2) ? 0 : 1;
}
