// The host's side of each rung: what it refuses, its tensor maps and its launch.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "ceil_div.cuh"
#include "check.cuh"
#include "kernels.cuh"

struct Product {
    const half *a, *b;
    float* c;
    int m, n, k;
};

struct Schedule {
    int blocks;     // of a persistent grid; at least 2
    int band_rows;  // of C; a multiple of 2 * kTileM
};

// A block for each SM, and a band that makes the tiles in progress roughly a square.
inline Schedule full_schedule() {
    int device = 0, sms = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device));
    return {sms, 2048};
}

inline void require_tma_alignment(const Product& p) {
    if (p.k % 8 != 0) {
        throw std::invalid_argument("TMA needs k to be a multiple of 8; pad the rows");
    }
    if ((uintptr_t(p.a) | uintptr_t(p.b) | uintptr_t(p.c)) % 16 != 0) {
        throw std::invalid_argument("TMA needs matrices aligned to 16 bytes");
    }
}

struct Rung {
    using Kernel = void (*)(Job);

    const char* name;
    Kernel direct;  // stores from registers
    Kernel by_tma;  // if not null, preferred wherever the rows of C allow it
    int threads;
    int cluster;
    bool persistent;

    void operator()(const Product& p, const Schedule& schedule) const {
        require_tma_alignment(p);
        if (p.m == 0 || p.n == 0) return;
        if (p.k == 0) {  // a tensor map cannot be empty
            CUDA_CHECK(cudaMemsetAsync(p.c, 0, sizeof(float) * p.m * p.n));
            return;
        }
        const bool use_tma = by_tma != nullptr && p.n % 4 == 0;
        const int height = kTileM * cluster;
        const Job job{make_map(p.a, p.m, p.k, kTileM),
                      make_map(p.b, p.n, p.k, kTileN / cluster),
                      use_tma ? make_map(p.c, p.m, p.n, kTrayRows) : TensorMap{},
                      p.c,
                      p.m,
                      p.n,
                      p.k,
                      hello::ceil_div(p.m, height),
                      hello::ceil_div(p.n, kTileN),
                      persistent ? schedule.band_rows / height : 1};
        int clusters = job.rows * job.columns;
        if (persistent) clusters = min(clusters, schedule.blocks / cluster);
        const Kernel kernel = use_tma ? by_tma : direct;
        CUDA_CHECK(cudaFuncSetAttribute(
            kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared)));
        kernel<<<clusters * cluster, threads, sizeof(Shared)>>>(job);
        CUDA_CHECK_LAUNCH();
    }
};

const Rung kRungs[] = {
    {"one stage", matmul_one_stage, nullptr, 32 * kConsumerWarps, 1, false},
    {"producer and ring", matmul_ring<DirectWriter>, nullptr, kThreads, 1, false},
    {"persistent", matmul_ring<DirectWriter>, nullptr, kThreads, 1, true},
    {"stores by TMA", matmul_ring<DirectWriter>, matmul_ring<TrayWriter>, kThreads, 1,
     true},
    {"late stores", matmul_ring<DirectWriter>, matmul_ring<LateWriter>, kThreads, 1,
     true},
#ifndef STAND_INS
    {"pairs of blocks", matmul_pairs<DirectWriter>, matmul_pairs<LateWriter>, kThreads,
     2, true},
#endif
};
