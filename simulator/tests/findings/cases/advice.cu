// Refused accesses whose advice must fit the cause. Each help text has words that no other has.
#include <new>

#include "cases.cuh"

__global__ void no_guard(int* out) {
    out[global_id()] = 1;  // error[out-of-bounds]
}
// says: no test keeps this index
CASE(absent_guard_with_one_spare_thread) { no_guard<<<2, 32>>>(fresh(63)); }

__global__ void unrelated_test(int* out, int flag) {
    if (flag > 0 && global_id() % 2 == 0) out[global_id()] = 1;  // error[out-of-bounds]
}
// says: no test keeps this index
CASE(test_that_is_no_guard) { unrelated_test<<<2, 32>>>(fresh(50), 1); }

__global__ void inclusive_guard(int* out, int n) {
    const int i = global_id();
    if (i > n) return;
    out[i] = 1;  // error[out-of-bounds]
}
// says: i < n, not i <= n
CASE(guard_off_by_one) { inclusive_guard<<<2, 32>>>(fresh(50), 50); }

__global__ void strict_guard(int* out, int n) {
    const int i = global_id();
    if (i < n) out[i] = 1;  // error[out-of-bounds]
}
// says: has a bound, but goes one element too far
CASE(allocation_one_short) { strict_guard<<<2, 32>>>(fresh(49), 50); }

__global__ void striding(int* out, int n) {
    for (int i = global_id(); i < n; i += gridDim.x * blockDim.x) out[i] = 1;  // error[out-of-bounds]
}
// says: the index has a bound
CASE(bound_too_large) { striding<<<2, 32>>>(fresh(300), 1000); }

__global__ void right_neighbour(const int* in, int* out, int n) {
    const int i = global_id();
    if (i < n) out[i] = in[i + 2];  // error[out-of-bounds]
}
// says: i + 2 < n
CASE(unguarded_right_neighbour) { right_neighbour<<<2, 32>>>(zeros(50), fresh(50), 50); }

__global__ void two_a_thread(const int* in, int* out, int n) {
    const int i = 2 * blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] + in[i + blockDim.x];  // error[out-of-bounds]
}
// says: this access adds more to it
CASE(second_load_unguarded) { two_a_thread<<<1, 64>>>(zeros(100), fresh(100), 100); }

__global__ void two_guards(const int* in, int* out, int n) {
    const int i = 2 * blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const int other = i + blockDim.x;
    if (other < n) out[i] = in[other];  // error[out-of-bounds]
}
// says: the index has a bound
CASE(second_load_guarded) { two_guards<<<1, 64>>>(zeros(100), fresh(100), 120); }

__global__ void left_neighbour(const int* in, int* out, int n) {
    const int i = global_id();
    if (i < n) out[i] = in[i - 1];  // error[out-of-bounds]
}
// says: only i >= 1
CASE(unguarded_left_neighbour) { left_neighbour<<<2, 32>>>(zeros(50), fresh(50), 50); }

__global__ void columns_only(int* out, int width) {
    const int x = threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width) out[y * width + x] = 1;  // error[out-of-bounds]
}
// says: does not keep the y coordinate in range
CASE(one_axis_unguarded) { columns_only<<<dim3(1, 2), dim3(8, 8)>>>(fresh(70), 7); }

__global__ void either_axis(int* out, int width, int height) {
    const int x = threadIdx.x, y = threadIdx.y;
    if ((x >= width) & (y >= height)) return;
    out[y * width + x] = 1;  // error[out-of-bounds]
}
// says: if any one coordinate is in range
CASE(axes_joined_wrongly) { either_axis<<<1, dim3(8, 8)>>>(fresh(35), 7, 5); }

__global__ void inclusive_rows(int* out, int width, int height) {
    const int x = threadIdx.x, y = threadIdx.y;
    if (x < width && y <= height) out[y * width + x] = 1;  // error[out-of-bounds]
}
// says: a coordinate goes one too far
CASE(one_row_too_many) { inclusive_rows<<<1, dim3(8, 8)>>>(fresh(35), 7, 5); }

