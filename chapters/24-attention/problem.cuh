// What every attention kernel of the chapter is given.
#pragma once

#include <cuda_fp16.h>

constexpr int kHeadSize = 128;
constexpr float kScale = 0.08838834765f;  // 1 / sqrt(kHeadSize)

// Each array holds one head after another, and a head has a row of kHeadSize halves for
// each token: `queries` rows in q and out, `keys` rows in k and v.
struct Problem {
    const __half *q, *k, *v;
    __half* out;
    int heads, queries, keys;

    __device__ Problem head(size_t h) const {
        const size_t to_query = h * queries * kHeadSize, to_key = h * keys * kHeadSize;
        return {q + to_query, k + to_key, v + to_key, out + to_query, 1, queries, keys};
    }
};

// Where a token's row begins.
template <typename T>
__device__ T* row_of(T* matrix, size_t token) {
    return matrix + token * kHeadSize;
}
