// The products that use mma.sync. Each is launched with a block of kThreads threads for
// each tile of kHeight x kWidth, and needs k to be a multiple of 8.
#pragma once

#include "ceil_div.cuh"
#include "fragments.cuh"
#include "matrix.cuh"
#include "tensor_core.cuh"
#include "tiles.cuh"

// The bound of one block an SM stops the assembler from saving registers, which it does
// by making fill() wait for some loads before it starts the others.
template <bool kByHand, bool kSwizzled>
__global__ void __launch_bounds__(kThreads, 1)
    gemm_tiled(Halves a, Halves b, Floats c) {
    __shared__ Stage<kSwizzled> stage;
    const Corner corner = corner_of(c, kHeight, kWidth);
    Sums sums = {};

    // region: tiled
    for (int start = 0; start < a.columns; start += kDepth) {
        fill(stage.a, a, corner.top, start);
        fill(stage.b, b, corner.left, start);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < kDepth; k += 16) {
            multiply(kByHand ? load_by_hand(stage, k) : load_fragments(stage, k), sums);
        }
        __syncthreads();
    }
    // endregion: tiled
    write_sums(c, corner, sums);
}

// region: pipelined
template <int kStages>
__global__ void __launch_bounds__(kThreads)
    gemm_pipelined(Halves a, Halves b, Floats c) {
    extern __shared__ Stage<true> stages[];
    const Corner corner = corner_of(c, kHeight, kWidth);
    const int steps = hello::ceil_div(a.columns, kDepth);
    Sums sums = {};

    for (int step = 0; step < kStages - 1; ++step) {
        order(stages[step], a, b, corner, step);
    }
    for (int step = 0; step < steps; ++step) {
        hello::wait_for_copies<kStages - 2>();
        __syncthreads();
        const int ahead = step + kStages - 1;
        order(stages[ahead % kStages], a, b, corner, ahead);
#pragma unroll
        for (int k = 0; k < kDepth; k += 16) {
            multiply(load_fragments(stages[step % kStages], k), sums);
        }
    }
    hello::wait_for_copies<0>();
    write_sums(c, corner, sums);
}
// endregion: pipelined

template <int kStages>
__global__ void __launch_bounds__(kThreads) gemm_early(Halves a, Halves b, Floats c) {
    extern __shared__ Stage<true> stages[];
    const Corner corner = corner_of(c, kHeight, kWidth);
    const int steps = hello::ceil_div(a.columns, kDepth);
    Sums sums = {};

    // region: early
    for (int step = 0; step < kStages; ++step) order(stages[step], a, b, corner, step);
    hello::wait_for_copies<kStages - 1>();
    __syncthreads();
    Fragments now = load_fragments(stages[0], 0);

    for (int step = 0; step < steps; ++step) {
        Stage<true>& stage = stages[step % kStages];
#pragma unroll
        for (int k = 16; k < kDepth; k += 16) {
            const Fragments next = load_fragments(stage, k);
            multiply(now, sums);
            now = next;
        }
        hello::wait_for_copies<kStages - 2>();
        __syncthreads();
        const Fragments next = load_fragments(stages[(step + 1) % kStages], 0);
        multiply(now, sums);
        now = next;
        order(stage, a, b, corner, step + kStages);
    }
    // endregion: early
    hello::wait_for_copies<0>();
    write_sums(c, corner, sums);
}

__global__ void __launch_bounds__(kThreads) gemm_spread(Halves a, Halves b, Floats c) {
    static_assert(kDepth == 64, "each slice but the last carries one part of an order");
    extern __shared__ Stage<true> stages[];  // three
    const Corner corner = corner_of(c, kHeight, kWidth);
    const int steps = hello::ceil_div(a.columns, kDepth);
    Sums sums = {};

    for (int step = 0; step < 2; ++step) order(stages[step], a, b, corner, step);
    hello::wait_for_copies<1>();
    __syncthreads();
    Fragments now = load_fragments(stages[0], 0);

    // region: spread
    for (int step = 0; step < steps; ++step) {
#pragma unroll
        for (int part = 0; part < 3; ++part) {
            const Fragments next = load_fragments(stages[step % 3], 16 * (part + 1));
            order_part(stages[(step + 2) % 3], a, b, corner, step + 2, part);
            multiply(now, sums);
            now = next;
        }
        hello::wait_for_copies<1>();
        __syncthreads();
        const Fragments next = load_fragments(stages[(step + 1) % 3], 0);
        multiply(now, sums);
        now = next;
    }
    // endregion: spread
    hello::wait_for_copies<0>();
    write_sums(c, corner, sums);
}
