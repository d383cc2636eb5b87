// What each call answers to arguments that are wrong, or nearly so.
#include "probe.cuh"

__device__ int table[4];
__global__ void idle() {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void with_tile(int* out) {
    __shared__ int tile[256];
    tile[threadIdx.x] = 1;
    __syncthreads();
    *out = tile[0] + tile[threadIdx.x / 2];
}
void not_a_kernel() {}

static int host[1024];
static int *device, *pinned;

static void devices() {
    int value = 0;
    size_t size = 0;
    cudaDeviceProp properties;
    SHOW(cudaSetDevice(99));
    SHOW(cudaSetDevice(-1));
    SHOW(cudaGetDevice(nullptr));
    SHOW(cudaGetDeviceCount(nullptr));
    SHOW(cudaGetDeviceProperties(&properties, 99));
    SHOW(cudaGetDeviceProperties(nullptr, 0));
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
    SHOW(cudaDeviceGetAttribute(&value, static_cast<cudaDeviceAttr>(9999), 0));
    SHOW(cudaDeviceGetLimit(&size, static_cast<cudaLimit>(99)));
    SHOW(cudaDeviceSetLimit(static_cast<cudaLimit>(99), 1));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 30));
    SHOW(cudaDeviceSetCacheConfig(static_cast<cudaFuncCache>(9)));
    SHOW(cudaSetDeviceFlags(0xffff));
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    SHOW(cudaDeviceCanAccessPeer(&value, 0, 0));
    SHOW(cudaDeviceCanAccessPeer(&value, 0, 99));
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
    SHOW(cudaDeviceEnablePeerAccess(99, 0));
    SHOW(cudaDeviceDisablePeerAccess(0));
    SHOW(cudaDeviceGetP2PAttribute(&value, cudaDevP2PAttrAccessSupported, 0, 0));
    cudaSetDevice(99);
    cudaFree(nullptr);
    VALUE(cudaPeekAtLastError());
    VALUE(cudaGetLastError());
    VALUE(cudaGetLastError());
}

static void allocations() {
    void* p = host;
    size_t pitch = 1;
    unsigned flags = 0;
    SHOW(cudaMalloc(&p, 0));
    VALUE(p == nullptr);
    p = host;
    SHOW(cudaMalloc(&p, size_t{1} << 46));
    VALUE(p == nullptr);
    SHOW(cudaMalloc(&p, static_cast<size_t>(-4)));
    SHOW(cudaMalloc(static_cast<void**>(nullptr), 4));
    SHOW(cudaMallocPitch(&p, &pitch, 0, 4));
    VALUE(pitch);
    SHOW(cudaMallocPitch(&p, nullptr, 4, 4));
    p = host;
    SHOW(cudaMallocHost(&p, 0));
    VALUE(p == nullptr);
    SHOW(cudaHostAlloc(&p, 4, 0xff));
    SHOW(cudaFree(host));
    SHOW(cudaFree(device + 1));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(host));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFreeHost(nullptr));
    OK(cudaMallocHost(&p, 64));
    SHOW(cudaFreeHost(static_cast<char*>(p) + 4));
    OK(cudaMallocHost(&p, 64));
    OK(cudaFreeHost(p));
    SHOW(cudaFreeHost(p));
    OK(cudaGetSymbolAddress(&p, table));
    SHOW(cudaFree(p));
    OK(cudaMalloc(&p, 64));
    OK(cudaFree(p));
    SHOW(cudaFree(p));
    SHOW(cudaMemset(p, 0, 4));
    SHOW(cudaMemcpy(p, host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, p, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaHostGetDevicePointer(&p, host, 0));
    SHOW(cudaHostGetDevicePointer(&p, pinned, 1));
    SHOW(cudaHostGetFlags(&flags, host));
    SHOW(cudaHostUnregister(host));
    SHOW(cudaHostUnregister(pinned));
    SHOW(cudaHostRegister(pinned, 64, 0));
    SHOW(cudaHostRegister(device, 64, 0));
    SHOW(cudaHostRegister(nullptr, 64, 0));
    SHOW(cudaHostRegister(host, 0, 0));
    SHOW(cudaHostRegister(host, 64, 0));
    SHOW(cudaHostRegister(host, 64, 0));
    SHOW(cudaHostRegister(host + 8, 64, 0));
    SHOW(cudaMemcpy(device, host, 128, cudaMemcpyHostToDevice));
    SHOW(cudaFreeHost(host));
    SHOW(cudaHostUnregister(host + 1));
    SHOW(cudaHostUnregister(host));
    SHOW(cudaMallocAsync(&p, 0, 0));
    SHOW(cudaFreeAsync(nullptr, 0));
    SHOW(cudaFreeAsync(host, 0));
    OK(cudaMalloc(&p, 64));
    SHOW(cudaFreeAsync(p, 0));
    OK(cudaMallocAsync(&p, 64, 0));
    SHOW(cudaFree(p));
    cudaMemPool_t pool;
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    SHOW(cudaMemPoolDestroy(pool));
}

