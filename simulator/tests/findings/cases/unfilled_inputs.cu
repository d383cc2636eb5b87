// Kernels that are only timed, or warm the device up, on memory that nothing has written; and runs that look so.
#include <cstring>

#include "cases.cuh"

__global__ void clip(int* data) {
    if (data[threadIdx.x] < 0) data[threadIdx.x] = 0;  // warning[uninitialized-read]
}
// says: not seen to use the results
CASE(only_timed) {
    int* data = fresh(64);
    for (int round = 0; round < 3; ++round) clip<<<1, 64>>>(data);
}

__global__ void clip_managed(int* data) {
    if (data[threadIdx.x] < 0) data[threadIdx.x] = 0;  // warning[uninitialized-read]
}
CASE(only_timed_in_managed_memory) { clip_managed<<<1, 64>>>(fresh_managed(64)); }

__global__ void histogram(const int* in, int* bins) {
    atomicAdd(&bins[in[threadIdx.x] & 7], 1);  // warning[uninitialized-read]
}
CASE(warm_up_then_a_real_run) {
    int *in = fresh(8), *bins = fresh(8);
    histogram<<<1, 8>>>(in, bins);
    cudaMemset(in, 0, 8 * sizeof(int));
    cudaMemset(bins, 0, 8 * sizeof(int));
    histogram<<<1, 8>>>(in, bins);
    require(fetch(bins) == 8);
}

__global__ void look_up(const int* keys, const int* table, int* out) {
    out[threadIdx.x] = table[keys[threadIdx.x] & 7];  // warning[uninitialized-read]
}
CASE(real_run_that_overwrites_the_warm_up) {
    const int* table = counting(8);
    const Fetched<int> out(8);
    look_up<<<1, 8>>>(fresh(8), table, out);
    look_up<<<1, 8>>>(counting(8), table, out);
}

__device__ int any_positive;
__global__ void find_positive(const int* in) {
    if (in[threadIdx.x] > 0) any_positive = 1;  // error[uninitialized-read]
}
__global__ void report_flag(int* out) { *out = any_positive + 1; }
// The garbage is negative, so the flag is never written.
// says: branches on the result
// says: brings the result to the host
CASE(store_that_was_skipped) {
    find_positive<<<1, 8>>>(fresh(8));
    report_flag<<<1, 1>>>(Fetched<int>(1));
}

__global__ void clip_for_the_host(int* data) {
    if (data[threadIdx.x] < 0) data[threadIdx.x] = 0;  // error[uninitialized-read]
}
CASE(read_in_managed_memory) {
    int* data = fresh_managed(64);
    clip_for_the_host<<<1, 64>>>(data);
    cudaDeviceSynchronize();
    std::printf("%d\n", data[5]);
}

__global__ void clip_partly_filled(int* data) {
    if (data[threadIdx.x] < 0) data[threadIdx.x] = 0;  // error[uninitialized-read]
}
CASE(partly_filled) {
    int* data = fresh(64);
    cudaMemset(data, 0, 64);
    clip_partly_filled<<<1, 64>>>(data);
}

__global__ void clip_partly_set(int* data) {
    if (data[threadIdx.x] < 0) data[threadIdx.x] = 0;  // error[uninitialized-read]
}
CASE(partly_filled_by_the_host) {
    int* data = fresh_managed(64);
    for (int i = 0; i < 16; ++i) data[i] = i;
    clip_partly_set<<<1, 64>>>(data);
}

__global__ void announce(const int* in) {
    if (in[threadIdx.x] < 0) printf("negative\n");  // error[uninitialized-read]
}
CASE(steers_a_print) { announce<<<1, 1>>>(fresh(1)); }

__global__ void search(const int* in) {
    if (in[threadIdx.x] == 42) printf("found\n");  // error[uninitialized-read]
}
CASE(print_that_was_skipped) { search<<<1, 8>>>(fresh(8)); }

struct Image {
    const int* in;
    int* out;
};
const Image* on_device(Image image) {
    Image* copy = fresh<Image>(1);
    cudaMemcpy(copy, &image, sizeof image, cudaMemcpyHostToDevice);
    return copy;
}

__global__ void threshold(const Image* image) {
    if (image->in[threadIdx.x] > 128) image->out[threadIdx.x] = 255;  // error[uninitialized-read]
}
CASE(store_skipped_through_a_pointer_in_memory) {
    int* out = zeros(8);
    threshold<<<1, 8>>>(on_device({fresh(8), out}));
    fetch(out);
}

