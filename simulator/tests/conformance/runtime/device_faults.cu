// What follows a fault in a kernel. Each case needs a fresh process.
#include <sys/wait.h>
#include <unistd.h>

#include <cassert>

#include "probe.cuh"

__global__ void store(int* p) { *p = 1; }
__global__ void insist(int n) { assert(n > 0); }
__global__ void trap() { __trap(); }
__device__ __noinline__ int descend(int n) {
    volatile int padding[20];
    padding[n % 20] = n;
    return n < 0 ? 0 : descend(n + 1) + padding[n % 20];
}
__global__ void recurse(int* out) { *out = descend(threadIdx.x); }
__global__ void speak_and_fault(int* p) {
    printf("device, before the fault\n");
    *p = 1;
}

static int *device, *pinned;
static int host;
static cudaStream_t stream;
static cudaEvent_t event;

template <typename Case>
static void in_fresh_process(const char* title, Case run) {
    std::printf("== %s\n", title);
    std::fflush(stdout);
    if (fork() == 0) {
        OK(cudaMalloc(&device, 64));
        OK(cudaMallocHost(&pinned, 64));
        OK(cudaStreamCreate(&stream));
        OK(cudaEventCreate(&event));
        run();
        std::exit(0);
    }
    int status = 0;
    wait(&status);
    if (status != 0) std::printf("status %d\n", status);
}
#define CASE(...) in_fresh_process(#__VA_ARGS__, [] { __VA_ARGS__; })

static void after_a_fault() {
    int value = 0;
    void* p = nullptr;
    size_t size = 0;
    cudaDeviceProp properties;
    store<<<1, 1>>>(nullptr);
    SHOW(cudaDeviceSynchronize());
    VALUE(cudaPeekAtLastError());
    VALUE(cudaGetLastError());
    SHOW(cudaDeviceSynchronize());
    SHOW(cudaMalloc(&p, 4));
    SHOW(cudaMemcpy(&host, device, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemGetInfo(&size, &size));
    SHOW(cudaEventRecord(event));
    SHOW(cudaStreamQuery(stream));
    SHOW_LAUNCH(store<<<1, 1>>>(device));
    SHOW(cudaGetDevice(&value));
    SHOW(cudaSetDevice(0));
    SHOW(cudaGetDeviceCount(&value));
    SHOW(cudaGetDeviceProperties(&properties, 0));
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0));
    SHOW(cudaFree(device));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaEventDestroy(event));
    SHOW(cudaStreamDestroy(stream));
    SHOW(cudaDeviceReset());
    SHOW(cudaMalloc(&p, 4));
}

int main() {
    CASE(after_a_fault());
    CASE(store<<<1, 1>>>(reinterpret_cast<int*>(reinterpret_cast<char*>(device) + 1)); SHOW(cudaDeviceSynchronize()));
    CASE(insist<<<1, 1>>>(0); SHOW(cudaMemcpy(&host, device, 4, cudaMemcpyDeviceToHost)));
    CASE(trap<<<1, 1>>>(); SHOW(cudaStreamSynchronize(nullptr)));
    CASE(recurse<<<1, 1>>>(device); SHOW(cudaDeviceSynchronize()));
    CASE(speak_and_fault<<<1, 1>>>(nullptr); SHOW(cudaDeviceSynchronize()));
}
