// Reads of memory that holds no value, and harmless reads that look like them.
#include <cstring>

#include "cases.cuh"

__global__ void twice(const int* in, int* out) {
    out[global_id()] = 2 * in[global_id()];  // error[uninitialized-read]
}
// says: bytes 256..259
// says: other parts of this memory were written
// says: copy only what was computed
CASE(set_in_elements) {
    int* in = fresh(256);
    cudaMemset(in, 0, 256);
    twice<<<4, 64>>>(in, Fetched<int>(256));
}

__global__ void copy_all(const int* in, int* out) {
    out[global_id()] = in[global_id()];  // error[uninitialized-read]
}
// says: thread (62,0,0)
CASE(state_follows_copies) {
    int *first = fresh(63), *second = zeros(64);
    cudaMemset(first, 0, 62 * sizeof(int));
    cudaMemcpy(second + 1, first + 1, 62 * sizeof(int), cudaMemcpyDeviceToDevice);
    copy_all<<<1, 64>>>(second, Fetched<int>(64));
}

__global__ void sum_into(float* out) {
    out[threadIdx.x] += 1;  // error[uninitialized-read]
}
// says: not zero
CASE(accumulator) { sum_into<<<1, 8>>>(Fetched<float>(8)); }

__global__ void add_managed(const int* in, int* total) {
    atomicAdd(total, in[global_id()]);  // error[uninitialized-read]
}
// says: reads managed memory that nothing has written
// says: the host reads the result
CASE(managed_accumulator) {
    int* total = fresh_managed(1);
    add_managed<<<2, 64>>>(counting(128), total);
    cudaDeviceSynchronize();
    std::printf("%d\n", *total);
}

__global__ void increment(int* data) {
    data[threadIdx.x] += 1;  // error[uninitialized-read]
}
// says: thread (16,0,0)
CASE(managed_set_in_elements) {
    int* data = fresh_managed(64);
    std::memset(data, 0, 64);
    increment<<<1, 64>>>(data);
    cudaDeviceSynchronize();
    std::printf("%d %d\n", data[0], data[16]);
}

__global__ void neighbours(const int* in, int* out) {
    out[threadIdx.x] = in[threadIdx.x] + in[threadIdx.x + 1];  // error[uninitialized-read]
}
CASE(managed_with_a_hole) {
    int* data = fresh_managed(65);
    for (int i = 0; i < 65; ++i) {
        if (i / 4 != 5) data[i] = i;
    }
    neighbours<<<1, 64>>>(data, Fetched<int>(64));
}

CASE(managed_results_that_the_host_never_reads) {
    int* data = fresh_managed(64);
    std::memset(data, 0, 64);
    increment<<<1, 64>>>(data);
    cudaDeviceSynchronize();
    require(data[15] == 1);
    std::memset(data, 0, 256);
    increment<<<1, 64>>>(data);
    cudaDeviceSynchronize();
    require(data[63] == 1);
}

CASE(managed_filled_between_launches) {
    int *data = fresh_managed(64), *copy = fresh(64);
    std::memset(data, 0xcd, 128);
    data[32] = 0;
    increment<<<1, 33>>>(data);
    cudaDeviceSynchronize();
    for (int i = 33; i < 64; ++i) data[i] = i;
    cudaMemcpy(copy, data, 64 * sizeof(int), cudaMemcpyDefault);
    increment<<<1, 64>>>(copy);
    increment<<<1, 64>>>(data);
    require(fetch(copy + 63) == 64 && fetch(data + 32) == 2);
}

__global__ void brighten(unsigned char* pixels) { pixels[threadIdx.x] += 1; }
CASE(managed_pixels_equal_to_the_filling) {
    auto* pixels = reinterpret_cast<unsigned char*>(fresh_managed(16));
    std::memset(pixels, 0xcd, 64);
    brighten<<<1, 64>>>(pixels);
    require(fetch(pixels + 63) == 0xce);
}

