// One program holds many cases, since nvcc is slow. Its argument names the one to run.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

inline std::map<std::string, void (*)()> cases;

#define CASE(name)                                                    \
    static void name();                                               \
    static const bool name##_is_listed = (cases[#name] = name, true); \
    static void name()

__global__ void fill(int* data, int value) { data[blockIdx.x * blockDim.x + threadIdx.x] = value; }
__global__ void copy(int* to, const int* from) { to[threadIdx.x] = from[threadIdx.x]; }
__global__ void count(int* counter) { atomicAdd(counter, 1); }
__global__ void speak() { printf("device\n"); }

/// Keeps the compiler from dropping a read.
inline volatile int sink;

inline int* zeroed(cudaError_t (*allocate)(void**, size_t), size_t count) {
    void* memory = nullptr;
    allocate(&memory, count * sizeof(int));
    cudaMemset(memory, 0, count * sizeof(int));
    cudaDeviceSynchronize();
    return static_cast<int*>(memory);
}
inline int* device_ints(size_t count = 64) { return zeroed(cudaMalloc, count); }
inline int* pinned_ints(size_t count = 64) { return zeroed(cudaMallocHost, count); }
inline int* managed_ints(size_t count = 64) {
    return zeroed([](void** memory, size_t bytes) { return cudaMallocManaged(memory, bytes); }, count);
}
inline cudaStream_t new_stream() {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    return stream;
}
/// Makes a graph of what `enqueue` gives to the stream that it is passed.
template <typename Enqueue>
cudaGraphExec_t captured(Enqueue enqueue) {
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    enqueue(stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&exec, graph);
    return exec;
}
inline void run(cudaGraphExec_t exec) {
    cudaGraphLaunch(exec, nullptr);
    cudaDeviceSynchronize();
}
inline cudaEvent_t new_event() {
    cudaEvent_t event;
    cudaEventCreate(&event);
    return event;
}