__global__ void row_below(const int* in, int* out, int width, int height) {
    const int x = threadIdx.x, y = threadIdx.y;
    if (x < width && y < height) out[y * width + x] = in[(y + 1) * width + x];  // error[out-of-bounds]
}
// says: the guard is there
CASE(both_axes_guarded) { row_below<<<1, dim3(8, 8)>>>(zeros(35), fresh(35), 7, 5); }

__global__ void guard_within_block(int* out, int n) {
    if (threadIdx.x < n) atomicAdd(out + blockIdx.x * blockDim.x + threadIdx.x, 1);  // error[out-of-bounds]
}
// says: the guard tests threadIdx
CASE(guard_on_thread_only) { guard_within_block<<<2, 32>>>(zeros(50), 50); }

__global__ void inclusive_loop(int* out, int n) {
    for (int i = 0; i <= n; ++i) out[i] = i;  // error[out-of-bounds]
}
// says: i < n, not i <= n
CASE(loop_off_by_one) { inclusive_loop<<<1, 1>>>(fresh(50), 50); }

__global__ void count_values(const int* in, int* bins, int n) {
    const int i = global_id();
    if (i < n) bins[in[i]] = 1;  // error[out-of-bounds]
}
// says: a value that the kernel has read
CASE(index_from_data) { count_values<<<1, 32>>>(counting(20), fresh(10), 20); }

__global__ void tile_by_position(int* out) {
    __shared__ int tile[32];
    tile[blockIdx.x * blockDim.x + threadIdx.x] = 1;  // error[out-of-bounds]
    __syncthreads();
    if (blockIdx.x == 0) out[threadIdx.x] = tile[31 - threadIdx.x];
}
// says: depends on blockIdx
CASE(shared_by_position_in_grid) { tile_by_position<<<2, 32>>>(fresh(32)); }

__global__ void small_tile(int* out) {
    __shared__ int tile[32];
    tile[threadIdx.x] = 1;  // error[out-of-bounds]
    __syncthreads();
    out[threadIdx.x] = tile[threadIdx.x / 2];
}
// says: too small for the block's 64 threads
CASE(shared_smaller_than_block) { small_tile<<<1, 64>>>(fresh(64)); }

__global__ void unsized(int* out) {
    extern __shared__ int buffer[];
    buffer[threadIdx.x] = out[threadIdx.x];  // error[out-of-bounds]
}
// says: gives it none
CASE(dynamic_shared_without_size) { unsized<<<1, 32>>>(zeros(32)); }

__global__ void mark_cell(float2* table, int row, int width) {
    table[row * width + static_cast<int>(threadIdx.x)].y = 1;  // error[out-of-bounds]
}
// says: a 32-bit product
// says: The index is -2119967296
CASE(product_overflows) { mark_cell<<<1, 32>>>(fresh<float2>(64), 43500, 50000); }

__global__ void unsigned_step_back(const float2* in, float* out, unsigned step) {
    out[threadIdx.x] = in[threadIdx.x - step].x;  // error[out-of-bounds]
}
// says: which is -1 as an unsigned int
CASE(unsigned_index_into_structs) { unsigned_step_back<<<1, 32>>>(zeros<float2>(32), fresh<float>(32), 1); }

struct Image {
    float* pixels;
    size_t pitch;
};

Image pitched_image(int width, int height) {
    Image image{};
    require(cudaMallocPitch(&image.pixels, &image.pitch, width * sizeof(float), height) == cudaSuccess);
    allocations.push_back(image.pixels);
    return image;
}

__global__ void pitch_as_elements(float* pixels, size_t pitch) {
    pixels[threadIdx.y * pitch + threadIdx.x] = 1;  // error[out-of-bounds]
}
// says: the pitch, 512, counts bytes
CASE(pitch_counted_in_elements) {
    const Image image = pitched_image(20, 6);
    pitch_as_elements<<<1, dim3(20, 6)>>>(image.pixels, image.pitch);
}

__global__ void rows_by_width(float* pixels, size_t width) {
    auto* row = reinterpret_cast<float*>(reinterpret_cast<char*>(pixels) + threadIdx.y * width);
    row[threadIdx.x] = 1;  // error[misaligned]
}
// says: has a pitch of 512 bytes, but the kernel steps 21
CASE(width_in_place_of_pitch) { rows_by_width<<<1, dim3(1, 2)>>>(pitched_image(21, 6).pixels, 21); }

