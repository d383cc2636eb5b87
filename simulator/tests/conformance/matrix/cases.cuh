// Runs a warp-wide matrix operation on seeded data and prints a digest of what it writes, or with the argument
// "all" every word. Floating-point inputs are small whole numbers, so that sums are exact in any order.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <random>
#include <string>
#include <vector>

#include "support.cuh"

using u32 = unsigned int;
using Words = std::vector<u32>;

constexpr int kWords = 1024;  ///< in each matrix, with room for padding
constexpr int kTrials = 4;    ///< one a block

/// Tf32 has noise in the 13 bits that a tensor core ignores. NearLimit is an integer close to overflowing.
enum Data { Bits, NearLimit, F16, Bf16, Tf32, F32, F64 };

inline Words make_data(Data data, u32 seed) {
    std::mt19937 random(seed);
    const auto small = [&] { return static_cast<float>(static_cast<int>(random() % 15) - 7); };
    const auto bits = [](float value) { return __builtin_bit_cast(u32, value); };
    const auto half = [&] { return data == F16 ? __half_as_ushort(__float2half(small())) : bits(small()) >> 16; };
    Words words(kWords * kTrials);
    for (size_t i = 0; i < words.size(); ++i) {
        const auto noise = static_cast<u32>(random());
        if (data == Bits) words[i] = noise;
        if (data == NearLimit) words[i] = 0x80000000 + (static_cast<int>(noise) >> (12 + i % 16));
        if (data == F16 || data == Bf16) words[i] = half();
        if (data == F16 || data == Bf16) words[i] |= half() << 16;
        if (data == Tf32 || data == F32) words[i] = bits(small()) | (data == Tf32 ? noise & 0x1fff : 0);
        // Doubles are not whole: their tensor core rounds as a chain of fma does.
        if (data == F64) words[i] = i % 2 == 0 ? noise : (noise & 0x803fffff) | 0x3fc00000;
    }
    return words;
}

using Kernel = void (*)(const u32* a, const u32* b, const u32* c, u32* out);

inline bool verbose = false;

inline void run_case(const std::string& name, Kernel kernel, Data factors, Data addends) {
    DeviceArray<u32> a(make_data(factors, 1)), b(make_data(factors, 2)), c(make_data(addends, 3));
    DeviceArray<u32> out(Words(kWords * kTrials, 0));
    kernel<<<kTrials, 32>>>(a.data(), b.data(), c.data(), out.data());
    CUDA_CHECK(cudaGetLastError());
    u32 hash = 0;
    int index = 0;
    for (const u32 word : out.to_host()) {
        if (verbose && word != 0) printf("%s: %d %08x\n", name.c_str(), index, word);
        hash = (hash ^ word) * 0x9e3779b1;
        hash ^= hash >> 15;
        ++index;
    }
    printf("%08x %s\n", hash, name.c_str());
}

/// This block's matrix.
template <typename T, typename Word>
__device__ T* mine(Word* words) {
    return reinterpret_cast<T*>(words + blockIdx.x * kWords);
}
