// Every broken program of the chapter, fixed and compared with the right answer.
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "photo.cuh"

using hello::DeviceBuffer;
using hello::report_match;

std::vector<int> counting(int n) {
    std::vector<int> numbers(n);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

__global__ void develop(const Pixel* film, Pixel* photo, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x == 0 && y == 0) {
        assert(gridDim.x * blockDim.x >= width);
        assert(gridDim.y * blockDim.y >= height);
    }
    if (x < width && y < height) {
        photo[y * width + x] = invert(film[y * width + x]);
    }
}

bool darkroom() {
    DeviceBuffer<Pixel> d_film(load_film()), d_photo(kWidth * kHeight);
    const dim3 block(16, 16);
    // region: darkroom
    const dim3 grid(hello::ceil_div(kWidth, 16), hello::ceil_div(kHeight, 16));
    // endregion: darkroom
    develop<<<grid, block>>>(d_film.data(), d_photo.data(), kWidth, kHeight);
    CUDA_CHECK_LAUNCH();
    return save_and_check(d_photo.to_host());
}

__global__ void fill(int* data, int n, int value) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] = value;
}

bool swapped_launch() {
    const int n = 300'000;
    DeviceBuffer<int> d_data(n);
    const int threads = 256, blocks = hello::ceil_div(n, threads);
    // region: swapped_launch
    fill<<<blocks, threads>>>(d_data.data(), n, 7);
    CUDA_CHECK_LAUNCH();
    // endregion: swapped_launch
    return report_match(d_data.to_host(), std::vector<int>(n, 7));
}

__global__ void twice(int* value) { *value *= 2; }

bool stray_ampersand() {
    DeviceBuffer<int> buffer(std::vector<int>{21});
    int* d_value = buffer.data();
    twice<<<1, 1>>>(d_value);
    CUDA_CHECK_LAUNCH();
    int h_result = 0;
    // region: stray_ampersand
    CUDA_CHECK(cudaMemcpy(&h_result, d_value, sizeof(int), cudaMemcpyDeviceToHost));
    // endregion: stray_ampersand
    return report_match<int>({h_result}, {42});
}

struct Series {
    float* values;
    int size;
};

// region: series
__global__ void halve(Series series) {
    if (threadIdx.x < series.size) series.values[threadIdx.x] /= 2;
}

bool series() {
    DeviceBuffer<float> d_values(std::vector<float>{2, 4, 6});
    halve<<<1, 32>>>(Series{d_values.data(), 3});
    // endregion: series
    CUDA_CHECK_LAUNCH();
    return report_match<float>(d_values.to_host(), {1, 2, 3});
}

__global__ void reset(char* buffer, int n) {
    // region: packed
    float* weights = reinterpret_cast<float*>(buffer);
    char* flags = buffer + n * sizeof(float);
    // endregion: packed
    flags[threadIdx.x] = 0;
    weights[threadIdx.x] = 1.0f;
}

bool packed() {
    const int n = 5;
    DeviceBuffer<char> d_buffer(n + n * sizeof(float));
    reset<<<1, n>>>(d_buffer.data(), n);
    CUDA_CHECK_LAUNCH();
    std::vector<float> weights(n);
    CUDA_CHECK(cudaMemcpy(weights.data(), d_buffer.data(), n * sizeof(float),
                          cudaMemcpyDeviceToHost));
    return report_match(weights, std::vector<float>(n, 1.0f));
}

// region: golden
__device__ float fraction(int depth) {
    float value = 1.0f;
    for (int i = 0; i < depth; ++i) value = 1.0f + 1.0f / value;
    return value;
}
// endregion: golden

__global__ void golden_ratio(int depth, float* ratio) { *ratio = fraction(depth); }

