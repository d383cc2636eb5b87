// A kernel of our own, assembled from CUB's block-wide parts.
#pragma once

#include <cub/block/block_load.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

// region: lowest
constexpr int kThreads = 128, kItems = 8, kTile = kThreads * kItems;

// A block for each account. An account opens at 0, and has a row of daily changes.
template <cub::BlockLoadAlgorithm kHow>
__global__ void lowest_balance(const int* changes, int days, int* lowest) {
    using Load = cub::BlockLoad<int, kThreads, kItems, kHow>;
    using Scan = cub::BlockScan<int, kThreads>;
    using Reduce = cub::BlockReduce<int, kThreads>;
    __shared__ union {
        typename Load::TempStorage load;
        Scan::TempStorage scan;
        Reduce::TempStorage reduce;
    } room;

    const int* row = changes + size_t{blockIdx.x} * days;
    int carried = 0, low = 0;
    for (int first = 0; first < days; first += kTile) {
        int items[kItems], total;
        Load(room.load).Load(row + first, items, min(kTile, days - first), 0);
        __syncthreads();
        Scan(room.scan).InclusiveSum(items, items, total);
        __syncthreads();
        for (const int sum : items) low = min(low, carried + sum);
        carried += total;
    }
    low = Reduce(room.reduce).Reduce(low, [](int a, int b) { return min(a, b); });
    if (threadIdx.x == 0) lowest[blockIdx.x] = low;
}
// endregion: lowest
