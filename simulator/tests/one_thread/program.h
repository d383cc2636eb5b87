// The launches of program.cu. Each array has kCount elements.
#pragma once

#include <cuda_runtime_api.h>

inline constexpr int kCount = 4096;

void add(int* data, int amount, cudaStream_t stream = nullptr);
void scale_by_constant(int* data, int factor);
/// Writes one element too many.
void overrun(int* data);
/// Reverses each block's part through shared memory, with no barrier.
void mirror_without_barrier(int* data);
