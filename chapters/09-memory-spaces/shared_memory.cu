#include <cstdio>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "compare.h"
#include "device_buffer.cuh"

// region: kernel
constexpr int kThreads = 256;

// Writes each element's rank among the kThreads elements of its own block.
__global__ void rank_in_block(const int* scores, int* ranks, int n) {
    __shared__ int tile[kThreads];
    const int start = blockIdx.x * kThreads;
    const int count = min(kThreads, n - start);
    const int t = threadIdx.x;

    if (t < count) tile[t] = scores[start + t];
    __syncthreads();

    if (t < count) {
        int rank = 1;
        for (int other = 0; other < count; ++other) rank += tile[other] > tile[t];
        ranks[start + t] = rank;
    }
}
// endregion: kernel

std::vector<int> rank_on_gpu(const std::vector<int>& scores) {
    const int n = scores.size();
    hello::DeviceBuffer<int> d_scores(scores), d_ranks(n);
    const int blocks = hello::ceil_div(n, kThreads);
    rank_in_block<<<blocks, kThreads>>>(d_scores.data(), d_ranks.data(), n);
    CUDA_CHECK_LAUNCH();
    return d_ranks.to_host();
}

std::vector<int> rank_on_cpu(const std::vector<int>& scores) {
    const int n = scores.size();
    std::vector<int> ranks(n, 1);
    for (int i = 0; i < n; ++i) {
        const int start = i / kThreads * kThreads;
        for (int j = start; j < n && j < start + kThreads; ++j) {
            ranks[i] += scores[j] > scores[i];
        }
    }
    return ranks;
}

void print_row(const char* label, const std::vector<int>& values) {
    printf("%s", label);
    for (const int value : values) printf("%3d", value);
    printf("\n");
}

int main() {
    const std::vector<int> few = {72, 95, 61, 88, 95, 40};
    print_row("scores:", few);
    print_row("ranks: ", rank_on_gpu(few));

    std::vector<int> many(1000);
    for (int i = 0; i < 1000; ++i) many[i] = i * 7919 % 1009;
    printf("1000 scores in 4 blocks: ");
    return hello::report_match(rank_on_gpu(many), rank_on_cpu(many)) ? 0 : 1;
}
