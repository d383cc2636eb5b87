// Correct programs that repeat something `rounds` times. The tests look at the memory that they take.
#include <cstring>
#include <vector>

#include "cases.cuh"

static int rounds = 0;

__global__ void add(const float* a, const float* b, float* sum) { sum[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x]; }

static void expect_count(const int* counter, int due) {
    int found = 0;
    cudaMemcpy(&found, counter, sizeof found, cudaMemcpyDeviceToHost);
    if (found != due) std::exit(1);
}

CASE(textbook_vector_add) {
    constexpr size_t kCount = 1 << 16, kBytes = kCount * sizeof(float);
    for (int round = 0; round < rounds; ++round) {
        std::vector<float> host(kCount, 1);
        float *a, *b, *sum;
        for (float** array : {&a, &b, &sum}) {
            cudaMalloc(array, kBytes);
            cudaMemcpy(*array, host.data(), kBytes, cudaMemcpyHostToDevice);
        }
        add<<<1, 32>>>(a, b, sum);
        cudaMemcpy(host.data(), sum, kBytes, cudaMemcpyDeviceToHost);
        for (float* array : {a, b, sum}) cudaFree(array);
        if (host[31] != 2) std::exit(1);
    }
}

CASE(allocations_with_no_launch) {
    for (int round = 0; round < rounds; ++round) {
        void* memory;
        cudaMalloc(&memory, 1024);
        cudaFree(memory);
    }
}

CASE(queued_pageable_copies) {
    std::vector<int> host(1 << 20);
    int* data = device_ints(host.size());
    for (int round = 1; round <= rounds; ++round) {
        host[0] = round;
        cudaMemcpyAsync(data, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice);
    }
    host[0] = 0;
    expect_count(data, rounds);
}

CASE(many_small_host_blocks) {
    int* data = device_ints();
    for (int round = 0; round < rounds; ++round) {
        const std::vector<int> host(round % 64 + 1, round);
        if (round % 1000 == 0) cudaMemcpy(data, host.data(), host.size() * sizeof(int), cudaMemcpyHostToDevice);
    }
}

__global__ void count_through_the_heap(int* counter) {
    auto* block = static_cast<volatile int*>(malloc(sizeof(int) * (1 + threadIdx.x % 50)));
    *block = 1;
    atomicAdd(counter, *block);
    free(const_cast<int*>(block));
}

CASE(blocks_of_a_kernels_heap) {
    int* counter = device_ints();
    count_through_the_heap<<<rounds / 250, 250>>>(counter);
    expect_count(counter, rounds);
}

CASE(streams_side_by_side) {
    int* counters = device_ints(rounds);
    std::vector<cudaStream_t> streams(rounds);
    for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
    for (int lap = 0; lap < 2; ++lap) {
        for (int i = 0; i < rounds; ++i) count<<<1, 1, 0, streams[i]>>>(counters + i);
        cudaDeviceSynchronize();
    }
    expect_count(counters + rounds - 1, 2);
}

CASE(streams_one_after_another) {
    int* counter = device_ints();
    for (int round = 0; round < rounds; ++round) {
        cudaStream_t stream = new_stream();
        count<<<1, 1, 0, stream>>>(counter);
        cudaStreamSynchronize(stream);
        cudaStreamDestroy(stream);
    }
    expect_count(counter, rounds);
}

CASE(wide_graph) {
    int* counters = device_ints(rounds);
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaGraphCreate(&graph, 0);
    for (int* counter = counters; counter != counters + rounds; ++counter) {
        void* arguments[] = {&counter};
        const cudaKernelNodeParams parameters{reinterpret_cast<void*>(count), 1, 1, 0, arguments};
        cudaGraphNode_t node;
        cudaGraphAddKernelNode(&node, graph, nullptr, 0, &parameters);
    }
    cudaGraphInstantiate(&exec, graph);
    for (int lap = 0; lap < 2; ++lap) cudaGraphLaunch(exec, nullptr);
    expect_count(counters + rounds - 1, 2);
}

CASE(managed_gibibytes_hardly_touched) {
    const size_t count = (size_t{1} << 28) * rounds;
    int* data;
    if (cudaMallocManaged(&data, count * sizeof(int)) != cudaSuccess) std::exit(1);
    int* middle = data + count / 2;
    std::memset(data, 1, 128);
    cudaMemcpy(middle - 16, data, 128, cudaMemcpyDefault);
    copy<<<1, 32>>>(data + count - 32, middle - 16);
    cudaDeviceSynchronize();
    if (data[count - 1] != 0x01010101) std::exit(1);
}

template <typename T>
__global__ void smooth_in_place(T* data) {
    T* row = data + size_t{blockIdx.x} * blockDim.x;
    const T sum = row[threadIdx.x] + row[(threadIdx.x + 1) % blockDim.x];
    __syncthreads();
    row[threadIdx.x] = sum;
}

template <typename T>
static void smooth_mebibytes() {
    const size_t bytes = size_t{1} * rounds << 20;
    T *data, last = 0;
    cudaMalloc(&data, bytes);
    cudaMemset(data, 1, bytes);
    smooth_in_place<<<bytes / sizeof(T) / 256, 256>>>(data);
    cudaMemcpy(&last, data + bytes / sizeof(T) - 1, sizeof last, cudaMemcpyDeviceToHost);
    if (last % 256 != 2) std::exit(1);
}
CASE(mebibytes_by_the_byte) { smooth_mebibytes<unsigned char>(); }
CASE(mebibytes_by_two_bytes) { smooth_mebibytes<unsigned short>(); }

int main(int /*argc*/, char** argv) {
    rounds = std::atoi(argv[2]);
    cases.at(argv[1])();
    cudaDeviceReset();
}