__global__ void count_up(int* count) {
    atomicAdd(count, 1);  // error[uninitialized-read]
}
CASE(one_byte_of_a_counter) {
    int* count = fresh(1);
    cudaMemset(count, 0, 1);
    count_up<<<16, 64>>>(Fetched<int>(1, count));
}

__global__ void ragged_sum(int* out, int n) {
    __shared__ int part[64];
    if (global_id() < n) part[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x < 32) out[global_id()] = part[threadIdx.x] + part[threadIdx.x + 32];  // error[uninitialized-read]
}
// says: block (9,0,0)
// says: check the index
CASE(shared_tail_of_last_block) { ragged_sum<<<10, 64>>>(Fetched<int>(640), 630); }

__global__ void commonest(const int* in, int n, int* out) {
    int counts[16];
    for (int i = 0; i < n; ++i) ++counts[in[i]];  // error[uninitialized-read]
    int best = 0;
    for (int value = 1; value < 16; ++value) best = counts[value] > counts[best] ? value : best;
    *out = best;
}
CASE(one_finding_for_one_array) { commonest<<<1, 1>>>(counting(9), 9, Fetched<int>(1)); }

__global__ void append(int* list, int* count) {
    const int place = atomicAdd(count, 1);  // error[uninitialized-read]
    list[place] = 1;
}
CASE(overrun_that_follows_from_it) { append<<<1, 8>>>(fresh(8), fresh(1)); }

__global__ void pack_flags(const int* in, unsigned* words) {
    const int i = threadIdx.x;
    unsigned *word = &words[i / 32], bit = 1U << i % 32;
    in[i] % 3 == 0 ? atomicOr(word, bit) : atomicAnd(word, ~bit);  // error[uninitialized-read]
}
void pack_into_fresh_words(int flags) { pack_flags<<<1, flags>>>(counting(64), Fetched<unsigned>(2)); }
CASE(atomics_that_leave_a_bit_unset) { pack_into_fresh_words(63); }
CASE(atomics_that_set_every_bit) { pack_into_fresh_words(64); }

__global__ void count_in_bytes(unsigned* words, int bytes) {
    unsigned* word = &words[threadIdx.x % bytes / 4];
    const unsigned shift = threadIdx.x % bytes % 4 * 8;
    unsigned found = *word, expected = 0;
    do {
        expected = found;
        const unsigned byte = ((expected >> shift) + 1) & 0xff;
        const unsigned wanted = (expected & ~(0xffU << shift)) | byte << shift;
        found = atomicCAS(word, expected, wanted);  // error[uninitialized-read]
    } while (found != expected);
}
void count_in_ten_cleared_bytes(int bytes) {
    auto* counts = fresh<unsigned char>(12);
    cudaMemset(counts, 0, 10);
    count_in_bytes<<<1, bytes>>>(reinterpret_cast<unsigned*>(counts), bytes);
    const Fetched<unsigned char> fetched(bytes, counts);
}
CASE(atomic_on_an_unwritten_byte) { count_in_ten_cleared_bytes(11); }
CASE(atomic_beside_unwritten_bytes) { count_in_ten_cleared_bytes(10); }

__global__ void from_heap(int* out) {
    int* cell = static_cast<int*>(malloc(64));
    cell[out[1]] = 1;
    out[0] = cell[out[2]];  // error[uninitialized-read]
    free(cell);
}
CASE(device_heap) { from_heap<<<1, 1>>>(Fetched<int>(3, counting(3))); }

struct Padded {
    char tag;
    double value;
    short extra;
};
struct alignas(16) Vector {
    float x, y, z;
};
struct Large {
    char tag;
    double values[40];
    char name[40];
};
struct Fields {
    unsigned low : 3, high : 5;
};

