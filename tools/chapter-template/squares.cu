#include <cstdio>

#include "ceil_div.cuh"
#include "device_buffer.cuh"

// region: kernel
__global__ void square(int* out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = i * i;
}
// endregion: kernel

int main() {
    const int n = 5;
    const int block = 32;
    hello::DeviceBuffer<int> d_squares(n);
    square<<<hello::ceil_div(n, block), block>>>(d_squares.data(), n);
    CUDA_CHECK_LAUNCH();
    for (const int value : d_squares.to_host()) std::printf("%d\n", value);
}
