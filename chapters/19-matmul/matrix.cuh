// A matrix in device memory, and the part of it that falls to a block.
#pragma once

#include <cstddef>

#include "ceil_div.cuh"

// region: matrix
// Stored row by row. Beyond its edges, get() finds zeros and set() does nothing.
struct Matrix {
    float* data;
    int rows, columns;

    __device__ bool has(int row, int column) const {
        return row < rows && column < columns;
    }
    __host__ __device__ float& at(unsigned row, unsigned column) const {
        return data[size_t(row) * unsigned(columns) + column];
    }
    __device__ float get(int row, int column) const {
        return has(row, column) ? at(row, column) : 0;
    }
    __device__ void set(int row, int column, float value) const {
        if (has(row, column)) at(row, column) = value;
    }
};
// endregion: matrix

// region: get4
// Like get(), for four neighbours in a row. `column` is a multiple of 4, and kAligned
// promises that the length of a row is too.
template <bool kAligned>
__device__ float4 get4(Matrix m, int row, int column) {
    if (kAligned) {
        return m.has(row, column) ? reinterpret_cast<float4&>(m.at(row, column))
                                  : float4{};
    }
    return {m.get(row, column), m.get(row, column + 1), m.get(row, column + 2),
            m.get(row, column + 3)};
}
// endregion: get4

// The same for set().
template <bool kAligned>
__device__ void set4(Matrix m, int row, int column, const float* four) {
    if (!kAligned) {
        for (int i = 0; i < 4; ++i) m.set(row, column + i, four[i]);
    } else if (m.has(row, column)) {
        reinterpret_cast<float4&>(m.at(row, column)) = {four[0], four[1], four[2],
                                                        four[3]};
    }
}

struct Corner {
    int top, left;
};

// Where this block's tile of c begins. Tiles are dealt out row by row.
__device__ inline Corner corner_of(Matrix c, int side) {
    const unsigned tiles = hello::ceil_div(c.columns, side);
    return {int(blockIdx.x / tiles) * side, int(blockIdx.x % tiles) * side};
}
