#include <cstdio>
#include <vector>

#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"

// region: kernel
__global__ void count_lanes(unsigned* lanes_in_use) {
    const int warp = threadIdx.x / warpSize;
    const int lane = threadIdx.x % warpSize;
    const unsigned present = __ballot_sync(0xffffffff, true);  // One bit a lane.
    if (lane == 0) lanes_in_use[warp] = present;
}
// endregion: kernel

int main() {
    for (const int threads : {1, 32, 33, 100}) {
        const int warps = hello::ceil_div(threads, 32);
        hello::DeviceBuffer<unsigned> d_lanes(warps);
        count_lanes<<<1, threads>>>(d_lanes.data());
        CUDA_CHECK_LAUNCH();

        const std::vector<unsigned> h_lanes = d_lanes.to_host();
        printf("a block of %d\n", threads);
        for (int warp = 0; warp < warps; ++warp) {
            printf("  warp %d  ", warp);
            for (int lane = 0; lane < 32; ++lane) {
                putchar((h_lanes[warp] >> lane) & 1 ? '#' : '.');
            }
            putchar('\n');
        }
    }
}