__global__ void set_fields(Padded* padded, Vector* vectors, Large* large, Fields* fields) {
    const int i = threadIdx.x;
    padded[i].tag = 1;
    padded[i].value = i;
    padded[i].extra = 2;
    vectors[i].x = vectors[i].y = vectors[i].z = i;
    large[i].tag = large[i].name[0] = 0;
    for (double& value : large[i].values) value = i;
    fields[i].low = i;
}
template <typename T>
__global__ void copy_structs(const T* in, T* out) {
    __shared__ T staged[8];
    staged[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = staged[7 - threadIdx.x];
}
__global__ void copy_bytes(const Padded* in, Padded* out, int n) { memcpy(out, in, n * sizeof(Padded)); }
__global__ void copy_words(const Padded* in, Padded* out) {
    reinterpret_cast<int*>(out)[threadIdx.x] = reinterpret_cast<const int*>(in)[threadIdx.x];
}
__global__ void use_fields(const Padded* padded, const Vector* vectors, const Fields* fields, float* out) {
    const Padded one = padded[threadIdx.x];
    const Vector vector = vectors[threadIdx.x];
    out[threadIdx.x] = one.tag + one.extra + vector.x + vector.y + vector.z + fields[threadIdx.x].low;
}
CASE(padding) {
    auto* padded = fresh<Padded>(8);
    auto* vectors = fresh<Vector>(8);
    auto* large = fresh<Large>(8);
    auto* fields = fresh<Fields>(8);
    set_fields<<<1, 8>>>(Fetched(8, padded), Fetched(8, vectors), Fetched(8, large), Fetched(8, fields));
    copy_structs<Padded><<<1, 8>>>(padded, Fetched<Padded>(8));
    copy_structs<Vector><<<1, 8>>>(vectors, Fetched<Vector>(8));
    copy_structs<Large><<<1, 8>>>(large, Fetched<Large>(8));
    copy_bytes<<<1, 1>>>(padded, Fetched<Padded>(8), 8);
    copy_words<<<1, 8 * sizeof(Padded) / sizeof(int)>>>(padded, Fetched<Padded>(8));
    use_fields<<<1, 8>>>(padded, vectors, fields, Fetched<float>(8));
}

__global__ void copy_padded(const Padded* in, Padded* out) {
    out[threadIdx.x] = in[threadIdx.x];  // error[uninitialized-read]
}
CASE(struct_with_no_value) { copy_padded<<<1, 8>>>(fresh<Padded>(8), Fetched<Padded>(8)); }

__global__ void use_w(const float4* in, float* out) {
    const float4 vector = *in;  // error[uninitialized-read]
    *out = vector.x + vector.y + vector.z + vector.w;
}
CASE(one_element_of_a_vector) {
    auto* in = fresh<float4>(1);
    cudaMemset(in, 0, 12);
    use_w<<<1, 1>>>(in, Fetched<float>(1));
}

__global__ void padded_transpose(const int* in, int* out) {
    __shared__ int tile[8][9];
    tile[threadIdx.y][threadIdx.x] = in[threadIdx.y * 8 + threadIdx.x];
    __syncthreads();
    out[threadIdx.y * 8 + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}
CASE(unused_column) { padded_transpose<<<1, dim3(8, 8)>>>(counting(64), Fetched<int>(64)); }

__global__ void deleted_sum(const int* in, int* out) {
    int sum;
    for (int i = 0; i < 4; ++i) sum += in[i];
    *out = sum;
}
// says: never uses that argument
CASE(store_that_the_compiler_deleted) {
    deleted_sum<<<1, 1>>>(counting(4), Fetched<int>(1));  // warning[uninitialized-read]
}

__global__ void keep_negatives(const int* in, int* kept, int* count) {
    if (in[threadIdx.x] < 0) kept[atomicAdd(count, 1)] = in[threadIdx.x];
}
CASE(output_that_stays_empty) { keep_negatives<<<1, 8>>>(counting(8), Fetched<int>(8), zeros(1)); }

__device__ int starts_at_zero;
__global__ void exchange_then_add(int* slot) {
    atomicExch(slot, starts_at_zero);
    atomicAdd(slot, 1);
}
CASE(exchange_is_a_write) { exchange_then_add<<<1, 1>>>(Fetched<int>(1)); }
