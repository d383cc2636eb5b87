// Calls that come too late or too often, and calls in a forked child.
#include <sys/wait.h>
#include <unistd.h>

#include "probe.cuh"

__global__ void idle() {}
__global__ void speak(bool aloud) {
    if (aloud) printf("device\n");
}
__global__ void take(void** out) { *out = malloc(16); }

static void limits() {
    void** out = nullptr;
    OK(cudaMalloc(&out, sizeof *out));
    idle<<<1, 1>>>();
    OK(cudaDeviceSynchronize());
    SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4 << 20));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    std::puts("after a kernel that could print");
    speak<<<1, 1>>>(false);
    OK(cudaDeviceSynchronize());
    SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4 << 20));
    SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 16 << 20));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    std::puts("after a kernel that allocates");
    take<<<1, 1>>>(out);
    OK(cudaDeviceSynchronize());
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
    std::puts("after a reset");
    OK(cudaDeviceReset());
    SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 16 << 20));
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 64 << 20));
}

static void graph_that_keeps_its_memory(unsigned long long flags) {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    void* memory = nullptr;
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMallocAsync(&memory, 64, stream));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaGraphInstantiate(&exec, graph, flags));
    VALUE(flags);
    SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaFreeAsync(memory, stream));
    SHOW(cudaGraphLaunch(exec, stream));
    SHOW(cudaStreamSynchronize(stream));
    SHOW(cudaFree(memory));
}

static void forked_child() {
    std::fflush(stdout);
    if (fork() == 0) {
        int number = 0;
        void* memory = nullptr;
        SHOW(cudaRuntimeGetVersion(&number));
        SHOW(cudaMalloc(&memory, 4));
        SHOW_LAUNCH(idle<<<1, 1>>>());
        SHOW(cudaDeviceSynchronize());
        SHOW(cudaGetDeviceCount(&number));
        _exit(0);
    }
    wait(nullptr);
    SHOW(cudaDeviceSynchronize());
}

int main() {
    limits();
    graph_that_keeps_its_memory(0);
    graph_that_keeps_its_memory(cudaGraphInstantiateFlagAutoFreeOnLaunch);
    forked_child();
}
