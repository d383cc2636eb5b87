// Thrust and CUB, on sizes that are no multiple of any tile. One file, since their headers take long to compile.
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <cstdio>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

#include "support.cuh"

using Ints = thrust::device_vector<int>;

template <typename T>
void show(const char* name, const thrust::device_vector<T>& values, size_t count) {
    const thrust::host_vector<T> copy(values.begin(), values.begin() + count);
    unsigned digest = 0;
    for (const T value : copy) digest = digest * 1000003U + static_cast<unsigned>(static_cast<long long>(value));
    std::printf("  %s: %zu values, %08x\n", name, count, digest);
}

template <typename T>
T* raw(thrust::device_vector<T>& values) {
    return thrust::raw_pointer_cast(values.data());
}

/// Calls a CUB algorithm twice, as it wants: for the size of its storage, then for the work.
template <typename Call>
void with_storage(Call call) {
    size_t bytes = 0;
    void* storage = nullptr;
    CUDA_CHECK(call(storage, bytes));
    CUDA_CHECK(cudaMalloc(&storage, bytes));
    CUDA_CHECK(call(storage, bytes));
    CUDA_CHECK(cudaFree(storage));
}

struct IsOdd {
    __host__ __device__ bool operator()(int value) const { return value % 2 != 0; }
};
struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};
struct Halved {
    __host__ __device__ double operator()(int value) const { return value * 0.5; }
};

__global__ void block_algorithms(int* values) {
    using Sort = cub::BlockRadixSort<int, 64, 2>;
    using Scan = cub::BlockScan<int, 64>;
    __shared__ union {
        Sort::TempStorage sort;
        Scan::TempStorage scan;
    } storage;
    int items[2] = {values[threadIdx.x], values[64 + threadIdx.x]};
    Sort(storage.sort).Sort(items);
    __syncthreads();
    Scan(storage.scan).InclusiveSum(items, items);
    values[2 * threadIdx.x] = items[0];
    values[2 * threadIdx.x + 1] = items[1];
}

void thrust_algorithms(const Ints& input) {
    const size_t n = input.size();
    Ints work = input;
    thrust::sort(work.begin(), work.end());
    show("sort", work, n);
    show("unique", work, thrust::unique(work.begin(), work.end()) - work.begin());
    work = input;
    thrust::stable_sort(work.begin(), work.end(), ByLastDigit());
    show("merge sort", work, n);
    show("copy_if", work, thrust::copy_if(input.begin(), input.end(), work.begin(), IsOdd()) - work.begin());
    thrust::device_vector<double> halves(n);
    thrust::transform(input.begin(), input.end(), halves.begin(), Halved());
    thrust::inclusive_scan(halves.begin(), halves.end(), halves.begin());
    show("scan of doubles", halves, n);
    std::printf("  reduce: %d\n", thrust::reduce(input.begin(), input.end()));
}

void cub_algorithms(Ints input) {
    const int n = static_cast<int>(input.size());
    Ints out(n), carried(n), one(1), bins(100);
    int* in = raw(input);
    with_storage([&](void* s, size_t& bytes) { return cub::DeviceReduce::Max(s, bytes, in, raw(one), n); });
    show("DeviceReduce", one, 1);
    with_storage([&](void* s, size_t& bytes) { return cub::DeviceScan::ExclusiveSum(s, bytes, in, raw(out), n); });
    show("DeviceScan", out, n);
    Ints sums = out;
    with_storage([&](void* s, size_t& bytes) {
        return cub::DeviceRadixSort::SortPairs(s, bytes, in, raw(out), raw(sums), raw(carried), n);
    });
    show("DeviceRadixSort", carried, n);
    with_storage(
        [&](void* s, size_t& bytes) { return cub::DeviceSelect::If(s, bytes, in, raw(out), raw(one), n, IsOdd()); });
    show("DeviceSelect", out, one[0]);
    with_storage([&](void* s, size_t& bytes) {
        return cub::DeviceHistogram::HistogramEven(s, bytes, in, raw(bins), 101, -5000, 5000, n);
    });
    show("DeviceHistogram", bins, 100);
    if (n < 128) return;
    block_algorithms<<<1, 64>>>(in);
    show("BlockRadixSort and BlockScan", input, 128);
}

int main() {
    for (const int n : {1, 1000, 100003}) {
        thrust::host_vector<int> values(n);
        unsigned state = n;
        for (int& value : values)
            value = static_cast<int>((state = state * 1664525U + 1013904223U) >> 8) % 10000 - 5000;
        std::printf("%d elements\n", n);
        thrust_algorithms(values);
        cub_algorithms(values);
    }
}
