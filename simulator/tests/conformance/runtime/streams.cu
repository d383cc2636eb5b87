// Launches, streams, events, callbacks and host threads. Also built with a default stream for each thread.
#include <atomic>
#include <thread>

#include "probe.cuh"

struct Mixed {
    char tag;
    double scale;
    short offset;
};

/// Appends a digit, so that the result spells the order in which the kernels ran.
__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
__global__ void mix(char bias, Mixed mixed, int* out) { *out = bias + mixed.tag + mixed.scale * 4 + mixed.offset; }
__global__ void publish(int* data, volatile int* flag) {
    *data = 42;
    __threadfence_system();
    *flag = 1;
}
__global__ void await(volatile int* flag, int* out) {
    while (*flag == 0) {
    }
    *out = *flag;
}
__global__ void __launch_bounds__(128) tiled(int* out) {
    __shared__ int tile[100];
    tile[threadIdx.x] = *out;
    __syncthreads();
    *out = tile[99 - threadIdx.x];
}

static int *number, *pinned;
static cudaStream_t first, second, apart;
static cudaEvent_t event;

static void print_and_clear(const char* label) {
    OK(cudaDeviceSynchronize());
    print_ints(label, number, 1);
    OK(cudaMemset(number, 0, 4));
    OK(cudaDeviceSynchronize());
}

static void ways_to_launch() {
    int digit = 2;
    void* arguments[] = {&number, &digit};
    append<<<1, 1>>>(number, 1);
    OK(cudaLaunchKernel(append, 1, 1, arguments));
    digit = 3;
    OK(cudaLaunchCooperativeKernel(append, 1, 1, arguments));
    cudaLaunchAttribute priority = {cudaLaunchAttributePriority};
    cudaLaunchConfig_t config = {1, 1, 0, nullptr, &priority, 1};
    OK(cudaLaunchKernelEx(&config, append, number, 4));
    void (*pointer)(int*, int) = append;
    pointer<<<1, 1>>>(number, 5);
    cudaKernel_t kernel;
    OK(cudaGetKernel(&kernel, append));
    digit = 6;
    OK(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), 1, 1, arguments));
    print_and_clear("ways to launch");
    mix<<<1, 1>>>(1, {20, 75.0, 4000}, number);
    print_and_clear("mixed arguments");
}

