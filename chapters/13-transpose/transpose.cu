// Checks every transpose on small matrices. With --bench, checks and times them on a
// large one; with --profile, runs each just once on it.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "compare.h"
#include "cublas_baseline.cuh"
#include "device_buffer.cuh"
#include "kernels.cuh"

// region: rungs
struct Rung {
    const char* name;
    void (*kernel)(const float*, float*, int, int);
    int side;   // of a tile
    int warps;  // in a block

    void operator()(const float* in, float* out, int rows, int columns) const {
        const unsigned tiles =
            hello::ceil_div(rows, side) * hello::ceil_div(columns, side);
        if (tiles == 0) return;
        kernel<<<tiles, dim3(32, warps)>>>(in, out, rows, columns);
        CUDA_CHECK_LAUNCH();
    }
};

const Rung kRungs[] = {
    {"scattered writes", transpose_scatter, 32, 32},
    {"scattered reads", transpose_gather, 32, 32},
    {"tile", transpose_tiled<0>, 32, 32},
    {"padded tile", transpose_tiled<1>, 32, 32},
    {"swizzled tile", transpose_swizzled, 32, 32},
    {"four a thread", transpose_batched<32, 8>, 32, 8},
    {"tiles of 64", transpose_batched<64, 16>, 64, 16},
    {"down the columns", transpose_batched<64, 16, true>, 64, 16},
};
// endregion: rungs

// Compares every rung with the CPU.
void check_shape(int rows, int columns) {
    std::vector<float> matrix(rows * columns), expected(rows * columns);
    for (int i = 0; i < rows * columns; ++i) {
        matrix[i] = i;
        expected[i % columns * rows + i / columns] = i;
    }
    hello::DeviceBuffer<float> in(matrix);
    std::vector<float> all_got, all_expected;
    for (const Rung& rung : kRungs) {
        hello::DeviceBuffer<float> out(std::vector<float>(matrix.size(), -1));
        rung(in.data(), out.data(), rows, columns);
        for (const float value : out.to_host()) all_got.push_back(value);
        for (const float value : expected) all_expected.push_back(value);
    }
    printf("%3d x %-4d", rows, columns);
    if (!hello::report_match(all_got, all_expected)) std::exit(EXIT_FAILURE);
}

// A different float for each of the first 2^30 indices; float(i) would repeat.
__device__ float label(size_t i) { return __uint_as_float(0x20000000 + i); }

__global__ void fill(float* matrix, size_t n) {
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < n) matrix[i] = label(i);
}

__global__ void verify(const float* out, int rows, int columns, int* wrong) {
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i >= size_t(rows) * columns) return;
    if (out[i] != label(i % rows * columns + i / rows)) *wrong = 1;
}

// A matrix too large to check quickly on the host.
struct Large {
    int rows, columns;
    hello::DeviceBuffer<float> in, out;
    unsigned blocks;

    Large(int row_count, int column_count)
        : rows(row_count),
          columns(column_count),
          in(size_t(rows) * columns),
          out(in.size()),
          blocks(hello::ceil_div(in.size(), 256)) {
        fill<<<blocks, 256>>>(in.data(), in.size());
        CUDA_CHECK_LAUNCH();
    }

    template <typename Transpose>
    void check(const char* name, const Transpose& transpose) const {
        hello::DeviceBuffer<int> wrong(std::vector<int>{0});
        CUDA_CHECK(cudaMemset(out.data(), 0xff, out.bytes()));
        transpose(in.data(), out.data(), rows, columns);
        verify<<<blocks, 256>>>(out.data(), rows, columns, wrong.data());
        CUDA_CHECK_LAUNCH();
        if (wrong.to_host()[0] == 0) return;
        fprintf(stderr, "%s: wrong for %d x %d\n", name, rows, columns);
        std::exit(EXIT_FAILURE);
    }

    template <typename Transpose>
    double time(const char* name, const Transpose& transpose) const {
        check(name, transpose);
        return hello::median_ms(
            [&] { transpose(in.data(), out.data(), rows, columns); });
    }

    double copy_ms() const {
        return hello::median_ms([&] {
            CUDA_CHECK(cudaMemcpyAsync(out.data(), in.data(), in.bytes(),
                                       cudaMemcpyDeviceToDevice));
        });
    }
};

void check_large(int rows, int columns) {
    const Large matrix(rows, columns);
    for (const Rung& rung : kRungs) matrix.check(rung.name, rung);
}

#if HELLO_CUBLAS
constexpr const char* kBaseline = "cublasSgeam";

double baseline_ms(const Large& matrix) {
    const hello::CublasHandle handle;
    // out = 1 * transposed(in) + 0 * out. cuBLAS stores matrices column by column.
    const auto geam = [&](const float* in, float* out, int rows, int columns) {
        const float one = 1, zero = 0;
        hello::check_cublas(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, rows, columns,
                                        &one, in, columns, &zero, out, rows, out,
                                        rows));
    };
    return matrix.time(kBaseline, geam);
}

void report(const Large& matrix, const char* name, double ms, double baseline) {
    const std::string size =
        std::to_string(matrix.rows) + " × " + std::to_string(matrix.columns);
    hello::report_row({name, size, ms, kBaseline, baseline, 2.0 * matrix.in.bytes()});
}

void bench() {
    check_large(23'175, 23'173);  // more than 2^31 bytes
    check_large(5'000'001, 3);    // more tiles than a grid may have along y
    check_large(3, 5'000'001);
    {
        const Large odd(16'383, 16'385);
        const char* name = "odd sides";
        report(odd, name, odd.time(name, std::end(kRungs)[-1]), baseline_ms(odd));
    }
    const Large square(16'384, 16'384);
    const double baseline = baseline_ms(square);
    report(square, "plain copy", square.copy_ms(), baseline);
    for (const Rung& rung : kRungs) {
        report(square, rung.name, square.time(rung.name, rung), baseline);
    }
}
#else
void bench() { hello::bench_needs_cublas(); }
#endif

void profile() { check_large(16'384, 16'384); }

void check_small() {
    const int shapes[][2] = {{64, 64}, {0, 5}, {1, 1}, {1, 100}, {31, 33}, {131, 70}};
    for (const auto& [rows, columns] : shapes) check_shape(rows, columns);
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