bool golden() {
    DeviceBuffer<float> d_ratio(1);
    golden_ratio<<<1, 1>>>(100'000, d_ratio.data());
    CUDA_CHECK_LAUNCH();
    return report_match<float>(d_ratio.to_host(), {(1 + std::sqrt(5.0f)) / 2}, 1e-6);
}

__global__ void rise(const int* height, int* step, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    // region: edge
    if (i < n) step[i] = i + 1 < n ? max(height[i + 1] - height[i], 0) : 0;
    // endregion: edge
}

bool edge() {
    const int n = 1000;
    DeviceBuffer<int> d_height(counting(n)), d_step(n);
    rise<<<4, 256>>>(d_height.data(), d_step.data(), n);
    CUDA_CHECK_LAUNCH();
    std::vector<int> expected(n, 1);
    expected.back() = 0;
    return report_match(d_step.to_host(), expected);
}

// region: dangling
DeviceBuffer<int> upload(const std::vector<int>& values) {
    return DeviceBuffer<int>(values);
}
// endregion: dangling

bool dangling() {
    const DeviceBuffer<int> d_values = upload({42, 43, 44});
    twice<<<1, 1>>>(d_values.data());
    CUDA_CHECK_LAUNCH();
    return report_match<int>(d_values.to_host(), {84, 43, 44});
}

// region: fresh_total
__global__ void add_up(const int* values, int n, int* total) {
    int sum = 0;
    for (int i = 0; i < n; ++i) sum += values[i];
    *total = sum;
}
// endregion: fresh_total

bool fresh_total() {
    const DeviceBuffer<int> d_values(std::vector<int>{1, 2, 3});
    std::vector<int> totals(3);
    for (int& total : totals) {
        DeviceBuffer<int> d_total(1);
        add_up<<<1, 1>>>(d_values.data(), 3, d_total.data());
        CUDA_CHECK_LAUNCH();
        total = d_total.to_host()[0];
    }
    return report_match<int>(totals, {6, 6, 6});
}

__global__ void average(const float* values, int n, float* mean) {
    // region: unset_sum
    float sum = 0;
    // endregion: unset_sum
    for (int i = 0; i < n; ++i) sum += values[i];
    *mean = sum / n;
}

bool unset_sum() {
    DeviceBuffer<float> d_values(std::vector<float>{1, 2, 3}), d_mean(1);
    average<<<1, 1>>>(d_values.data(), 3, d_mean.data());
    CUDA_CHECK_LAUNCH();
    return report_match<float>(d_mean.to_host(), {2});
}

// region: in_place
__global__ void shift_left(const int* in, int* out, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[min(i + 1, n - 1)];
}
// endregion: in_place

bool in_place() {
    const int n = 10'000;
    std::vector<int> data = counting(n);
    DeviceBuffer<int> d_in(data), d_out(n);
    shift_left<<<hello::ceil_div(n, 256), 256>>>(d_in.data(), d_out.data(), n);
    CUDA_CHECK_LAUNCH();
    for (int i = 0; i < n - 1; ++i) data[i] = data[i + 1];
    return report_match(d_out.to_host(), data);
}

__global__ void reverse(int* data, int n) {
    __shared__ int tile[256];
    const int t = threadIdx.x;
    // region: early_return
    if (t < n) tile[t] = data[t];
    __syncthreads();
    if (t < n) data[t] = tile[n - 1 - t];
    // endregion: early_return
}

bool early_return() {
    const std::vector<int> data = counting(200);
    DeviceBuffer<int> d_data(data);
    reverse<<<1, 256>>>(d_data.data(), 200);
    CUDA_CHECK_LAUNCH();
    return report_match(d_data.to_host(), std::vector<int>(data.rbegin(), data.rend()));
}

// region: short_mask
constexpr unsigned kAllLanes = 0xffffffff;

__global__ void behind_winner(int* times) {
    const int mine = times[threadIdx.x];
    const int winner = __shfl_sync(kAllLanes, mine, 0);
    times[threadIdx.x] = mine - winner;
}
// endregion: short_mask

bool short_mask() {
    std::vector<int> times(32);
    std::iota(times.begin(), times.end(), 600);
    DeviceBuffer<int> d_times(times);
    behind_winner<<<1, 32>>>(d_times.data());
    CUDA_CHECK_LAUNCH();
    return report_match(d_times.to_host(), counting(32));
}

__global__ void stretch(int* pixels, int darkest, int lightest) {
    const int i = threadIdx.x;
    // region: blank_frame
    const int range = lightest - darkest;
    if (range > 0) pixels[i] = 255 * (pixels[i] - darkest) / range;
    // endregion: blank_frame
}

bool blank_frame() {
    DeviceBuffer<int> d_frames(std::vector<int>{90, 100, 120, 90, 90, 90});
    stretch<<<1, 3>>>(d_frames.data(), 90, 120);
    CUDA_CHECK_LAUNCH();
    stretch<<<1, 3>>>(d_frames.data() + 3, 90, 90);
    CUDA_CHECK_LAUNCH();
    return report_match<int>(d_frames.to_host(), {0, 85, 255, 90, 90, 90});
}

__global__ void standard_deviation(const float* x, int n, float* deviation) {
    // region: spread
    float sum = 0, squares = 0;
    for (int i = 0; i < n; ++i) sum += x[i];
    const float mean = sum / n;
    for (int i = 0; i < n; ++i) squares += (x[i] - mean) * (x[i] - mean);
    *deviation = sqrtf(squares / n);
    // endregion: spread
}

bool spread() {
    const DeviceBuffer<float> d_pascals(std::vector<float>{101'305, 101'315, 101'325});
    DeviceBuffer<float> d_deviation(1);
    standard_deviation<<<1, 1>>>(d_pascals.data(), 3, d_deviation.data());
    CUDA_CHECK_LAUNCH();
    return report_match<float>(d_deviation.to_host(), {std::sqrt(200.0f / 3)}, 1e-6);
}

__global__ void reverse_points(int* x, int* y, int n) {
    // region: two_tiles
    extern __shared__ int tiles[];
    int* x_tile = tiles;
    int* y_tile = tiles + n;
    // endregion: two_tiles
    const int t = threadIdx.x;
    x_tile[t] = x[t];
    y_tile[t] = y[t];
    __syncthreads();
    x[t] = x_tile[n - 1 - t];
    y[t] = y_tile[n - 1 - t];
}

bool two_tiles() {
    const int n = 3;
    DeviceBuffer<int> d_xy(std::vector<int>{1, 2, 3, 10, 20, 30});
    reverse_points<<<1, n, 2 * n * sizeof(int)>>>(d_xy.data(), d_xy.data() + n, n);
    CUDA_CHECK_LAUNCH();
    return report_match<int>(d_xy.to_host(), {3, 2, 1, 30, 20, 10});
}

__global__ void describe(size_t pixels, int width) {
    // region: false_witness
    printf("%llu pixels, %d to a row\n", static_cast<unsigned long long>(pixels),
           width);
    // endregion: false_witness
}

// Its answer is the line that it prints, which mended.out holds.
bool false_witness() {
    describe<<<1, 1>>>(6144, 96);
    CUDA_CHECK_LAUNCH();
    CUDA_CHECK(cudaDeviceSynchronize());
    return true;
}

__global__ void count_steps(unsigned* steps) {
    unsigned count = 0;
    // region: collatz
    for (int n = threadIdx.x; n > 1; ++count) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    // endregion: collatz
    steps[threadIdx.x] = count;
}

bool collatz() {
    DeviceBuffer<unsigned> d_steps(10);
    count_steps<<<1, 10>>>(d_steps.data());
    CUDA_CHECK_LAUNCH();
    return report_match<unsigned>(d_steps.to_host(), {0, 0, 1, 7, 2, 5, 8, 16, 3, 19});
}

// region: last_block
__device__ int answer = 0;

__global__ void find_answer() { answer = 42; }
__global__ void use_answer(int* out) { out[blockIdx.x] = answer; }
// endregion: last_block

bool last_block() {
    const int blocks = 10'000;
    DeviceBuffer<int> d_out(blocks);
    find_answer<<<1, 1>>>();
    CUDA_CHECK_LAUNCH();
    use_answer<<<blocks, 1>>>(d_out.data());
    CUDA_CHECK_LAUNCH();
    return report_match(d_out.to_host(), std::vector<int>(blocks, 42));
}

// region: leaky
void process(int frame) {
    DeviceBuffer<char> d_scratch(1 << 20);
    if (frame % 10 == 0) return;
    CUDA_CHECK(cudaMemset(d_scratch.data(), 0, d_scratch.bytes()));
}
// endregion: leaky

int main() {
    bool all_match = true;
    const auto run = [&](const char* name, bool (*test)()) {
        printf("%-16s ", name);
        all_match &= test();
    };
    run("darkroom", darkroom);
    run("swapped_launch", swapped_launch);
    run("stray_ampersand", stray_ampersand);
    run("series", series);
    run("packed", packed);
    run("golden", golden);
    run("edge", edge);
    run("dangling", dangling);
    run("fresh_total", fresh_total);
    run("unset_sum", unset_sum);
    run("in_place", in_place);
    run("early_return", early_return);
    run("short_mask", short_mask);
    run("blank_frame", blank_frame);
    run("spread", spread);
    run("two_tiles", two_tiles);
    run("false_witness", false_witness);
    run("collatz", collatz);
    run("last_block", last_block);

    // This one has no answer to compare. Its test is that warpsim finds no leak.
    for (int frame = 0; frame < 50; ++frame) process(frame);
    return all_match ? 0 : 1;
}
