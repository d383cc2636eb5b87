// Inputs, plain one-thread loops and the report line that both workload programs share.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

constexpr int kCount = 1 << 20;
constexpr int kSide = 256;
constexpr int kDivergentCount = 1 << 16;
constexpr int kBins = 256;

// Small whole numbers, so that every order of summation gives the same float.
inline std::vector<float> make_input(int count, int salt) {
    std::vector<float> values(count);
    for (int i = 0; i < count; ++i) values[i] = float((i * salt) % 7);
    return values;
}

__attribute__((noinline)) inline void add_loop(const float* a, const float* b, float* out) {
    for (int i = 0; i < kCount; ++i) out[i] = a[i] + b[i];
}

__attribute__((noinline)) inline void reduce_loop(const float* a, const float*, float* out) {
    for (int block = 0; block < kCount / 256; ++block) {
        float sum = 0;
        for (int i = 0; i < 256; ++i) sum += a[block * 256 + i];
        out[block] = sum;
    }
}

__attribute__((noinline)) inline void matmul_loop(const float* __restrict a, const float* __restrict b,
                                                  float* __restrict out) {
    std::fill(out, out + kSide * kSide, 0.0f);
    for (int row = 0; row < kSide; ++row)
        for (int k = 0; k < kSide; ++k)
            for (int col = 0; col < kSide; ++col) out[row * kSide + col] += a[row * kSide + k] * b[k * kSide + col];
}

// Neighbouring threads loop for different lengths of time, and take different sides within the loop.
#ifdef __CUDACC__
__host__ __device__
#endif
    inline float collatz_steps(unsigned n) {
    int steps = 0;
    for (; n != 1; ++steps) {
        if (n % 2 == 0) {
            while (n % 4 == 0) {
                n /= 2;
                ++steps;
            }
            n /= 2;
        } else {
            n = 3 * n + 1;
        }
    }
    return float(steps);
}

__attribute__((noinline)) inline void divergent_loop(const float* a, const float*, float* out) {
    for (int i = 0; i < kDivergentCount; ++i) out[i] = collatz_steps(i + 1 + unsigned(a[i]));
}

__attribute__((noinline)) inline void atomics_loop(const float* a, const float* b, float* out) {
    std::fill(out, out + kBins, 0.0f);
    for (int i = 0; i < kCount; ++i) out[(i * 5 + int(a[i])) % kBins] += b[i];
}

// The best of up to ten runs; stops early once a second has been spent.
template <typename Work>
double best_ms(Work work) {
    double best = 1e30, spent = 0;
    for (int run = 0; run < 10 && spent < 1000; ++run) {
        auto start = std::chrono::steady_clock::now();
        work();
        double ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        best = std::min(best, ms);
        spent += ms;
    }
    return best;
}

// Prints "NAME KERNEL_MS LOOP_MS SLOWDOWN match|MISMATCH".
template <typename Loop>
bool report(const char* name, double kernel_ms, Loop loop, const std::vector<float>& a, const std::vector<float>& b,
            const std::vector<float>& got) {
    std::vector<float> want(got.size());
    double loop_ms = best_ms([&] { loop(a.data(), b.data(), want.data()); });
    bool match = got == want;
    std::printf("%s %.2f %.2f %.1f %s\n", name, kernel_ms, loop_ms, kernel_ms / loop_ms, match ? "match" : "MISMATCH");
    return match;
}
