// Wrong on purpose: the two numbers of the launch have changed places.
#include <cstdio>
#include <initializer_list>

#include "ceil_div.cuh"

__global__ void fill(int* data, int n, int value) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = value;
}

// region: mistake
int last_of(int n) {
    int* d_data;
    cudaMalloc(&d_data, n * sizeof(int));
    cudaMemset(d_data, 0, n * sizeof(int));
    const int threads = 256, blocks = hello::ceil_div(n, threads);
    fill<<<threads, blocks>>>(d_data, n, 7);
    int last = 0;
    cudaMemcpy(&last, d_data + n - 1, sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(d_data);
    return last;
}

int main() {
    for (const int n : {1000, 300'000}) printf("n = %d: %d\n", n, last_of(n));
}
// endregion: mistake
