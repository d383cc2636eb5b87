// One pointer for both sides, with the copying left to the system.
#include <cstdlib>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "compare.h"

__global__ void square(int* data, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= data[i];
}

// region: prefetch
void prefetch_to_device(const void* data, size_t bytes, cudaStream_t stream) {
    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, /*id=*/0};
    int can_prefetch = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&can_prefetch, cudaDevAttrConcurrentManagedAccess,
                                      gpu.id));
    if (can_prefetch) CUDA_CHECK(cudaMemPrefetchAsync(data, bytes, gpu, 0, stream));
}
// endregion: prefetch

int main() {
    const int n = 1000;
    std::vector<int> expected(n);
    for (int i = 0; i < n; ++i) expected[i] = i * i;

    // region: managed
    int* data = nullptr;
    CUDA_CHECK(cudaMallocManaged(&data, n * sizeof(int)));
    for (int i = 0; i < n; ++i) data[i] = i;

    prefetch_to_device(data, n * sizeof(int), nullptr);  // optional
    square<<<hello::ceil_div(n, 256), 256>>>(data, n);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());  // not optional

    const bool right = hello::report_match(std::vector<int>(data, data + n), expected);
    CUDA_CHECK(cudaFree(data));
    // endregion: managed
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