__global__ void threshold_to_warm_up(const Image* image) {
    if (image->in[threadIdx.x] > 128) image->out[threadIdx.x] = 255;  // warning[uninitialized-read]
}
CASE(array_that_no_pointer_leads_to) {
    const int* other = counting(8);
    threshold_to_warm_up<<<1, 8>>>(on_device({fresh(8), zeros(8)}));
    require(fetch(other + 3) == 3);
}

__device__ int* marks;
__global__ void mark_large(const int* in) {
    if (in[threadIdx.x] > 10) marks[threadIdx.x] = 1;  // error[uninitialized-read]
}
CASE(store_skipped_through_a_variable) {
    int* out = zeros(8);
    cudaMemcpyToSymbol(marks, &out, sizeof out);
    mark_large<<<1, 8>>>(fresh(8));
    fetch(out);
}

__global__ void mark_in_batch(const int* in, const Image* batch) {
    if (in[threadIdx.x] >= 0) batch[blockIdx.x].out[threadIdx.x] = 1;  // warning[uninitialized-read]
}
CASE(table_of_pointers_that_a_warm_up_never_read) {
    int* out = fresh(8);
    const Image* batch = on_device({nullptr, out});
    mark_in_batch<<<1, 8>>>(fresh(8), batch);
    mark_in_batch<<<1, 8>>>(counting(8), batch);
    require(fetch(out) == 1);
}

__global__ void count_positive(const int* in, int* count) {
    if (in[threadIdx.x] > 0) atomicAdd(count, 1);  // error[uninitialized-read]
}
CASE(host_writes_beside_the_result) {
    int* counts = fresh_managed(2);
    counts[0] = 0;
    count_positive<<<1, 8>>>(fresh(8), counts);
    cudaDeviceSynchronize();
    static_cast<volatile int*>(counts)[1] = 8;
    std::printf("%d\n", *static_cast<volatile int*>(counts));
}

__global__ void count_in_bins(const int* in, int* bins) {
    atomicAdd(&bins[in[threadIdx.x] & 3], 1);  // warning[uninitialized-read]
}
CASE(host_clears_the_result_of_a_warm_up) {
    for (const int size : {4, 24, 100, 1000, 50000}) {
        int* bins = fresh_managed(size);
        std::memset(bins, 0, size * sizeof(int));
        count_in_bins<<<1, 8>>>(fresh(8), bins);
        cudaDeviceSynchronize();
        std::memset(bins, 0, size * sizeof(int));
        count_in_bins<<<1, 8>>>(counting(8), bins);
        cudaDeviceSynchronize();
        require(bins[0] == 2 && bins[size - 1] == (size == 4 ? 2 : 0));
    }
}

__global__ void scatter(const int* in, int* out) {
    out[in[threadIdx.x] & 15] = 1;  // error[uninitialized-read]
}
CASE(steers_out_of_bounds) { scatter<<<1, 1>>>(fresh(1), fresh(8)); }

__global__ void by_unset_tile(int* out) {
    __shared__ int tile[8];
    if (threadIdx.x < 4) tile[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    if (tile[7 - threadIdx.x] > 0) out[threadIdx.x] = 1;  // error[uninitialized-read]
}
CASE(steered_by_shared_memory) { by_unset_tile<<<1, 8>>>(counting(8)); }

template <typename Use>
void copy_to_pinned_memory(const float* from, Use use) {
    float* pinned = nullptr;
    cudaMallocHost(&pinned, 8 * sizeof(float));
    cudaMemcpyAsync(pinned, from, 8 * sizeof(float), cudaMemcpyDeviceToHost);
    cudaDeviceSynchronize();
    use(pinned);
    cudaFreeHost(pinned);
}

__global__ void twice(float* data) {
    data[threadIdx.x] *= 2;  // warning[uninitialized-read]
}
CASE(copied_and_never_read) {
    float* data = fresh<float>(8);
    twice<<<1, 8>>>(data);
    copy_to_pinned_memory(data, [&](float* pinned) {
        for (int i = 0; i < 8; ++i) pinned[i] = 1;
        cudaMemcpy(data, pinned, 8 * sizeof(float), cudaMemcpyHostToDevice);
    });
    require(fetch(data + 7) == 1);
}

__global__ void thrice(float* data) {
    data[threadIdx.x] *= 3;  // error[uninitialized-read]
}
// says: the host reads the result
CASE(copied_and_read) {
    float* data = fresh<float>(8);
    thrice<<<1, 8>>>(data);
    copy_to_pinned_memory(data, [](const float* pinned) { std::printf("%g\n", pinned[3]); });
}
