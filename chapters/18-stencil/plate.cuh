// A rectangle of cells, and how a launch is laid over it.
#pragma once

#include <cstddef>

#include "ceil_div.cuh"
#include "check.cuh"

// region: plate
struct Plate {
    int width;
    int height;
    int pitch;  // floats from the start of one row to the start of the next

    __host__ __device__ size_t index(int x, int y) const {
        return size_t(y) * pitch + x;
    }
    __device__ bool has(int x, int y) const { return x < width && y < height; }

    // A cell beyond the edge reads as the nearest one inside.
    __device__ float at(const float* cells, int x, int y) const {
        return cells[index(min(max(x, 0), width - 1), min(max(y, 0), height - 1))];
    }
};
// endregion: plate

// Every row starts on a multiple of 16 bytes.
inline Plate make_plate(int width, int height) {
    return {width, height, hello::ceil_div(width, 4) * 4};
}

// A grid is at most 65,535 blocks high, so a taller plate carries on in z.
__device__ inline int block_row() { return blockIdx.z * gridDim.y + blockIdx.y; }

// Launches a block of `threads` for each patch of `patch` cells.
template <typename Kernel, typename... More>
void cover(Kernel kernel, dim3 threads, dim3 patch, const float* in, float* out,
           Plate plate, More... more) {
    if (plate.width == 0 || plate.height == 0) return;
    const unsigned across = hello::ceil_div(plate.width, patch.x);
    const unsigned down = hello::ceil_div(plate.height, patch.y);
    const unsigned layers = hello::ceil_div(down, 65535);
    const dim3 grid(across, hello::ceil_div(down, layers), layers);
    kernel<<<grid, threads>>>(in, out, plate, more...);
    CUDA_CHECK_LAUNCH();
}

// region: load_tile
constexpr int kWide = 32;
constexpr int kHigh = 8;

// The block copies its patch, and kHalo cells on every side, into the tile.
template <int kHalo>
__device__ void load_tile(float (&tile)[kHigh + 2 * kHalo][kWide + 2 * kHalo],
                          const float* in, Plate plate) {
    const int left = blockIdx.x * kWide - kHalo;
    const int top = block_row() * kHigh - kHalo;
    for (int row = threadIdx.y; row < kHigh + 2 * kHalo; row += kHigh) {
        for (int column = threadIdx.x; column < kWide + 2 * kHalo; column += kWide)
            tile[row][column] = plate.at(in, left + column, top + row);
    }
    __syncthreads();
}
// endregion: load_tile
