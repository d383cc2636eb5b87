// Launches at and past the limits on registers and on the stack, and limits that are set too late.
#include "probe.cuh"

/// Would like more registers than it may have, so it gets exactly that many on every architecture.
template <int kRegisters>
__global__ void __maxnreg__(kRegisters) hungry(float* out, int rounds) {
    constexpr int kValues = kRegisters + 8;
    float v[kValues];
#pragma unroll
    for (int j = 0; j < kValues; ++j) v[j] = threadIdx.x + j;
    for (int round = 0; round < rounds; ++round) {
#pragma unroll
        for (int j = 0; j < kValues; ++j) v[j] = 0.5F * (v[j] + v[(j + 1) % kValues]);
    }
    float sum = 0;
#pragma unroll
    for (int j = 0; j < kValues; ++j) sum += v[j];
    out[threadIdx.x] = sum;
}

template <int kInts>
__global__ void table(float* out, int n) {
    int values[kInts];
    for (int i = 0; i < n; ++i) values[i] = i;
    *out = values[n / 2];
}

// NOLINTNEXTLINE(misc-no-recursion)
__device__ __noinline__ int descend(int depth) {
    volatile int kept[32];
    kept[depth % 32] = depth;
    return depth == 0 ? 0 : descend(depth - 1) + kept[depth % 32];
}
__global__ void recurse(float* out, int depth) { *out = descend(depth); }

__global__ void greet() { printf("hello\n"); }
__global__ void take(size_t bytes, float* out) {
    void* memory = malloc(bytes);
    *out = memory != nullptr;
    free(memory);
}

void show_register_limit(void (*kernel)(float*, int), float* out) {
    cudaFuncAttributes attributes;
    OK(cudaFuncGetAttributes(&attributes, kernel));
    const int most = attributes.maxThreadsPerBlock;
    int at_most = 0, past = 0, small = 0;
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&at_most, kernel, most, 0));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&past, kernel, most + 1, 0));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&small, kernel, 96, 0));
    std::printf("%d registers, %d threads; resident blocks: %d, %d, %d\n", attributes.numRegs, most, at_most, past,
                small);
    SHOW_LAUNCH(kernel<<<1, most>>>(out, 1));
    SHOW_LAUNCH(kernel<<<1, most + 1>>>(out, 1));
}

void show_graph_of(void (*kernel)(float*, int), int threads, float* out) {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t exec = nullptr;
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    SHOW_LAUNCH(kernel<<<1, threads, 0, stream>>>(out, 1));
    SHOW(cudaStreamEndCapture(stream, &graph));
    SHOW(cudaGraphInstantiate(&exec, graph));
    if (exec != nullptr) SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaStreamSynchronize(stream));
}

float result(const float* out) {
    float value = -1;
    OK(cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

int main() {
    float* out = nullptr;
    OK(cudaMalloc(&out, 1024 * sizeof(float)));
    show_register_limit(hungry<72>, out);
    show_register_limit(hungry<96>, out);
    show_register_limit(hungry<136>, out);
    int one = 1;
    void* arguments[] = {&out, &one};
    SHOW(cudaLaunchCooperativeKernel(hungry<96>, 1, 1024, arguments));
    SHOW_LAUNCH(table<140000><<<1, 1>>>(out, 1));

    greet<<<1, 1>>>();
    take<<<1, 1>>>(4 << 20, out);
    VALUE(result(out));
    take<<<1, 1>>>(8 << 20, out);
    VALUE(result(out));
    size_t bytes = 0;
    OK(cudaDeviceGetLimit(&bytes, cudaLimitMallocHeapSize));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, bytes));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 16 << 20));

    show_graph_of(hungry<96>, 1024, out);
    show_graph_of(table<140000>, 1, out);

    recurse<<<1, 1>>>(out, 4);
    VALUE(result(out));
    // A kernel with a large frame raises the limit for those after it.
    table<1000><<<1, 1>>>(out, 1);
    recurse<<<1, 1>>>(out, 20);
    VALUE(result(out));
    OK(cudaDeviceGetLimit(&bytes, cudaLimitStackSize));
    VALUE(bytes);
    recurse<<<1, 1>>>(out, 32);
    SHOW(cudaDeviceSynchronize());
}