static void copies() {
    const char* places[] = {"pageable", "pinned", "device"};
    int* pointers[] = {host, pinned, device};
    for (int to = 0; to < 3; ++to) {
        for (int from = 0; from < 3; ++from) {
            std::printf("%s to %s, for each kind:", places[from], places[to]);
            for (int kind = 0; kind <= 5; ++kind) {
                std::printf(" %d", cudaMemcpy(pointers[to], pointers[from] + 8, 16, static_cast<cudaMemcpyKind>(kind)));
            }
            std::printf("\n");
            std::fflush(stdout);
        }
    }
    cudaGetLastError();
    void* p = nullptr;
    size_t size = 0;
    SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(nullptr, device, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(device, host, 401, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, device + 1, 400, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(pinned + 99, device, 8, cudaMemcpyDeviceToHost));
    SHOW(cudaMemset(device, 0, 401));
    SHOW(cudaMemset(host, 0, 4));
    SHOW(cudaMemset(pinned, 0, 4));
    SHOW(cudaMemset(nullptr, 0, 0));
    SHOW(cudaMemset(nullptr, 0, 4));
    SHOW(cudaMemcpy2D(device, 8, host, 16, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 16, host, 8, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 8, host, 8, 16, 1, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 100, host, 16, 16, 5, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(device, 16, host, 16, 0, 5, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(host, 16, device, 16, 16, 2, cudaMemcpyHostToDevice));
    SHOW(cudaMemset2D(device, 8, 0, 16, 2));
    SHOW(cudaMemset2D(device, 100, 0, 16, 5));
    SHOW(cudaMemcpyPeer(device, 0, device + 8, 99, 4));
    SHOW(cudaMemcpyToSymbol(table, host, 20));
    SHOW(cudaMemcpyToSymbol(table, host, 8, 12));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyHostToHost));
    SHOW(cudaMemcpyFromSymbol(host, table, 4, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpyToSymbol(host, host, 4));
    SHOW(cudaMemcpyToSymbol(host, host, 0));
    SHOW(cudaMemcpyToSymbol("table", host, 4));
    SHOW(cudaMemcpy(table, host, 4, cudaMemcpyHostToDevice));
    SHOW(cudaGetSymbolAddress(&p, host));
    SHOW(cudaGetSymbolSize(&size, host));

    cudaArray_t array;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    const cudaChannelFormatDesc three = cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat);
    const cudaChannelFormatDesc uneven = cudaCreateChannelDesc(8, 16, 0, 0, cudaChannelFormatKindSigned);
    const cudaChannelFormatDesc tiny = cudaCreateChannelDesc(8, 0, 0, 0, cudaChannelFormatKindFloat);
    SHOW(cudaMallocArray(&array, &three, 4, 4));
    SHOW(cudaMallocArray(&array, &uneven, 4, 4));
    SHOW(cudaMallocArray(&array, &tiny, 4, 4));
    SHOW(cudaMallocArray(&array, &format, 0, 4));
    SHOW(cudaMallocArray(&array, &format, 1 << 20, 4));
    SHOW(cudaMalloc3DArray(&array, &format, make_cudaExtent(4, 0, 4)));
    SHOW(cudaMalloc3DArray(&array, &format, make_cudaExtent(4, 4, 5), cudaArrayCubemap));
    SHOW(cudaFreeArray(nullptr));
    OK(cudaMallocArray(&array, &format, 4, 4));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 32, 20, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 1, host, 16, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 8, 16, 4, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2DToArray(array, 0, 0, host, 16, 16, 4, cudaMemcpyDeviceToHost));
    cudaMemcpy3DParms box = {};
    box.extent = make_cudaExtent(4, 2, 2);
    box.kind = cudaMemcpyHostToDevice;
    SHOW(cudaMemcpy3D(&box));
    box.srcPtr = make_cudaPitchedPtr(host, 2, 2, 2);
    box.dstPtr = make_cudaPitchedPtr(device, 4, 4, 2);
    SHOW(cudaMemcpy3D(&box));
    box.srcPtr = make_cudaPitchedPtr(host, 4, 4, 1);
    SHOW(cudaMemcpy3D(&box));
    box.dstArray = array;
    SHOW(cudaMemcpy3D(&box));
}