__global__ void rows_by_pitch(float* pixels, size_t pitch) {
    auto* row = reinterpret_cast<float*>(reinterpret_cast<char*>(pixels) + threadIdx.y * pitch);
    row[threadIdx.x] = 1;  // error[out-of-bounds]
}
// says: the pitch of another allocation
CASE(pitch_for_packed_array) { rows_by_pitch<<<1, dim3(20, 6)>>>(fresh<float>(120), pitched_image(20, 6).pitch); }

__global__ void double_each(int* values) {
    values[threadIdx.x] *= 2;  // error[host-pointer-on-device]
}
// says: not the host's own pointer
CASE(host_pointer_beside_device_copy) {
    std::vector<int> values(4);
    counting(4);
    double_each<<<1, 4>>>(values.data());
    cudaDeviceSynchronize();
}

__host__ __device__ int negate(int value) { return -value; }
__global__ void apply(int (*function)(int), int* out) {
    *out = function(1);  // error[host-pointer-on-device]
}
// says: cudaMemcpyFromSymbol
CASE(host_function_pointer) { apply<<<1, 1>>>(negate, fresh(1)); }

__global__ void apply_unset(int (*function)(int), int* out) {
    *out = function(1);  // error[out-of-bounds]
}
// says: null function pointer
CASE(null_function_pointer) { apply_unset<<<1, 1>>>(nullptr, fresh(1)); }

__device__ int (*negation)(int) = negate;
__global__ void apply_to_double(double* out) {
    *out = reinterpret_cast<double (*)(double)>(negation)(1);  // error[out-of-bounds]
}
// says: a pointer of another type
CASE(function_pointer_of_another_type) { apply_to_double<<<1, 1>>>(fresh<double>(1)); }

struct Shape {
    __host__ __device__ virtual int sides() const { return 0; }
    __host__ __device__ virtual int corners() const { return 4; }
};

__global__ void count_corners(const Shape* shapes, int* out) {
    out[threadIdx.x] = shapes[threadIdx.x].corners();  // error[host-pointer-on-device]
}
// says: an object that the host constructed
CASE(virtual_call_in_managed_memory) {
    count_corners<<<1, 1>>>(new (fresh_managed(2)) Shape, fresh(1));
    cudaDeviceSynchronize();
}

__global__ void count_sides(const Shape* shape, int* out) {
    *out = shape->sides();  // error[out-of-bounds]
}
// says: never constructed
CASE(virtual_call_on_cleared_memory) { count_sides<<<1, 1>>>(zeros<Shape>(1), fresh(1)); }

cudaTextureObject_t texture_of_counting() {
    cudaResourceDesc resource{cudaResourceTypeLinear};
    resource.res.linear = {counting(64), cudaCreateChannelDesc<int>(), 64 * sizeof(int)};
    const cudaTextureDesc sampler{};
    cudaTextureObject_t texture = 0;
    require(cudaCreateTextureObject(&texture, &resource, &sampler, nullptr) == cudaSuccess);
    return texture;
}

__global__ void sample_linear(cudaTextureObject_t texture, int* out) {
    *out = tex1D<int>(texture, 3.0f);  // error[out-of-bounds]
}
// says: only tex1Dfetch
CASE(texture_of_another_shape) { sample_linear<<<1, 1>>>(texture_of_counting(), fresh(1)); }

__global__ void fetch_late(cudaTextureObject_t texture, int* out) {
    *out = tex1Dfetch<int>(texture, 3);  // error[use-after-free]
}
// says: destroyed here
CASE(destroyed_texture) {
    const cudaTextureObject_t texture = texture_of_counting();
    cudaDestroyTextureObject(texture);
    fetch_late<<<1, 1>>>(texture, fresh(1));
}

__global__ void fetch_in_time(cudaTextureObject_t texture, int* out) { *out = tex1Dfetch<int>(texture, 3); }
CASE(texture_destroyed_after_launch) {
    const cudaTextureObject_t texture = texture_of_counting();
    int* out = fresh(1);
    fetch_in_time<<<1, 1>>>(texture, out);
    cudaDestroyTextureObject(texture);
    require(fetch(out) == 3);
}
