// Reads shared memory with the lanes of a warp a given number of words apart. With
// --bench, times each stride.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "bench.cuh"
#include "check.cuh"
#include "compare.h"
#include "device_buffer.cuh"

constexpr int kReads = 1000;
constexpr int kWords = 31 * 33 + kReads;  // enough for a stride of 33

// region: kernel
__global__ void read_by_stride(int* sums, int stride) {
    __shared__ int words[kWords];
    for (int i = threadIdx.x; i < kWords; i += blockDim.x) words[i] = i;
    __syncthreads();

    const int lane = threadIdx.x % 32;
    int sum = 0;
    for (int k = 0; k < kReads; ++k) sum += words[lane * stride + k];
    sums[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
// endregion: kernel

void try_strides(bool timed) {
    const int blocks = timed ? 1 << 14 : 1, threads = timed ? 256 : 32;
    hello::DeviceBuffer<int> sums(blocks * threads);
    std::vector<int> expected(sums.size());

    double stride_1_ms = 0;
    for (const int stride : {1, 2, 4, 8, 16, 32, 33, 0}) {
        const auto launch = [&] {
            read_by_stride<<<blocks, threads>>>(sums.data(), stride);
            CUDA_CHECK_LAUNCH();
        };
        launch();
        for (int i = 0; i < blocks * threads; ++i) {
            expected[i] = i % 32 * stride * kReads + kReads * (kReads - 1) / 2;
        }
        const std::string name = "stride " + std::to_string(stride);
        printf("%-11s", name.c_str());
        if (!hello::report_match(sums.to_host(), expected)) exit(EXIT_FAILURE);
        if (!timed) continue;

        const double ms = hello::median_ms(launch, 9);
        if (stride == 1) stride_1_ms = ms;
        hello::report_row(
            {name, "2^22 threads, 1000 reads each", ms, "stride 1", stride_1_ms});
    }
}

void check_small() { try_strides(/*timed=*/false); }
void bench() { try_strides(/*timed=*/true); }

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench);
}
