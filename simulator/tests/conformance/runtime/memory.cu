// Every kind of memory but managed, and every copy and set.
#include <cstdint>
#include <numeric>

#include "probe.cuh"

__device__ int counters[4] = {1, 2, 3, 4};
__constant__ int weights[4];

__global__ void add(int* data, int amount) { data[threadIdx.x] += amount; }
__global__ void weigh() { counters[threadIdx.x] *= weights[threadIdx.x]; }
__global__ void number_rows(char* base, size_t pitch) {
    reinterpret_cast<int*>(base + threadIdx.y * pitch)[threadIdx.x] += 100 * threadIdx.y;
}

static int numbers[64];

static void describe(const char* label, const void* pointer) {
    cudaPointerAttributes attributes;
    OK(cudaPointerGetAttributes(&attributes, pointer));
    std::printf("%s: type %d, device %d, device pointer %d, host pointer %d\n", label, attributes.type,
                attributes.device, attributes.devicePointer == pointer, attributes.hostPointer == pointer);
}

static void plain() {
    int* data;
    OK(cudaMalloc(&data, 32));
    VALUE(reinterpret_cast<std::uintptr_t>(data) % 256);
    describe("device", data + 1);
    describe("pageable", numbers);
    OK(cudaMemset(data, 0x101, 32));
    OK(cudaMemcpy(data, numbers, 12, cudaMemcpyHostToDevice));
    OK(cudaMemcpy(data + 4, data + 1, 8, cudaMemcpyDeviceToDevice));
    OK(cudaMemcpyPeer(data + 7, 0, data + 2, 0, 4));
    print_ints("plain", data, 8);
    int staged[2] = {70, 80};
    OK(cudaMemcpyAsync(data, staged, 8, cudaMemcpyHostToDevice));
    staged[0] = 0;
    add<<<1, 2>>>(data, 1);
    OK(cudaMemcpyAsync(staged, data, 8, cudaMemcpyDeviceToHost));
    OK(cudaStreamSynchronize(nullptr));
    print_ints("a pageable source is copied at the call", staged, 2);
    OK(cudaFree(data));
}

static void symbols() {
    int* address;
    size_t size = 0;
    int back[2];
    OK(cudaMemcpyToSymbol(weights, numbers + 5, 16));
    OK(cudaMemcpyToSymbolAsync(weights, numbers + 50, 4, 12));
    weigh<<<1, 4>>>();
    OK(cudaMemcpyFromSymbol(back, counters, 8, 8));
    print_ints("from symbol", back, 2);
    OK(cudaGetSymbolAddress(reinterpret_cast<void**>(&address), counters));
    OK(cudaGetSymbolSize(&size, counters));
    VALUE(size);
    describe("symbol", address);
    OK(cudaMemcpyFromSymbolAsync(address, weights, 4, 4, cudaMemcpyDeviceToDevice));
    print_ints("by address", address, 4);
    OK(cudaDeviceReset());
    OK(cudaMemcpyFromSymbol(back, counters, 8));
    print_ints("after a reset", back, 2);
}

static void pitched() {
    char* data;
    size_t pitch = 0;
    int back[24] = {};
    OK(cudaMallocPitch(&data, &pitch, 513, 1));
    VALUE(pitch);
    OK(cudaFree(data));
    OK(cudaMallocPitch(&data, &pitch, 12, 3));
    VALUE(pitch);
    OK(cudaMemcpy2D(data, pitch, numbers, 16, 12, 3, cudaMemcpyHostToDevice));
    OK(cudaMemset2DAsync(data + 4, pitch, 0, 4, 2));
    number_rows<<<1, dim3(3, 3)>>>(data, pitch);
    OK(cudaMemcpy2D(back, 12, data, pitch, 12, 3, cudaMemcpyDeviceToHost));
    print_ints("2D", back, 9);
    OK(cudaFree(data));

    cudaPitchedPtr box;
    OK(cudaMalloc3D(&box, make_cudaExtent(16, 3, 2)));
    std::printf("3D: pitch %zu, %zu by %zu\n", box.pitch, box.xsize, box.ysize);
    OK(cudaMemset3D(box, 0, make_cudaExtent(16, 3, 2)));
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = make_cudaPitchedPtr(numbers, 16, 4, 4);
    in.srcPos = make_cudaPos(4, 1, 1);
    in.dstPtr = box;
    in.dstPos = make_cudaPos(8, 1, 0);
    in.extent = make_cudaExtent(8, 2, 2);
    in.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3DAsync(&in));
    out.srcPtr = box;
    out.dstPtr = make_cudaPitchedPtr(back, 16, 4, 3);
    out.extent = make_cudaExtent(16, 3, 2);
    out.kind = cudaMemcpyDeviceToHost;
    OK(cudaMemcpy3D(&out));
    print_ints("3D", back, 24);
    OK(cudaFree(box.ptr));
}

