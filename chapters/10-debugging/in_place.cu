// Wrong on purpose: threads overwrite elements that their neighbours still need.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"

// region: mistake
__global__ void shift_left(int* data, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n - 1) data[i] = data[i + 1];
}
// endregion: mistake

int main(int argc, char** argv) {
    const int n = argc > 1 ? std::atoi(argv[1]) : 10'000;
    std::vector<int> data(n);
    std::iota(data.begin(), data.end(), 0);
    hello::DeviceBuffer<int> d_data(data);
    shift_left<<<hello::ceil_div(n, 256), 256>>>(d_data.data(), n);
    CUDA_CHECK_LAUNCH();

    data = d_data.to_host();
    int wrong = 0;
    for (int i = 0; i < n - 1; ++i) wrong += data[i] != i + 1;
    printf("%d of %d elements are wrong\n", wrong, n);
}
