#include "program.h"

constexpr int kBlock = 256, kBlocks = kCount / kBlock;

__constant__ int constant_factor;

__global__ void add_kernel(int* data, int count, int amount) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) data[i] += amount;
}

__global__ void scale_kernel(int* data) { data[blockIdx.x * blockDim.x + threadIdx.x] *= constant_factor; }

__global__ void overrun_kernel(int* data) { data[blockIdx.x * blockDim.x + threadIdx.x + 1] = 1; }

__global__ void mirror_kernel(int* data) {
    __shared__ int tile[kBlock];
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = data[i];
    data[i] = tile[kBlock - 1 - threadIdx.x];
}

void add(int* data, int amount, cudaStream_t stream) {
    add_kernel<<<kBlocks, kBlock, 0, stream>>>(data, kCount, amount);
}

void scale_by_constant(int* data, int factor) {
    cudaMemcpyToSymbol(constant_factor, &factor, sizeof factor);
    scale_kernel<<<kBlocks, kBlock>>>(data);
}

void overrun(int* data) { overrun_kernel<<<kBlocks, kBlock>>>(data); }

void mirror_without_barrier(int* data) { mirror_kernel<<<kBlocks, kBlock>>>(data); }
