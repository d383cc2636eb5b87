// Thrust and CUB get no false alarm, and a reader's misuse of them is still found.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>

#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "cases.cuh"

constexpr int kCount = 30011;

struct Range {
    double low;
    int count;
    char tag;
};
struct Widen {
    __host__ __device__ Range operator()(const Range& a, const Range& b) const {
        return {a.low < b.low ? a.low : b.low, a.count + b.count, b.tag};
    }
};
struct ByLastDigit {
    __host__ __device__ bool operator()(const int& a, const int& b) const { return a % 10 < b % 10; }
};
struct IsOdd {
    __host__ __device__ bool operator()(int value) const { return value % 2 != 0; }
};

CASE(scans_with_look_back) {
    thrust::device_vector<int> ones(kCount, 1);
    thrust::inclusive_scan(ones.begin(), ones.end(), ones.begin());
    require(ones.back() == kCount);
    thrust::device_vector<Range> ranges(kCount, Range{1, 1, 0});
    thrust::inclusive_scan(ranges.begin(), ranges.end(), ranges.begin(), Widen());
    require(static_cast<Range>(ranges.back()).count == kCount);
}

CASE(sorts) {
    thrust::device_vector<int> keys(kCount);
    thrust::sequence(keys.rbegin(), keys.rend());
    thrust::sort(keys.begin(), keys.end());
    require(keys[777] == 777);
    thrust::stable_sort(keys.begin(), keys.end(), ByLastDigit());
    require(keys[777] == 7770);
}

CASE(select_and_reduce) {
    const thrust::device_ptr<int> in(counting(kCount)), out(fresh(kCount));
    const auto end = thrust::copy_if(in, in + kCount, out, IsOdd());
    require(thrust::reduce(out, end) == (kCount / 2) * (kCount / 2));
}

CASE(uninitialized_input) {
    const thrust::device_ptr<int> in(fresh(kCount));
    (void)thrust::reduce(in, in + kCount);  // error[uninitialized-read]
}

// says: past the end
CASE(range_too_long) {
    const thrust::device_ptr<int> in(counting(100));
    (void)thrust::reduce(in, in + 101);  // error[out-of-bounds]
}

CASE(racy_functor) {
    int* count = zeros(1);
    const thrust::device_ptr<int> in(counting(100));
    thrust::for_each(in, in + 100, [count] __device__(int value) { *count += value; });  // error[race]
}

__global__ void collectives(int* data) {
    using Sort = cub::BlockRadixSort<int, 96, 2>;
    using Scan = cub::BlockScan<int, 96>;
    using Reduce = cub::BlockReduce<int, 96, cub::BLOCK_REDUCE_RAKING>;
    using OddWarpScan = cub::WarpScan<int, 7>;
    __shared__ union {
        Sort::TempStorage sort;
        Scan::TempStorage scan;
        Reduce::TempStorage reduce;
        OddWarpScan::TempStorage warp;
    } storage;
    int items[2] = {-data[threadIdx.x], data[threadIdx.x]};
    Sort(storage.sort).Sort(items);
    __syncthreads();
    Scan(storage.scan).ExclusiveSum(items, items);
    __syncthreads();
    if (threadIdx.x < 7) OddWarpScan(storage.warp).InclusiveSum(items[0], items[0]);
    __syncthreads();
    data[threadIdx.x] = Reduce(storage.reduce).Sum(items[0] + items[1], 70);
}
CASE(block_and_warp_collectives) { collectives<<<1, 96>>>(counting(96)); }

__global__ void reuse_storage(int* data) {
    using Reduce = cub::BlockReduce<int, 128>;
    __shared__ Reduce::TempStorage storage;
    for (int round = 0; round < 2; ++round) {
        const int sum = Reduce(storage).Sum(data[threadIdx.x] + round);  // error[race]
        if (threadIdx.x == 0) data[128] += sum;
    }
}
// says: temporary storage
CASE(storage_reused_without_barrier) { reuse_storage<<<1, 128>>>(counting(129)); }