static void ordering() {
    append<<<1, 1, 0, first>>>(number, 1);
    append<<<1, 1, 0, cudaStreamLegacy>>>(number, 2);
    append<<<1, 1, 0, second>>>(number, 3);
    OK(cudaEventRecord(event, second));
    OK(cudaStreamWaitEvent(apart, event));
    append<<<1, 1, 0, apart>>>(number, 4);
    OK(cudaEventRecord(event, apart));
    OK(cudaStreamWaitEvent(cudaStreamPerThread, event));
    append<<<1, 1, 0, cudaStreamPerThread>>>(number, 5);
    append<<<1, 1, 0, cudaStreamLegacy>>>(number, 6);
    print_and_clear("order");

    Gate gate(first);
    append<<<1, 1, 0, first>>>(number, 2);
    append<<<1, 1, 0, apart>>>(number + 1, 0);
    SHOW(cudaStreamSynchronize(apart));
    SHOW(cudaStreamQuery(second));
    OK(cudaEventRecord(event));
    cudaError_t state = cudaErrorNotReady;
    for (int tries = 0; tries < 20 && state != cudaSuccess; ++tries) {
        state = cudaEventQuery(event);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    std::printf("the default stream waits for another: %d\n", state == cudaErrorNotReady);
    gate.open();
    print_and_clear("after the gate");
}

static void polling() {
    append<<<1, 1, 0, first>>>(number, 7);
    OK(cudaMemcpyAsync(pinned, number, 4, cudaMemcpyDeviceToHost, first));
    while (cudaStreamQuery(first) == cudaErrorNotReady) {
    }
    VALUE(pinned[0]);
    volatile int* flag = pinned + 1;
    *flag = 0;
    publish<<<1, 1, 0, first>>>(pinned, flag);
    while (*flag == 0) {
    }
    VALUE(pinned[0]);
    OK(cudaDeviceSynchronize());
    *flag = 0;
    await<<<1, 1, 0, first>>>(flag, number);
    *flag = 8;
    print_and_clear("the kernel saw the host's flag");
}

static void callbacks() {
    static std::atomic<int> seen = 0;
    append<<<1, 1, 0, first>>>(number, 3);
    OK(cudaMemcpyAsync(pinned, number, 4, cudaMemcpyDeviceToHost, first));
    OK(cudaLaunchHostFunc(first, [](void* data) { *static_cast<int*>(data) += 10; }, pinned));
    OK(cudaMemcpyAsync(number, pinned, 4, cudaMemcpyHostToDevice, first));
    const auto callback = [](cudaStream_t stream, cudaError_t status, void*) { seen = 1 + (stream == first) + status; };
    OK(cudaStreamAddCallback(first, callback, nullptr, 0));
    while (seen == 0) std::this_thread::yield();
    VALUE(seen);
    VALUE(pinned[0]);
    print_and_clear("through a callback");
}

static void threads() {
    int results[4] = {};
    std::vector<std::thread> workers;
    for (int& result : results) {
        workers.emplace_back([&result, digit = static_cast<int>(workers.size()) + 1] {
            int* own;
            OK(cudaMalloc(&own, 4));
            OK(cudaMemsetAsync(own, 0, 4, cudaStreamPerThread));
            for (int i = 0; i < 5; ++i) append<<<1, 1, 0, cudaStreamPerThread>>>(own, digit);
            OK(cudaMemcpy(&result, own, 4, cudaMemcpyDeviceToHost));
            OK(cudaFree(own));
        });
    }
    for (std::thread& worker : workers) worker.join();
    print_ints("threads", results, 4);
}

static void settings() {
    int least = 0, greatest = 0, value = 0;
    unsigned flags = 0;
    size_t size = 0, offset = 0;
    cudaStream_t urgent;
    OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
    std::printf("priorities: %d to %d\n", least, greatest);
    OK(cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -100));
    OK(cudaStreamGetPriority(urgent, &value));
    OK(cudaStreamGetFlags(urgent, &flags));
    std::printf("priority %d, flags %u\n", value, flags);
    OK(cudaStreamDestroy(urgent));
    OK(cudaGetDeviceFlags(&flags));
    VALUE(flags);
    for (auto limit : {cudaLimitStackSize, cudaLimitMallocHeapSize, cudaLimitDevRuntimePendingLaunchCount,
                       cudaLimitMaxL2FetchGranularity}) {
        OK(cudaDeviceGetLimit(&size, limit));
        std::printf("limit %d: %zu\n", limit, size);
    }
    OK(cudaDeviceSetLimit(cudaLimitStackSize, 2001));
    OK(cudaDeviceGetLimit(&size, cudaLimitStackSize));
    VALUE(size);
    cudaFuncCache cache;
    OK(cudaDeviceSetCacheConfig(cudaFuncCachePreferShared));
    OK(cudaDeviceGetCacheConfig(&cache));
    VALUE(cache);
    cudaFuncAttributes attributes;
    OK(cudaFuncGetAttributes(&attributes, tiled));
    std::printf("tiled: shared %zu, local %zu, threads %d, dynamic %d, carveout %d, ptx %d\n",
                attributes.sharedSizeBytes, attributes.localSizeBytes, attributes.maxThreadsPerBlock,
                attributes.maxDynamicSharedSizeBytes, attributes.preferredShmemCarveout, attributes.ptxVersion);
    const char* name = nullptr;
    OK(cudaFuncGetName(&name, mix));
    OK(cudaFuncGetParamInfo(reinterpret_cast<const void*>(mix), 1, &offset, &size));
    std::printf("%s: the second parameter has %zu bytes at %zu\n", name, size, offset);
    for (int block : {1, 32, 96, 200, 768, 1024}) {
        OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&value, append, block, 0));
        std::printf("blocks of %d: %d\n", block, value);
    }
    OK(cudaOccupancyMaxPotentialBlockSize(&least, &value, append));
    VALUE(value);
    for (auto attribute : {cudaDevAttrMaxThreadsPerBlock, cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX,
                           cudaDevAttrMaxGridDimY, cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrTotalConstantMemory,
                           cudaDevAttrWarpSize, cudaDevAttrMaxRegistersPerBlock, cudaDevAttrCooperativeLaunch}) {
        OK(cudaDeviceGetAttribute(&value, attribute, 0));
        std::printf("attribute %d: %d\n", attribute, value);
    }
}

int main() {
    cudaEvent_t start;
    float ms = 0;
    OK(cudaMalloc(&number, 8));
    OK(cudaMemset(number, 0, 8));
    OK(cudaMallocHost(&pinned, 8));
    OK(cudaStreamCreate(&first));
    OK(cudaStreamCreate(&second));
    OK(cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking));
    OK(cudaEventCreate(&event));
    OK(cudaEventCreate(&start));
    OK(cudaEventRecord(start));
    ways_to_launch();
    ordering();
    polling();
    callbacks();
    threads();
    settings();
    OK(cudaEventRecord(event));
    OK(cudaEventSynchronize(event));
    OK(cudaEventElapsedTime(&ms, start, event));
    VALUE(ms > 0);
    OK(cudaFree(number));
    OK(cudaFreeHost(pinned));
}