static void launches() {
    SHOW_LAUNCH(idle<<<0, 1>>>());
    SHOW_LAUNCH(idle<<<1, 0>>>());
    SHOW_LAUNCH(idle<<<1, 1025>>>());
    SHOW_LAUNCH(idle<<<1, dim3(32, 33)>>>());
    SHOW_LAUNCH(idle<<<1, dim3(1, 1, 65)>>>());
    SHOW_LAUNCH(idle<<<dim3(1, 65536), 1>>>());
    SHOW_LAUNCH(idle<<<1U << 31, 1>>>());
    SHOW_LAUNCH(bounded<<<1, 65>>>());
    SHOW_LAUNCH(idle<<<1, 1, 49152>>>());
    SHOW_LAUNCH(idle<<<1, 1, 49153>>>());
    SHOW_LAUNCH(with_tile<<<1, 1, 48129>>>(device));
    SHOW(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    SHOW(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 16));
    SHOW_LAUNCH(idle<<<1, 1, 65536>>>());
    SHOW(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 16));
    SHOW_LAUNCH(idle<<<1, 1, 32>>>());
    SHOW(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    SHOW(cudaFuncSetCacheConfig(not_a_kernel, cudaFuncCachePreferL1));
    SHOW(cudaLaunchKernel(reinterpret_cast<void*>(not_a_kernel), 1, 1, nullptr, 0, 0));
    SHOW(cudaLaunchKernel(static_cast<const void*>(nullptr), 1, 1, nullptr, 0, 0));
    SHOW(cudaLaunchKernel(reinterpret_cast<void*>(with_tile), 1, 1, nullptr, 0, 0));
    SHOW(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(idle), 100000, 1024, nullptr, 0, 0));
    cudaFuncAttributes attributes;
    SHOW(cudaFuncGetAttributes(&attributes, not_a_kernel));
    int blocks = -1;
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, idle, 0, 0));
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, idle, 2048, 0));
    VALUE(blocks);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, with_tile, 32, 60000));
    VALUE(blocks);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded, 128, 0));
    VALUE(blocks);
    idle<<<0, 1>>>();
    SHOW(cudaDeviceSynchronize());
}

static void streams_and_events() {
    cudaStream_t stream;
    cudaEvent_t start, stop, untimed, unused;
    float ms = -1;
    SHOW(cudaStreamCreateWithFlags(&stream, 8));
    SHOW(cudaStreamCreate(nullptr));
    SHOW(cudaStreamDestroy(nullptr));
    SHOW(cudaStreamDestroy(cudaStreamPerThread));
    SHOW(cudaEventCreateWithFlags(&start, 64));
    SHOW(cudaEventCreateWithFlags(&start, cudaEventInterprocess));
    SHOW(cudaEventRecord(nullptr));
    SHOW(cudaEventDestroy(nullptr));
    OK(cudaStreamCreate(&stream));
    OK(cudaEventCreate(&start));
    OK(cudaEventCreate(&stop));
    OK(cudaEventCreate(&unused));
    OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
    SHOW(cudaEventQuery(unused));
    SHOW(cudaEventSynchronize(unused));
    SHOW(cudaStreamWaitEvent(stream, unused));
    SHOW(cudaStreamWaitEvent(stream, unused, 8));
    SHOW(cudaLaunchHostFunc(stream, nullptr, nullptr));
    OK(cudaEventRecord(start, stream));
    OK(cudaEventRecord(untimed, stream));
    Gate gate(stream);
    OK(cudaEventRecord(stop, stream));
    SHOW(cudaEventQuery(stop));
    SHOW(cudaStreamQuery(stream));
    SHOW(cudaStreamQuery(nullptr));
    SHOW(cudaEventElapsedTime(&ms, start, stop));
    VALUE(ms);
    gate.open();
    OK(cudaStreamSynchronize(stream));
    SHOW(cudaEventElapsedTime(&ms, start, unused));
    SHOW(cudaEventElapsedTime(&ms, start, untimed));
    SHOW(cudaEventElapsedTime(nullptr, start, stop));
    SHOW(cudaEventElapsedTime(&ms, stop, start));
    VALUE(ms < 0);
    OK(cudaLaunchHostFunc(stream, [](void*) { SHOW(cudaMemsetAsync(device, 0, 4)); }, nullptr));
    OK(cudaStreamSynchronize(stream));
}

static void captures() {
    cudaStream_t stream, other;
    cudaEvent_t event;
    cudaGraph_t graph = nullptr;
    cudaStreamCaptureStatus status;
    void* p = nullptr;
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamCreate(&other));
    OK(cudaEventCreate(&event));
    SHOW(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamEndCapture(stream, &graph));
