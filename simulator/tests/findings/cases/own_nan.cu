// A NaN that the reader asks for outside the kernel is the same constant as a sum with no initialiser.
#include "own_nan.cuh"

#include "cases.cuh"

__global__ void fill_missing(const float* /*unused*/, float* out) { out[threadIdx.x] = kMissing; }
CASE(constant_from_a_header) { fill_missing<<<1, 8>>>(counting<float>(8), Fetched<float>(8)); }
