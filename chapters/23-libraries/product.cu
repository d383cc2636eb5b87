// A product of row-major matrices by cuBLAS. Link with -lcublas. With --bench, also
// checks and times a larger one.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "bench.cuh"
#include "compare.h"
#include "cublas_check.cuh"
#include "device_buffer.cuh"

using hello::check_cublas;

// region: multiply
// c = a * b, where a is m x k, b is k x n, and all three are stored row by row.
void multiply(cublasHandle_t handle, const float* a, const float* b, float* c, int m,
              int n, int k) {
    const float alpha = 1, beta = 0;
    check_cublas(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N,  // as they are
                             n, m, k, &alpha,                   // n before m
                             b, n,                              // b before a
                             a, k,                              // each with its width
                             &beta, c, n));
}
// endregion: multiply

std::vector<float> random_matrix(int rows, int columns, std::minstd_rand& random) {
    std::uniform_real_distribution<float> value(-1, 1);
    std::vector<float> matrix(rows * columns);
    for (float& x : matrix) x = value(random);
    return matrix;
}

// Ends the program unless the product matches the CPU's.
void check_product(cublasHandle_t handle, int m, int n, int k) {
    std::minstd_rand random(23);
    const std::vector<float> h_a = random_matrix(m, k, random);
    const std::vector<float> h_b = random_matrix(k, n, random);
    std::vector<float> expected(m * n);
    for (int i = 0; i < m * n; ++i) {
        double sum = 0;
        for (int j = 0; j < k; ++j) {
            sum += double{h_a[i / n * k + j]} * h_b[j * n + i % n];
        }
        expected[i] = sum;
    }

    const hello::DeviceBuffer<float> a(h_a), b(h_b), c(expected.size());
    multiply(handle, a.data(), b.data(), c.data(), m, n, k);
    printf("%d x %d x %d: ", m, n, k);
    if (!hello::report_match(c.to_host(), expected, 1e-4)) std::exit(EXIT_FAILURE);
}

void check_small() {
    // region: handle
    cublasHandle_t handle = nullptr;
    check_cublas(cublasCreate(&handle));
    check_product(handle, 1, 1, 1);
    check_product(handle, 35, 79, 19);
    check_cublas(cublasDestroy(handle));
    // endregion: handle
}

void bench() {
    check_small();
    const hello::CublasHandle handle;
    constexpr int m = 1024, n = 1536, k = 256;
    check_product(handle, m, n, k);
    std::minstd_rand random(23);
    const hello::DeviceBuffer<float> a(random_matrix(m, k, random));
    const hello::DeviceBuffer<float> b(random_matrix(k, n, random)), c(size_t{m} * n);
    const double ms = hello::median_ms(
        [&] { multiply(handle, a.data(), b.data(), c.data(), m, n, k); });
    hello::report_row(
        {"cublasSgemm", "1024 x 1536 x 256", ms, "", 0, 0, 2.0 * m * n * k});
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench);
}
