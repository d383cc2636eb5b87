#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "image.h"

constexpr int kWidth = 750;
constexpr int kHeight = 500;
constexpr int kMaxSteps = 100;
constexpr int kUnpainted = -1;

// region: escape
// How many rounds of z = z * z + c it takes to leave the circle of radius 2.
__host__ __device__ int escape_time(int column, int row) {
    const float cx = fmaf(column, 3.3f / kWidth, -2.3f);
    const float cy = fmaf(row, 2.2f / kHeight, -1.1f);
    float x = 0.0f, y = 0.0f;
    int steps = 0;
    while (steps < kMaxSteps && fmaf(x, x, y * y) <= 4.0f) {
        const float next_x = fmaf(x, x, fmaf(-y, y, cx));
        y = fmaf(2.0f * x, y, cy);
        x = next_x;
        ++steps;
    }
    return steps;
}
// endregion: escape

// region: kernel
__global__ void mandelbrot(int* steps, int width, int height) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column < width && row < height) {
        steps[row * width + column] = escape_time(column, row);
    }
}
// endregion: kernel

// Black inside the set, blue through gold to white near it, grey where no thread came.
void save_picture(const char* path, const std::vector<int>& steps) {
    std::vector<hello::Rgb> pixels;
    for (const int count : steps) {
        if (count == kUnpainted) {
            pixels.push_back({170, 170, 170});
        } else if (count == kMaxSteps) {
            pixels.push_back({0, 0, 0});
        } else {
            const float t = 1.0f - std::exp(-count / 14.0f);
            const float blue =
                0.25f + 2.2f * t * (1 - t) * (1 - t) + 0.6f * std::pow(t, 9.0f);
            pixels.push_back({static_cast<std::uint8_t>(255 * t * t * (3 - 2 * t)),
                              static_cast<std::uint8_t>(240 * t),
                              static_cast<std::uint8_t>(255 * blue)});
        }
    }
    hello::write_ppm(path, pixels, kWidth, kHeight);
}

std::vector<int> render(dim3 grid, dim3 block) {
    hello::DeviceBuffer<int> d_steps(std::vector<int>(kWidth * kHeight, kUnpainted));
    mandelbrot<<<grid, block>>>(d_steps.data(), kWidth, kHeight);
    CUDA_CHECK_LAUNCH();
    printf("%u x %u blocks of %u x %u threads: ", grid.x, grid.y, block.x, block.y);
    return d_steps.to_host();
}

int main() {
    std::vector<int> expected;
    for (int row = 0; row < kHeight; ++row) {
        for (int column = 0; column < kWidth; ++column) {
            expected.push_back(escape_time(column, row));
        }
    }

    // region: launch
    const dim3 block(16, 16);
    const dim3 grid(hello::ceil_div(kWidth, block.x),
                    hello::ceil_div(kHeight, block.y));
    const std::vector<int> picture = render(grid, block);
    if (!hello::report_match(picture, expected)) return 1;
    save_picture("mandelbrot.ppm", picture);
    // endregion: launch

    // region: swapped
    const std::vector<int> swapped = render(dim3(grid.y, grid.x), block);  // Wrong!
    // endregion: swapped
    printf("%td pixels unpainted\n",
           std::count(swapped.begin(), swapped.end(), kUnpainted));
    save_picture("swapped.ppm", swapped);
}
