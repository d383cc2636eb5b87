// The transposes, from the slowest to the fastest. Each turns `in`, of rows x columns,
// into `out`, of columns x rows, and is launched with one block for each tile.
#pragma once

#include <cstddef>

#include "ceil_div.cuh"

// region: corner
struct Corner {
    int top, left;
};

// Where this block's tile begins, when tiles are dealt out row by row.
__device__ inline Corner along_rows(int columns, int side) {
    const unsigned tiles = hello::ceil_div(columns, side);
    return {int(blockIdx.x / tiles) * side, int(blockIdx.x % tiles) * side};
}

__device__ inline size_t at(int row, int column, int row_length) {
    return size_t(row) * row_length + column;
}
// endregion: corner

// region: down_columns
// The same, column by column.
__device__ inline Corner down_columns(int rows, int side) {
    const unsigned tiles = hello::ceil_div(rows, side);
    return {int(blockIdx.x % tiles) * side, int(blockIdx.x / tiles) * side};
}
// endregion: down_columns

// region: scatter
__global__ void transpose_scatter(const float* in, float* out, int rows, int columns) {
    const auto [top, left] = along_rows(columns, 32);
    const int row = top + threadIdx.y, column = left + threadIdx.x;
    if (row < rows && column < columns) {
        out[at(column, row, rows)] = in[at(row, column, columns)];
    }
}
// endregion: scatter

// region: gather
__global__ void transpose_gather(const float* in, float* out, int rows, int columns) {
    const auto [top, left] = along_rows(columns, 32);
    const int row = top + threadIdx.x, column = left + threadIdx.y;
    if (row < rows && column < columns) {
        out[at(column, row, rows)] = in[at(row, column, columns)];
    }
}
// endregion: gather

// region: tiled
template <int kPadding>
__global__ void transpose_tiled(const float* in, float* out, int rows, int columns) {
    __shared__ float tile[32][32 + kPadding];
    const auto [top, left] = along_rows(columns, 32);
    const int x = threadIdx.x, y = threadIdx.y;

    if (top + y < rows && left + x < columns) {
        tile[y][x] = in[at(top + y, left + x, columns)];
    }
    __syncthreads();
    if (left + y < columns && top + x < rows) {
        out[at(left + y, top + x, rows)] = tile[x][y];
    }
}
// endregion: tiled

// region: swizzled
__global__ void transpose_swizzled(const float* in, float* out, int rows, int columns) {
    __shared__ float tile[32][32];
    const auto [top, left] = along_rows(columns, 32);
    const int x = threadIdx.x, y = threadIdx.y;

    if (top + y < rows && left + x < columns) {
        tile[y][x ^ y] = in[at(top + y, left + x, columns)];
    }
    __syncthreads();
    if (left + y < columns && top + x < rows) {
        out[at(left + y, top + x, rows)] = tile[x][y ^ x];
    }
}
// endregion: swizzled

// region: batched
// For blocks of 32 x kWarps threads.
template <int kSide, int kWarps, bool kDownColumns = false>
__global__ void transpose_batched(const float* in, float* out, int rows, int columns) {
    __shared__ float tile[kSide][kSide + 1];
    const auto [top, left] =
        kDownColumns ? down_columns(rows, kSide) : along_rows(columns, kSide);

#pragma unroll
    for (int down = 0; down < kSide; down += kWarps) {
        for (int across = 0; across < kSide; across += 32) {
            const int x = across + threadIdx.x, y = down + threadIdx.y;
            const bool inside = top + y < rows && left + x < columns;
            tile[y][x] = inside ? in[at(top + y, left + x, columns)] : 0;
        }
    }
    __syncthreads();
#pragma unroll
    for (int down = 0; down < kSide; down += kWarps) {
        for (int across = 0; across < kSide; across += 32) {
            const int x = across + threadIdx.x, y = down + threadIdx.y;
            const bool inside = left + y < columns && top + x < rows;
            if (inside) out[at(left + y, top + x, rows)] = tile[x][y];
        }
    }
}
// endregion: batched
