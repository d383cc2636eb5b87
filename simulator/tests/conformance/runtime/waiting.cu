// Which calls wait for a running kernel, which shows in whether its printf has arrived when they return.
#include "probe.cuh"

/// Takes about 20 ms on a GPU, far longer than any call that does not wait.
__global__ void speak() {
    for (int i = 0; i < 20; ++i) __nanosleep(1'000'000);
    printf("device\n");
}

#define WAITS(...)                        \
    std::printf("== %s\n", #__VA_ARGS__); \
    speak<<<1, 1>>>();                    \
    OK((__VA_ARGS__));                    \
    std::puts("host");                    \
    OK(cudaDeviceSynchronize())

static cudaError_t poll() {
    while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
    }
    return cudaSuccess;
}

int main() {
    int *device, *pinned, *spare;
    int host[2] = {};
    cudaStream_t stream;
    cudaEvent_t event;
    OK(cudaMalloc(&device, 64));
    OK(cudaMemset(device, 0, 64));
    OK(cudaMallocHost(&pinned, 64));
    OK(cudaStreamCreate(&stream));
    OK(cudaEventCreate(&event));
    WAITS(cudaDeviceSynchronize());
    WAITS(cudaGetLastError());
    WAITS(cudaStreamSynchronize(nullptr));
    WAITS(cudaStreamSynchronize(stream));
    WAITS(cudaEventRecord(event), cudaEventSynchronize(event));
    WAITS(poll());
    WAITS(cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost));
    WAITS(cudaMemcpy(pinned, device, 4, cudaMemcpyDeviceToHost));
    WAITS(cudaMemcpy(device, host, 4, cudaMemcpyHostToDevice));
    WAITS(cudaMemcpy(device, pinned, 4, cudaMemcpyHostToDevice));
    WAITS(cudaMemcpy(device, device + 1, 4, cudaMemcpyDeviceToDevice));
    WAITS(cudaMemcpy(host, host + 1, 4, cudaMemcpyHostToHost));
    WAITS(cudaMemcpyAsync(host, device, 4, cudaMemcpyDeviceToHost));
    WAITS(cudaMemcpyAsync(pinned, device, 4, cudaMemcpyDeviceToHost));
    WAITS(cudaMemcpyAsync(device, host, 4, cudaMemcpyHostToDevice));
    WAITS(cudaMemset(device, 0, 4));
    WAITS(cudaMemset(pinned, 0, 4));
    WAITS(cudaMalloc(&spare, 4));
    WAITS(cudaFree(nullptr));
    WAITS(cudaFree(spare));
    WAITS(cudaLaunchHostFunc(nullptr, [](void*) { std::puts("callback"); }, nullptr), cudaDeviceSynchronize());
    WAITS(cudaStreamDestroy(stream));
    WAITS(cudaFreeHost(pinned));
    WAITS(cudaDeviceReset());
}
