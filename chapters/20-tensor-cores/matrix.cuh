// A matrix in device memory, and the part of it that falls to a block.
#pragma once

#include <cuda_fp16.h>

#include <cstddef>

#include "ceil_div.cuh"

// Stored row by row.
template <typename T>
struct Matrix {
    T* data;
    int rows, columns;

    __device__ bool has(int row, int column) const {
        return row < rows && column < columns;
    }
    __host__ __device__ T* at(int row, int column) const {
        return data + size_t(row) * columns + column;
    }
};

// Every kernel takes a (m x k) and b (n x k), and writes c (m x n): a times the
// transpose of b.
using Halves = Matrix<const __half>;
using Floats = Matrix<float>;

// Writes those of two neighbours that lie inside c. `column` is even.
__device__ inline void set2(Floats c, int row, int column, float first, float second) {
    if (!c.has(row, column)) return;
    float* place = c.at(row, column);
    if (c.columns % 2 == 0) {
        *reinterpret_cast<float2*>(place) = {first, second};
    } else {
        place[0] = first;
        if (column + 1 < c.columns) place[1] = second;
    }
}

struct Corner {
    int top, left;
};

// Where this block's tile of c begins. Tiles are dealt out row by row.
__device__ inline Corner corner_of(Floats c, int height, int width) {
    const unsigned tiles = hello::ceil_div(c.columns, width);
    return {int(blockIdx.x / tiles) * height, int(blockIdx.x % tiles) * width};
}