#define DURING_CAPTURE(mode, ...)                                    \
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureMode##mode)); \
    idle<<<1, 1, 0, stream>>>();                                     \
    __VA_ARGS__;                                                     \
    OK(cudaStreamIsCapturing(stream, &status));                      \
    std::printf("  " #mode " capture: status %d, ", status);         \
    std::printf("ends with %s\n", cudaGetErrorName(cudaStreamEndCapture(stream, &graph))), cudaGetLastError()
    DURING_CAPTURE(Global, SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)));
    DURING_CAPTURE(Global, SHOW(cudaStreamSynchronize(stream)); SHOW_LAUNCH(idle<<<1, 1, 0, stream>>>()));
    VALUE(graph == nullptr);
    DURING_CAPTURE(Global, SHOW(cudaStreamQuery(stream)));
    DURING_CAPTURE(Global, SHOW(cudaStreamSynchronize(other)));
    DURING_CAPTURE(Relaxed, SHOW(cudaStreamSynchronize(other)));
    DURING_CAPTURE(Global, SHOW(cudaDeviceSynchronize()));
    DURING_CAPTURE(Relaxed, SHOW(cudaDeviceSynchronize()));
    DURING_CAPTURE(Global, SHOW(cudaMalloc(&p, 4)));
    DURING_CAPTURE(Global, SHOW(cudaMallocHost(&p, 4)));
    DURING_CAPTURE(Relaxed, SHOW(cudaMalloc(&p, 4)));
    DURING_CAPTURE(Global, SHOW(cudaFree(p)));
    DURING_CAPTURE(Relaxed, SHOW(cudaFree(p)));
    DURING_CAPTURE(Global, SHOW(cudaMemcpy(host, device, 4, cudaMemcpyDeviceToHost)));
    DURING_CAPTURE(Global, SHOW(cudaMemcpyAsync(host, device, 4, cudaMemcpyDeviceToHost, stream)));
    DURING_CAPTURE(Global, SHOW_LAUNCH(idle<<<1, 1>>>()));
    DURING_CAPTURE(Global, SHOW_LAUNCH(idle<<<0, 1, 0, stream>>>()));
    DURING_CAPTURE(Global, SHOW(cudaStreamAddCallback(stream, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0)));
    DURING_CAPTURE(Global, OK(cudaEventRecord(event, stream)); SHOW(cudaEventQuery(event)));
    DURING_CAPTURE(Global, OK(cudaEventRecord(event, stream)); SHOW(cudaEventSynchronize(event)));
    DURING_CAPTURE(Global, OK(cudaEventRecord(event, stream)); SHOW(cudaStreamWaitEvent(other, event)));
    SHOW(cudaEventSynchronize(event));
    SHOW(cudaStreamWaitEvent(other, event));
    DURING_CAPTURE(Global, OK(cudaEventRecord(event, stream)); OK(cudaStreamWaitEvent(other, event));
                   SHOW_LAUNCH(idle<<<1, 1, 0, other>>>()));
    OK(cudaEventRecord(event, other));
    DURING_CAPTURE(Global, SHOW(cudaStreamWaitEvent(stream, event)));

    cudaGraphNode_t first, second;
    cudaGraphExec_t exec;
    OK(cudaGraphCreate(&graph, 0));
    OK(cudaGraphAddEmptyNode(&first, graph, nullptr, 0));
    OK(cudaGraphAddEmptyNode(&second, graph, &first, 1));
    cudaKernelNodeParams parameters = {reinterpret_cast<void*>(idle), 1, 2048};
    SHOW(cudaGraphKernelNodeGetParams(first, &parameters));
    SHOW(cudaGraphAddKernelNode(&second, graph, nullptr, 0, &parameters));
    SHOW(cudaGraphAddDependencies(graph, &first, &second, nullptr, 1));
    SHOW(cudaGraphRemoveDependencies(graph, &second, &first, nullptr, 1));
    SHOW(cudaGraphAddDependencies(graph, &second, &first, nullptr, 1));
    SHOW(cudaGraphInstantiate(&exec, graph, 0));
    SHOW(cudaGraphLaunch(nullptr, stream));
    SHOW(cudaGraphDestroy(nullptr));
}

int main() {
    OK(cudaMalloc(&device, 400));
    OK(cudaMallocHost(&pinned, 400));
    devices();
    allocations();
    copies();
    launches();
    streams_and_events();
    captures();
    OK(cudaDeviceReset());
    SHOW(cudaFree(device));
}
