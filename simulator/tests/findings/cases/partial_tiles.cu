// CUB and Thrust leave the slots past the end of a tile unset, compute with them, and must not be blamed for it.
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <cub/cub.cuh>

#include "cases.cuh"

constexpr int kCounts[] = {1, 37, 5003};

struct Record {
    char tag;
    double weight;
};
struct ByWeight {
    __device__ bool operator()(const Record& a, const Record& b) const { return a.weight < b.weight; }
};
struct IsOdd {
    __device__ bool operator()(int value) const { return value % 2 != 0; }
};

__global__ void scatter(int n, int* keys, Record* records) {
    const int i = global_id();
    if (i >= n) return;
    keys[i] = i * 7919 % n / 3;
    records[i].tag = 1;
    records[i].weight = i * 7919 % n;
}

template <typename Work>
void at_each_size(Work work) {
    for (const int n : kCounts) {
        const Fetched<int> keys(n), first(2 * n), second(2 * n);
        const Fetched<Record> records(n);
        scatter<<<n / 256 + 1, 256>>>(n, keys, records);
        work(n, keys.device, records.device, first.device, second.device);
    }
}

CASE(sorts) {
    at_each_size([](int n, int* keys, Record* records, int*, int*) {
        thrust::sort_by_key(thrust::device, keys, keys + n, records);
        thrust::stable_sort(thrust::device, records, records + n, ByWeight{});
        require(fetch(records + n - 1).weight == n - 1);
        require(thrust::max_element(thrust::device, keys, keys + n) == keys + (n - 1) / 3 * 3);
    });
}

CASE(runs_of_keys) {
    at_each_size([](int n, int* keys, Record*, int* first, int* second) {
        thrust::sort(thrust::device, keys, keys + n);
        require(thrust::reduce_by_key(thrust::device, keys, keys + n, keys, first, second).first ==
                first + (n + 2) / 3);
        thrust::inclusive_scan_by_key(thrust::device, keys, keys + n, keys, first);
        thrust::exclusive_scan(thrust::device, keys, keys + n, second);
        require(thrust::unique(thrust::device, keys, keys + n) == keys + (n + 2) / 3);
        thrust::partition(thrust::device, keys, keys + n, IsOdd{});
    });
}

CASE(merges) {
    at_each_size([](int n, int* keys, Record*, int* first, int* second) {
        thrust::sort(thrust::device, keys, keys + n);
        thrust::merge(thrust::device, keys, keys + n, keys, keys + n / 2, first);
        require(thrust::set_intersection(thrust::device, keys, keys + n, keys, keys + n / 2, second) == second + n / 2);
        thrust::lower_bound(thrust::device, keys, keys + n, keys, keys + n, second);
    });
}

struct SumBelow {
    __device__ float operator()(int n) const {
        float sum;
        for (int i = 0; i <= n; ++i) sum += sqrtf(i);  // error[uninitialized-read]
        return sum;
    }
};
CASE(functor_with_no_initialiser) {
    const int* in = counting(9);
    thrust::transform(thrust::device, in, in + 9, Fetched<float>(9).device, SumBelow{});
}

constexpr int kThreads = 64, kItems = 4;

__global__ void block_primitives(const int* in, int n, int* sums, int* sorted) {
    using Load = cub::BlockLoad<int, kThreads, kItems, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Store = cub::BlockStore<int, kThreads, kItems, cub::BLOCK_STORE_TRANSPOSE>;
    using Scan = cub::BlockScan<int, kThreads>;
    using Reduce = cub::BlockReduce<int, kThreads>;
    using Sort = cub::BlockMergeSort<int, kThreads, kItems>;
    __shared__ Load::TempStorage load;
    __shared__ Store::TempStorage store;
    __shared__ Scan::TempStorage scan;
    __shared__ Reduce::TempStorage reduce;
    __shared__ Sort::TempStorage sort;
    int items[kItems], scanned[kItems];
    Load(load).Load(in, items, n);  // error[uninitialized-read]
    Scan(scan).InclusiveSum(items, scanned);
    Store(store).Store(sums, scanned, n);
    const int total = Reduce(reduce).Sum(items[0], (n + kItems - 1) / kItems);
    if (threadIdx.x == 0) sums[n] = total;
    Sort(sort).Sort(items, cuda::std::less<int>{}, n, INT_MAX);
    __syncthreads();
    Store(store).Store(sorted, items, n);
}
CASE(block_of_unwritten_input) { block_primitives<<<1, kThreads>>>(fresh(37), 37, Fetched<int>(38), fresh(37)); }
CASE(block_with_a_partial_tile) {
    block_primitives<<<1, kThreads>>>(counting(37), 37, Fetched<int>(38), Fetched<int>(37));
}

__global__ void block_sum(const int* in, int n, int* out) {
    using Reduce = cub::BlockReduce<int, kThreads>;
    __shared__ Reduce::TempStorage reduce;
    int value;
    if (threadIdx.x < n) value = in[threadIdx.x];
    const int total = Reduce(reduce).Sum(value);  // error[uninitialized-read]
    if (threadIdx.x == 0) *out = total;
}
CASE(unset_value_given_to_a_block_sum) { block_sum<<<1, kThreads>>>(counting(37), 37, Fetched<int>(1)); }
