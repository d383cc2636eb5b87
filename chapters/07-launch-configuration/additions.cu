// Chapter 6's three additions. Checks them on a small array; with --bench, times them
// on a large one.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "timer.cuh"

// region: kernels
__global__ void add_by_block(const float* a, const float* b, float* c, int n) {
    const int i = blockIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

__global__ void add_by_thread(const float* a, const float* b, float* c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

__global__ void add_by_stride(const float* a, const float* b, float* c, int n) {
    const int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
        c[i] = a[i] + b[i];
    }
}
// endregion: kernels

// region: fill
// As many blocks of add_by_stride as the GPU can hold at one time.
int blocks_to_fill_gpu(int threads) {
    int device = 0, multiprocessors = 0, blocks_on_each = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount,
                                      device));
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &blocks_on_each, add_by_stride, threads, 0));
    return multiprocessors * blocks_on_each;
}
// endregion: fill

struct Attempt {
    std::string name;
    void (*kernel)(const float*, const float*, float*, int);
    int blocks;
    int threads;
};

std::vector<Attempt> attempts(int n, bool with_sweeps) {
    std::vector<Attempt> list = {{"one block an element", add_by_block, n, 1},
                                 {"loop, 2 blocks", add_by_stride, 2, 256}};
    if (with_sweeps) {
        for (const int threads : {2, 8, 32, 64, 128, 256, 512, 1024}) {
            list.push_back({"blocks of " + std::to_string(threads), add_by_thread,
                            hello::ceil_div(n, threads), threads});
        }
        for (const int blocks : {8, 32, 128, 512}) {
            list.push_back({"loop, " + std::to_string(blocks) + " blocks",
                            add_by_stride, blocks, 256});
        }
    }
    list.push_back({"loop, GPU full", add_by_stride, blocks_to_fill_gpu(256), 256});
    list.push_back(
        {"one thread an element", add_by_thread, hello::ceil_div(n, 256), 256});
    return list;
}

// The best of three runs of the plain loop, on one core.
double add_on_cpu(const std::vector<float>& a, const std::vector<float>& b,
                  std::vector<float>& c) {
    using Clock = std::chrono::steady_clock;
    Clock::duration best = Clock::duration::max();
    for (int run = 0; run < 3; ++run) {
        const Clock::time_point start = Clock::now();
        for (size_t i = 0; i < c.size(); ++i) c[i] = a[i] + b[i];
        best = std::min(best, Clock::now() - start);
    }
    return std::chrono::duration<double, std::milli>(best).count();
}

// The baseline: a copy that reads and writes `bytes` in all.
double copy_ms(size_t bytes) {
    hello::DeviceBuffer<char> from(bytes / 2), to(bytes / 2);
    CUDA_CHECK(cudaMemset(from.data(), 1, from.bytes()));
    return hello::median_ms([&] {
        CUDA_CHECK(
            cudaMemcpy(to.data(), from.data(), from.bytes(), cudaMemcpyDeviceToDevice));
    });
}

void race(bool timed) {
    const int n = timed ? 1 << 28 : 50'001;
    const size_t traffic = 3 * sizeof(float) * n;
    const double baseline_ms = timed ? copy_ms(traffic) : 0;
    const auto report = [&](const std::string& name, double ms) {
        hello::report_row({name, "2^28 floats", ms, "cudaMemcpy of as many bytes",
                           baseline_ms, double(traffic)});
    };

    std::vector<float> h_a(n), h_b(n), expected(n);
    for (int i = 0; i < n; ++i) {
        h_a[i] = i % 1009;
        h_b[i] = i % 997 * 0.5f;
    }
    const double cpu_ms = add_on_cpu(h_a, h_b, expected);
    if (timed) report("one CPU core", cpu_ms);

    hello::DeviceBuffer<float> d_a(h_a), d_b(h_b), d_c(n);
    for (const Attempt& attempt : attempts(n, timed)) {
        const auto launch = [&] {
            attempt.kernel<<<attempt.blocks, attempt.threads>>>(d_a.data(), d_b.data(),
                                                                d_c.data(), n);
            CUDA_CHECK_LAUNCH();
        };
        // All ones is a NaN, so that no attempt can pass on the last one's answer.
        CUDA_CHECK(cudaMemset(d_c.data(), 0xff, d_c.bytes()));
        launch();
        printf("%-23s", attempt.name.c_str());
        if (!hello::report_match(d_c.to_host(), expected)) exit(EXIT_FAILURE);
        if (timed) report(attempt.name, hello::median_ms(launch));
    }
}

void check_small() { race(/*timed=*/false); }
void bench() { race(/*timed=*/true); }

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench);
}
