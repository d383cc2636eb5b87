// Three textbook kernels, a divergent one and one of atomics, each timed beside a plain loop that does the same work.
// Build with -O3.
#include "reference.h"

__global__ void add(const float* a, const float* b, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < kCount) out[i] = a[i] + b[i];
}

__global__ void reduce(const float* a, const float*, float* out) {
    __shared__ float part[256];
    int t = threadIdx.x;
    part[t] = a[blockIdx.x * 256 + t];
    __syncthreads();
    for (int half = 128; half > 0; half /= 2) {
        if (t < half) part[t] += part[t + half];
        __syncthreads();
    }
    if (t == 0) out[blockIdx.x] = part[0];
}

__global__ void matmul(const float* a, const float* b, float* out) {
    __shared__ float tile_a[16][16], tile_b[16][16];
    int x = threadIdx.x, y = threadIdx.y;
    int col = blockIdx.x * 16 + x, row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int base = 0; base < kSide; base += 16) {
        tile_a[y][x] = a[row * kSide + base + x];
        tile_b[y][x] = b[(base + y) * kSide + col];
        __syncthreads();
        for (int k = 0; k < 16; ++k) sum += tile_a[y][k] * tile_b[k][x];
        __syncthreads();
    }
    out[row * kSide + col] = sum;
}

__global__ void divergent(const float* a, const float*, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = collatz_steps(i + 1 + unsigned(a[i]));
}

__global__ void atomics(const float* a, const float* b, float* out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&out[(i * 5 + int(a[i])) % kBins], b[i]);
}

template <typename Kernel, typename Loop>
bool run(const char* name, Kernel kernel, Loop loop, dim3 grid, dim3 block, int inputs, int outputs) {
    std::vector<float> a = make_input(inputs, 3), b = make_input(inputs, 5), got(outputs);
    float *d_a, *d_b, *d_out;
    cudaMalloc(&d_a, inputs * sizeof(float));
    cudaMalloc(&d_b, inputs * sizeof(float));
    cudaMalloc(&d_out, outputs * sizeof(float));
    cudaMemcpy(d_a, a.data(), inputs * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b.data(), inputs * sizeof(float), cudaMemcpyHostToDevice);
    double ms = best_ms([&] {
        if (kernel == atomics) cudaMemset(d_out, 0, outputs * sizeof(float));
        kernel<<<grid, block>>>(d_a, d_b, d_out);
        cudaDeviceSynchronize();
    });
    cudaMemcpy(got.data(), d_out, outputs * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_out);
    return report(name, ms, loop, a, b, got);
}

int main() {
    bool ok = run("add", add, add_loop, kCount / 256, 256, kCount, kCount);
    ok &= run("reduce", reduce, reduce_loop, kCount / 256, 256, kCount, kCount / 256);
    ok &= run("matmul", matmul, matmul_loop, dim3(kSide / 16, kSide / 16), dim3(16, 16), kSide * kSide, kSide * kSide);
    ok &= run("divergent", divergent, divergent_loop, kDivergentCount / 256, 256, kDivergentCount, kDivergentCount);
    ok &= run("atomics", atomics, atomics_loop, kCount / 256, 256, kCount, kBins);
    return ok ? 0 : 1;
}
