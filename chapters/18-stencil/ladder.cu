// Checks every kernel against the CPU. With --bench, times them beside a copy; with
// --profile, runs each heat kernel once, at full size.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "filter.cuh"
#include "heat.cuh"

using Buffer = hello::DeviceBuffer<float>;

constexpr float kRate = 0.2F;
constexpr float kTolerance = 1e-5F;
constexpr int kFullSide = 16384;

// No two weights are equal, so a filter that is flipped or shifted shows.
Filter lopsided() {
    Filter filter{};
    for (int i = 0; i < kSpan * kSpan; ++i)
        filter.weights[i / kSpan][i % kSpan] = (i + 1) / 1225.0F;
    return filter;
}

// A step of heat is a filter too, which gives every kernel one reference.
Filter cross() {
    Filter filter{};
    filter.weights[kRadius][kRadius] = 1 - 4 * kRate;
    for (const int side : {kRadius - 1, kRadius + 1})
        filter.weights[kRadius][side] = filter.weights[side][kRadius] = kRate;
    return filter;
}

struct Rung {
    const char* name;
    void (*run)(const float* in, float* out, Plate plate);
    Filter (*filter)();  // Running it is the same as applying this filter,
    int steps;           // so many times.
};

template <auto kStep>
void heat(const float* in, float* out, Plate plate) {
    kStep(in, out, plate, kRate);
}

template <auto kApply>
void convolve(const float* in, float* out, Plate plate) {
    kApply(in, out, plate, lopsided());
}

constexpr Rung kRungs[] = {
    {"7 x 7 filter, no tile", convolve<filter_by_cells>, lopsided, 1},
    {"7 x 7 filter, shared tile", convolve<filter_by_tiles>, lopsided, 1},
    {"four steps fused, per step", heat<by_fusing>, cross, kSteps},
    {"a cell a thread", heat<by_cells>, cross, 1},
    {"shared tile", heat<by_tiles>, cross, 1},
    {"a column a thread", heat<by_columns>, cross, 1},
    {"a float4 a thread", heat<by_float4s>, cross, 1},
};

__host__ __device__ float scrambled(size_t i) {
    const unsigned bits = static_cast<unsigned>(i + 1) * 2654435761U;
    return ((bits ^ bits >> 15) * 2246822519U >> 8) / 16777216.0F;
}

// The padding at the end of a row stays 0.
__host__ __device__ float reference(const float* in, Plate plate, const Filter& filter,
                                    size_t i) {
    const int x = i % plate.pitch, y = i / plate.pitch;
    if (x >= plate.width) return 0;
    const auto clamp = [](int v, int size) {
        return v < 0 ? 0 : v < size ? v : size - 1;
    };
    float sum = 0;
    for (int r = 0; r < kSpan; ++r) {
        for (int c = 0; c < kSpan; ++c) {
            sum += filter.weights[r][c] *
                   in[plate.index(clamp(x + c - kRadius, plate.width),
                                  clamp(y + r - kRadius, plate.height))];
        }
    }
    return sum;
}

bool matches_cpu(const Rung& rung, Plate plate) {
    const size_t n = plate.index(0, plate.height);
    std::vector<float> want(n), next(n);
    for (size_t i = 0; i < n; ++i) want[i] = scrambled(i);
    const Buffer in(want), out(next);
    rung.run(in.data(), out.data(), plate);

    const Filter filter = rung.filter();
    for (int step = 0; step < rung.steps; ++step) {
        for (size_t i = 0; i < n; ++i)
            next[i] = reference(want.data(), plate, filter, i);
        std::swap(want, next);
    }
    const std::vector<float> got = out.to_host();
    for (size_t i = 0; i < n; ++i) {
        if (hello::is_close(got[i], want[i], kTolerance)) continue;
        printf("%s, %d x %d: ", rung.name, plate.width, plate.height);
        return hello::report_match(got, want, kTolerance);
    }
    return true;
}

__global__ void fill(float* cells, size_t n) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n) cells[i] = scrambled(i);
}

// The plate that is timed and profiled.
struct FullSize {
    Plate plate = make_plate(kFullSide, kFullSide);
    Buffer in{plate.index(0, plate.height)}, out{in.size()};

    FullSize() {
        fill<<<hello::ceil_div(in.size(), 256), 256>>>(in.data(), in.size());
        CUDA_CHECK_LAUNCH();
    }

    void run(const Rung& rung) const { rung.run(in.data(), out.data(), plate); }
};

#ifdef HELLO_BENCH
__global__ void apply_reference(const float* in, float* out, Plate plate, Filter filter,
                                size_t n) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n) out[i] = reference(in, plate, filter, i);
}

__global__ void find_errors(const float* got, const float* want, size_t n, int* found) {
    const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n && !(fabsf(got[i] - want[i]) <= kTolerance)) atomicOr(found, 1);
}

void check_on_device(Plate plate) {
    const size_t n = plate.index(0, plate.height), blocks = hello::ceil_div(n, 256);
    Buffer want(n), next(n);
    const Buffer got(n);
    const hello::DeviceBuffer<int> found(std::vector<int>(1));
    for (const Rung& rung : kRungs) {
        fill<<<blocks, 256>>>(want.data(), n);
        CUDA_CHECK(cudaMemset(got.data(), 0, got.bytes()));
        rung.run(want.data(), got.data(), plate);
        for (int step = 0; step < rung.steps; ++step) {
            apply_reference<<<blocks, 256>>>(want.data(), next.data(), plate,
                                             rung.filter(), n);
            std::swap(want, next);
        }
        find_errors<<<blocks, 256>>>(got.data(), want.data(), n, found.data());
        CUDA_CHECK_LAUNCH();
        if (found.to_host()[0] == 0) continue;
        fprintf(stderr, "%s is wrong at %d x %d\n", rung.name, plate.width,
                plate.height);
        exit(EXIT_FAILURE);
    }
}

void bench() {
    const FullSize full;
    check_on_device(make_plate(23171, 23173));  // more than 2^31 bytes
    check_on_device(make_plate(5, 4000001));    // more than 65,535 rows of blocks
    check_on_device(full.plate);
    const float copy_ms = hello::median_ms([&] {
        CUDA_CHECK(cudaMemcpyAsync(full.out.data(), full.in.data(), full.in.bytes(),
                                   cudaMemcpyDeviceToDevice));
    });
    for (const Rung& rung : kRungs) {
        const float ms = hello::median_ms([&] { full.run(rung); });
        hello::report_row({rung.name, "16,384 x 16,384 floats", ms / rung.steps,
                           "a copy of the array", copy_ms,
                           2.0 * full.in.bytes() / rung.steps});
    }
}
#else
void bench() { hello::bench_needs("the checks at full size"); }
#endif

void profile() {
    const FullSize full;
    for (const Rung& rung : kRungs) full.run(rung);
    CUDA_CHECK(cudaDeviceSynchronize());
}

void check_small() {
    constexpr int kSizes[][2] = {{0, 0}, {0, 3},  {1, 1},   {1, 31},  {31, 1},
                                 {2, 3}, {64, 8}, {35, 79}, {261, 19}};
    for (const Rung& rung : kRungs) {
        for (const auto& [width, height] : kSizes) {
            if (!matches_cpu(rung, make_plate(width, height))) exit(EXIT_FAILURE);
        }
        printf("%-28smatch\n", rung.name);
    }
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
