// Work whose cost should be in proportion to its size, or flat: "WORK N". Prints the time in milliseconds and the
// process's peak memory in MB, and fails if the result is wrong.
#include <sys/resource.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

using Time = std::chrono::steady_clock;
static Time::time_point start;

__global__ void count(int* counter) { ++*counter; }

__global__ void add(const int* a, const int* b, int* sum) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sum[i] = a[i] + b[i];
}

__global__ void invert(unsigned char* pixels) {
    size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
    pixels[i] = 255 - pixels[i];
}

static int* zeros(size_t ints) {
    int* data;
    cudaMalloc(&data, ints * sizeof(int));
    cudaMemset(data, 0, ints * sizeof(int));
    cudaDeviceSynchronize();
    return data;
}

static int fetch(const int* place) {
    int value = 0;
    cudaMemcpy(&value, place, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

static bool vector_adds(int calls) {
    constexpr size_t kCount = 1 << 16, kBytes = kCount * sizeof(int);
    std::vector<int> input(kCount, 1), output(kCount);
    for (int call = 0; call < calls; ++call) {
        int *a, *b, *sum;
        for (int** array : {&a, &b, &sum}) cudaMalloc(array, kBytes);
        for (int* array : {a, b}) cudaMemcpy(array, input.data(), kBytes, cudaMemcpyHostToDevice);
        add<<<kCount / 256, 256>>>(a, b, sum);
        cudaMemcpy(output.data(), sum, kBytes, cudaMemcpyDeviceToHost);
        for (int* array : {a, b, sum}) cudaFree(array);
    }
    return output.back() == 2;
}

static bool pageable_copies(int copies) {
    std::vector<int> host(4 << 20);
    int* data = zeros(host.size());
    for (host[0] = 0; host[0] < copies; ++host[0]) {
        cudaMemcpyAsync(data, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice);
    }
    return fetch(data) == copies - 1;
}

static bool streams_at_once(int streams) {
    int* counters = zeros(streams);
    for (int i = 0; i < streams; ++i) {
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        count<<<1, 1, 0, stream>>>(counters + i);
    }
    return fetch(counters + streams - 1) == 1;
}

static bool streams_in_turn(int streams) {
    int* counter = zeros(1);
    for (int i = 0; i < streams; ++i) {
        cudaStream_t stream;
        cudaStreamCreate(&stream);
        count<<<1, 1, 0, stream>>>(counter);
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
    return fetch(counter) == streams;
}

static bool wide_graph(int nodes) {
    int* counters = zeros(nodes);
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaGraphCreate(&graph, 0);
    for (int* counter = counters; counter != counters + nodes; ++counter) {
        void* arguments[] = {&counter};
        const cudaKernelNodeParams parameters{reinterpret_cast<void*>(count), 1, 1, 0, arguments};
        cudaGraphNode_t node;
        cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
    }
    cudaGraphInstantiate(&exec, graph);
    for (int launch = 0; launch < 2; ++launch) cudaGraphLaunch(exec, nullptr);
    return fetch(counters + nodes - 1) == 2;
}

/// The size is that of the buffer, in MiB. Only the launches are timed, and should not depend on it.
static bool managed_buffer(int mebibytes) {
    constexpr int kLaunches = 3000;
    int* data;
    cudaMallocManaged(&data, size_t(mebibytes) << 20);
    std::memset(data, 0, size_t(mebibytes) << 20);
    start = Time::now();
    for (int launch = 0; launch < kLaunches; ++launch) {
        count<<<1, 1>>>(data);
        cudaDeviceSynchronize();
        ++data[0];
    }
    return data[0] == 2 * kLaunches;
}

static bool bytewise_kernel(int mebibytes) {
    const size_t bytes = size_t(mebibytes) << 20;
    int* data = zeros(bytes / sizeof(int));
    invert<<<bytes / 256, 256>>>(reinterpret_cast<unsigned char*>(data));
    return fetch(data + bytes / sizeof(int) - 1) == -1;
}

int main(int argc, char** argv) {
    const std::map<std::string, bool (*)(int)> works{
        {"vector_adds", vector_adds},         {"pageable_copies", pageable_copies},
        {"streams_at_once", streams_at_once}, {"streams_in_turn", streams_in_turn},
        {"wide_graph", wide_graph},           {"managed_buffer", managed_buffer},
        {"bytewise_kernel", bytewise_kernel}};
    if (argc != 3 || works.count(argv[1]) == 0) return 2;
    cudaFree(nullptr);
    start = Time::now();
    const bool is_right = works.at(argv[1])(std::atoi(argv[2]));
    const double ms = std::chrono::duration<double, std::milli>(Time::now() - start).count();
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%.3f %.1f\n", ms, usage.ru_maxrss * 1024 / 1e6);
    cudaDeviceReset();
    return is_right ? 0 : 1;
}
