// Two common mistakes with load_matrix_sync: padding a tile by one element, and a matrix that is no multiple of 16.
#include <mma.h>

#include <string>

#include "support.cuh"

using namespace nvcuda::wmma;

__global__ void copy_tile(const float* in, unsigned stride, float* out) {
    fragment<accumulator, 16, 16, 16, float> tile;
    load_matrix_sync(tile, in, stride, mem_row_major);
    store_matrix_sync(out, tile, 16, mem_row_major);
}

int main(int argc, char** argv) {
    const bool padded = argc > 1 && std::string(argv[1]) == "padded";
    DeviceArray<float> in(std::vector<float>(padded ? 16 * 17 : 15 * 16));
    DeviceArray<float> out(16 * 16);
    copy_tile<<<1, 32>>>(in.data(), padded ? 17 : 16, out.data());
    CUDA_CHECK(cudaDeviceSynchronize());
}
