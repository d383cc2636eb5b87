#include <algorithm>
#include <cstdio>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"

// region: kernel
#include "collatz.cuh"

__global__ void count_steps(int* steps, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) steps[i] = collatz_steps(i + 1);
}
// endregion: kernel

int main() {
    const int n = 1000;
    hello::DeviceBuffer<int> d_steps(n);
    count_steps<<<hello::ceil_div(n, 256), 256>>>(d_steps.data(), n);
    CUDA_CHECK_LAUNCH();

    const std::vector<int> steps = d_steps.to_host();
    const auto longest = std::max_element(steps.begin(), steps.end());
    printf("of 1 to %d, %td takes longest: %d steps\n", n, longest - steps.begin() + 1,
           *longest);
}