static void arrays() {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int2>();
    cudaArray_t flat, copy, volume;
    cudaExtent extent;
    unsigned flags = 9;
    int back[16] = {};
    OK(cudaMallocArray(&flat, &format, 3, 2));
    OK(cudaMallocArray(&copy, &format, 8));
    OK(cudaArrayGetInfo(&format, &extent, &flags, copy));
    std::printf("array: %d %d %d, %zu %zu %zu, %u\n", format.x, format.y, format.z, extent.width, extent.height,
                extent.depth, flags);
    OK(cudaMemcpy2DToArray(flat, 0, 0, numbers, 32, 24, 2, cudaMemcpyHostToDevice));
    OK(cudaMemcpy2DArrayToArray(copy, 8, 0, flat, 8, 1, 16, 1));
    OK(cudaMemcpy2DFromArray(back, 16, copy, 8, 0, 16, 1, cudaMemcpyDeviceToHost));
    print_ints("array to array", back, 4);
    OK(cudaMemcpyToArray(flat, 16, 0, numbers + 40, 16, cudaMemcpyHostToDevice));
    OK(cudaMemcpyFromArray(back, flat, 0, 0, 48, cudaMemcpyDeviceToHost));
    print_ints("across rows", back, 12);
    OK(cudaMalloc3DArray(&volume, &format, make_cudaExtent(2, 3, 4)));
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = make_cudaPitchedPtr(numbers, 16, 2, 3);
    in.dstArray = volume;
    in.extent = make_cudaExtent(2, 3, 4);
    in.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&in));
    out.srcArray = volume;
    out.srcPos = make_cudaPos(1, 1, 2);
    out.dstPtr = make_cudaPitchedPtr(back, 8, 1, 2);
    out.extent = make_cudaExtent(1, 2, 2);
    out.kind = cudaMemcpyDeviceToHost;
    OK(cudaMemcpy3D(&out));
    print_ints("3D array", back, 8);
    for (cudaArray_t array : {flat, copy, volume}) OK(cudaFreeArray(array));
}

static void pinned() {
    int *host, *mapped;
    unsigned flags = 0;
    OK(cudaMallocHost(&host, 16));
    OK(cudaHostGetFlags(&flags, host));
    VALUE(flags);
    OK(cudaFreeHost(host));
    OK(cudaHostAlloc(&host, 16, cudaHostAllocMapped | cudaHostAllocPortable));
    OK(cudaHostGetFlags(&flags, host));
    VALUE(flags);
    describe("pinned", host);
    OK(cudaHostGetDevicePointer(&mapped, host + 1, 0));
    OK(cudaMemset(host, 0, 16));
    host[1] = 5;
    add<<<1, 2>>>(mapped, 3);
    OK(cudaDeviceSynchronize());
    print_ints("mapped", host, 4);
    OK(cudaFreeHost(host));

    std::vector<int> own(5000, 7);
    OK(cudaHostRegister(own.data(), own.size() * sizeof(int), cudaHostRegisterMapped));
    OK(cudaHostGetDevicePointer(&mapped, own.data(), 0));
    add<<<1, 2>>>(mapped + 2500, 3);
    OK(cudaDeviceSynchronize());
    OK(cudaHostUnregister(own.data()));
    print_ints("registered", own.data() + 2499, 4);
}

static void pools() {
    cudaStream_t stream;
    cudaMemPool_t pool, current;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    int* data;
    int back[4];
    std::uint64_t bytes = 1 << 20;
    OK(cudaStreamCreate(&stream));
    OK(cudaMallocAsync(&data, 16, stream));
    OK(cudaMemsetAsync(data, 0, 16, stream));
    add<<<1, 3, 0, stream>>>(data, 9);
    OK(cudaMemcpyAsync(back, data, 16, cudaMemcpyDeviceToHost, stream));
    OK(cudaFreeAsync(data, stream));
    OK(cudaStreamSynchronize(stream));
    print_ints("stream-ordered", back, 4);
    OK(cudaMemPoolCreate(&pool, &properties));
    OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes));
    OK(cudaMallocFromPoolAsync(&data, 4000, pool, stream));
    for (int step = 0; step < 4; ++step) {
        std::printf("pool:");
        for (auto attribute : {cudaMemPoolAttrReleaseThreshold, cudaMemPoolAttrUsedMemCurrent,
                               cudaMemPoolAttrUsedMemHigh, cudaMemPoolAttrReservedMemCurrent}) {
            OK(cudaMemPoolGetAttribute(pool, attribute, &bytes));
            std::printf(" %llu", static_cast<unsigned long long>(bytes));
        }
        std::printf("\n");
        if (step == 0) OK(cudaFreeAsync(data, stream));
        if (step == 1) OK(cudaStreamSynchronize(stream));
        if (step == 2) OK(cudaMemPoolTrimTo(pool, 0));
    }
    OK(cudaDeviceSetMemPool(0, pool));
    OK(cudaDeviceGetMemPool(&current, 0));
    VALUE(current == pool);
    OK(cudaMemPoolDestroy(pool));
    OK(cudaDeviceGetMemPool(&current, 0));
    OK(cudaDeviceGetDefaultMemPool(&pool, 0));
    VALUE(current == pool);
    OK(cudaStreamDestroy(stream));
}

int main() {
    std::iota(numbers, numbers + 64, 0);
    plain();
    symbols();
    pitched();
    arrays();
    pinned();
    pools();
}
