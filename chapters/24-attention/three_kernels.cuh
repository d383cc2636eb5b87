// Attention in three steps, with the scores in global memory between them.
#pragma once

#include "ceil_div.cuh"
#include "problem.cuh"
#include "softmax.cuh"

constexpr int kSide = 16;

// c (m x n) = scale * a (m x k) * b (k x n) for each head, summed in floats. With
// kTransposed, it is the transpose of b that is in memory.
template <bool kTransposed, typename A, typename C>
__global__ void product(const A* a, const __half* b, C* c, int m, int n, int k,
                        float scale) {
    __shared__ float a_tile[kSide][kSide], b_tile[kSide][kSide + 1];
    const auto element = [](const auto* matrix, int rows, int columns, int row,
                            int column) {
        const size_t i = (size_t{blockIdx.z} * rows + row) * columns + column;
        return row < rows && column < columns ? float(matrix[i]) : 0.0f;
    };
    const int x = threadIdx.x, left = blockIdx.x * kSide;
    const int y = threadIdx.y, row = blockIdx.y * kSide + y;
    float sum = 0;
    for (int first = 0; first < k; first += kSide) {
        a_tile[y][x] = element(a, m, k, row, first + x);
        if (kTransposed) {
            b_tile[x][y] = element(b, n, k, left + y, first + x);
        } else {
            b_tile[y][x] = element(b, k, n, first + y, left + x);
        }
        __syncthreads();
        for (int i = 0; i < kSide; ++i) sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads();
    }
    if (row < m && left + x < n) {
        c[(size_t{blockIdx.z} * m + row) * n + left + x] = C(scale * sum);
    }
}

// A warp for each row.
__global__ void softmax_rows(float* scores, int rows, int n) {
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row < rows) softmax_row(scores + (size_t{blockIdx.y} * rows + row) * n, n);
}

// region: launch
inline cudaError_t launch_three_kernels(const Problem& p, cudaStream_t stream) {
    float* scores = nullptr;
    const size_t bytes = sizeof(float) * p.heads * p.queries * p.keys;
    const cudaError_t allocated = cudaMallocAsync(&scores, bytes, stream);
    if (allocated != cudaSuccess) return allocated;

    const dim3 square(kSide, kSide);
    const auto grid = [&](int columns) {
        return dim3(hello::ceil_div(columns, kSide), hello::ceil_div(p.queries, kSide),
                    p.heads);
    };
    const dim3 rows(hello::ceil_div(p.queries, 8), p.heads);
    product<true><<<grid(p.keys), square, 0, stream>>>(p.q, p.k, scores, p.queries,
                                                       p.keys, kHeadSize, kScale);
    softmax_rows<<<rows, dim3(32, 8), 0, stream>>>(scores, p.queries, p.keys);
    product<false><<<grid(kHeadSize), square, 0, stream>>>(
        scores, p.v, p.out, p.queries, kHeadSize, p.keys, 1.0f);

    const cudaError_t launched = cudaGetLastError();
    const cudaError_t freed = cudaFreeAsync(scores, stream);
    return launched != cudaSuccess ? launched : freed;
}
// endregion: launch
