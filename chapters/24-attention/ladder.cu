// Checks every rung against the CPU at small sizes. With --profile, runs each once, at
// full size. with_pytorch.py times them.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "attention.h"
#include "bench.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "problem.cuh"
#include "reference.h"

// Values lie within ±1. Rounding the weights to halves can then move an answer by
// 0.0005, and rounding the answer itself by half as much again.
constexpr double kTolerance = 1e-3;

std::vector<__half> random_rows(int rows, float limit, std::mt19937& random) {
    std::uniform_real_distribution<float> between(-limit, limit);
    std::vector<__half> halves(rows * kHeadSize);
    for (__half& x : halves) x = between(random);
    return halves;
}

Matrix rows_of_head(const std::vector<__half>& halves, int head, int rows) {
    Matrix matrix(rows, Vector(kHeadSize));
    for (int i = 0; i < rows * kHeadSize; ++i) {
        matrix[i / kHeadSize][i % kHeadSize] =
            float(halves[head * rows * kHeadSize + i]);
    }
    return matrix;
}

// The scores have a standard deviation of a third of `steepness`.
bool check(int heads, int queries, int keys, float steepness) {
    std::mt19937 random(24);
    const auto q = random_rows(heads * queries, steepness, random);
    const auto k = random_rows(heads * keys, 1, random);
    const auto v = random_rows(heads * keys, 1, random);
    Vector expected;
    for (int h = 0; h < heads; ++h) {
        const Matrix head_k = rows_of_head(k, h, keys),
                     head_v = rows_of_head(v, h, keys);
        for (const Vector& query : rows_of_head(q, h, queries)) {
            const Vector answer = attend_on_cpu(query, head_k, head_v);
            expected.insert(expected.end(), answer.begin(), answer.end());
        }
    }

    const hello::DeviceBuffer<__half> d_q(q), d_k(k), d_v(v);
    Vector all_got, all_expected;
    for (int rung = 0; rung < kRungCount; ++rung) {
        const hello::DeviceBuffer<__half> d_out(std::vector<__half>(q.size(), NAN));
        if (const char* error = attend(rung, d_q.data(), d_k.data(), d_v.data(),
                                       d_out.data(), heads, queries, keys, nullptr)) {
            printf("rung %d: %s\n", rung, error);
            return false;
        }
        for (const __half x : d_out.to_host()) all_got.push_back(float(x));
        all_expected.insert(all_expected.end(), expected.begin(), expected.end());
    }
    printf("%5d %8d %5d %10.0f  ", heads, queries, keys, steepness);
    return hello::report_match(all_got, all_expected, kTolerance);
}

void show_refusals() {
    const hello::DeviceBuffer<__half> rows(2 * kHeadSize);
    __half* x = rows.data();
    for (const char* error : {attend(0, x, x, x, x, 1, 1, 0, nullptr),
                              attend(0, x, x + 1, x, x, 1, 1, 1, nullptr)}) {
        printf("refused: %s\n", error != nullptr ? error : "nothing");
    }
}

void profile() {
    constexpr int kHeads = 32, kTokens = 4096;
    std::mt19937 random(24);
    const auto rows = [&] { return random_rows(kHeads * kTokens, 1, random); };
    const hello::DeviceBuffer<__half> q(rows()), k(rows()), v(rows()), out(q.size());
    for (int rung = 0; rung < kRungCount; ++rung) {
        if (const char* error = attend(rung, q.data(), k.data(), v.data(), out.data(),
                                       kHeads, kTokens, kTokens, nullptr)) {
            printf("rung %d: %s\n", rung, error);
            exit(EXIT_FAILURE);
        }
    }
    CUDA_CHECK(cudaDeviceSynchronize());
}

void bench() {
    hello::bench_needs("PyTorch", "./hello bench 24-attention runs with_pytorch.py.");
}

void check_small() {
    puts("heads  queries  keys  steepness");
    const bool right = check(1, 128, 256, 6) && check(1, 0, 5, 6) &&
                       check(1, 1, 1, 6) && check(3, 35, 79, 1) &&
                       check(2, 131, 65, 6) && check(1, 19, 200, 300);
    show_refusals();
    if (!right) exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
