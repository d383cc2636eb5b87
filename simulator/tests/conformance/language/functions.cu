// One thread at a time: control flow, calls, the memory spaces, variables and the heap.
#include "cases.cuh"

__global__ void loops(int* out) {
    int n = thread_number() + 1, steps = 0;
    while (n != 1) {
        if (++steps > 60) break;
        if (n % 2 == 0) {
            n /= 2;
            continue;
        }
        for (int i = 0; i < n % 4; ++i) steps += i;
        if (n == 37) return;
        n = 3 * n + 1;
    }
    out[thread_number()] = steps;
}

__global__ void jump_into_loop(int* out) {
    int t = thread_number(), sum = 0;
    if (t % 3 == 0) goto middle;
    while (t > 0) {
        sum = sum * 3 + t;
    middle:
        sum ^= t;
        t -= 7;
    }
    out[thread_number()] = sum;
}

__global__ void dense_switch(int* out) {
    int value = thread_number();
    for (int round = 0; round < 5; ++round) {
        switch (value % 11) {
            case 0: value += 13; break;
            case 1: value *= 3; [[fallthrough]];
            case 2: value ^= 0x55; break;
            case 3: value = value / 2 + round; break;
            case 4: value = __popc(value) * 9; break;
            case 5: value <<= 2; break;
            case 7: value += value % 5; break;
            case 8: continue;
            default: ++value;
        }
        ++value;
    }
    out[thread_number()] = value;
}

__global__ void branch_table(int* out) {
    int result;
    asm("{ targets: .branchtargets zero, one, two; brx.idx %1, targets;\n"
        "zero: mov.u32 %0, 10; bra done; one: mov.u32 %0, 20; bra done; two: mov.u32 %0, 30; done: }"
        : "=r"(result)
        : "r"(threadIdx.x % 3));
    out[thread_number()] = result;
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ bool is_odd(int n);
__device__ __noinline__ bool is_even(int n) { return n == 0 || is_odd(n - 1); }
__device__ __noinline__ bool is_odd(int n) { return n != 0 && is_even(n - 1); }

__global__ void recursion(int* out) {
    out[thread_number()] = 2 * fibonacci(threadIdx.x % 11) + is_even(threadIdx.x % 9);
}

struct Record {
    char tag;
    short list[5];
    double weight;
    signed char sign;
};

__device__ __noinline__ Record turned(Record record, int turns) {
    record.list[turns % 5] += record.sign;
    record.weight *= 1.5;
    return turns == 0 ? record : turned(record, turns - 1);
}

__global__ void structs_by_value(int* out, Record record, signed char small, const __grid_constant__ Record fixed) {
    const Record result = turned(record, threadIdx.x % 7);
    const short* list = fixed.list;
    out[thread_number()] = result.list[threadIdx.x % 5] + static_cast<int>(result.weight) * small + result.tag +
                           record.list[threadIdx.x % 4] * list[threadIdx.x % 3];
}

__device__ int twice(int x) { return 2 * x; }
__device__ int squared(int x) { return x * x; }
__device__ int negated(int x) { return -x; }
using Function = int (*)(int);
__device__ Function table[] = {twice, squared, negated};

__global__ void function_pointers(int* out, Function from_host) {
    out[thread_number()] = from_host(table[threadIdx.x % 3](thread_number())) + (from_host == squared);
}

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
};
struct Square : Shape {
    __device__ explicit Square(int length) : side(length) {}
    __device__ int area() const override { return side * side; }
    int side;
};
struct Frame : Square {
    using Square::Square;
    __device__ int area() const override { return Square::area() - (side - 2) * (side - 2); }
};

__global__ void virtual_calls(int* out) {
    Shape* shape = threadIdx.x % 3 == 0 ? new Square(thread_number()) : new Frame(thread_number());
    out[thread_number()] = shape->area();
    delete shape;
}

__global__ void heap(int* out) {
    const int count = threadIdx.x % 9 + 1;
    auto* values = static_cast<int*>(malloc(count * sizeof(int)));
    memset(values, 1, count * sizeof(int));
    for (int i = 1; i < count; ++i) values[i] = values[i - 1] / 3 + i;
    out[thread_number()] =
        values[count - 1] + (reinterpret_cast<size_t>(values) % 16 == 0) + (malloc(1U << 30) == nullptr);
    free(values);
    free(nullptr);
}

__device__ int numbers[6] = {3, -1, 4};
__device__ int* into_numbers = numbers + 2;
__device__ const char* words[] = {"zero", "one"};
__device__ double fraction = 0.375;
__constant__ short weights[4] = {-7, 300, 5, 1};
struct __attribute__((packed)) Packed {
    char tag;
    int* target;
};
__device__ Packed packed = {9, numbers + 1};

__global__ void variables(int* out) {
    const int t = threadIdx.x;
    out[thread_number()] = numbers[t % 6] + *into_numbers * words[t % 2][t % 3] + static_cast<int>(fraction * t) +
                           weights[t % 4] + packed.tag * *packed.target;
}

__device__ __noinline__ int through_generic(const int* pointer) {
    return *pointer * 8 + __isGlobal(pointer) + 2 * __isShared(pointer) + 4 * __isLocal(pointer);
}

__global__ void generic_addresses(int* out) {
    __shared__ int fixed[64];
    extern __shared__ int sized_at_launch[];
    const int t = threadIdx.x;
    int own[4];
    for (int i = 0; i < 4; ++i) own[i] = t * i;
    fixed[t] = t + 100;
    sized_at_launch[t] = t + 200;
    __syncthreads();
    const int* choices[] = {&own[t % 4], &fixed[63 - t], &sized_at_launch[t / 2], &numbers[t % 3]};
    out[thread_number()] = through_generic(choices[t / 2 % 4]);
}

__global__ void stack_arrays(int* out) {
    const int count = threadIdx.x % 13 + 1;
    int sum = 0;
    for (int round = 0; round < 3; ++round) {
        auto* sized = static_cast<short*>(alloca(count * sizeof(short)));
        for (int i = 0; i < count; ++i) sized[i] = static_cast<short>(i * i - round);
        sum += sized[(threadIdx.x * 5 + round) % count];
    }
    out[thread_number()] = sum;
}

template <typename Vector, typename Element>
__device__ int through_vectors(void* memory) {
    constexpr int kCount = sizeof(Vector) / sizeof(Element);
    Vector vector;
    auto* elements = reinterpret_cast<Element*>(&vector);
    for (int i = 0; i < kCount; ++i) elements[i] = static_cast<Element>(threadIdx.x * 3 - i * 41.0 + 1 - 60);
    static_cast<Vector*>(memory)[threadIdx.x] = vector;
    __syncthreads();
    if (threadIdx.x % 5 != 0) vector = static_cast<Vector*>(memory)[threadIdx.x * 7 % 32];
    const long long one = static_cast<Element*>(memory)[threadIdx.x];
    __syncthreads();
    return static_cast<int>(elements[0] * 3 + elements[kCount - 1] + one / 2);
}

__device__ int4 global_vectors[32];

__global__ void vectors(int* out) {
    __shared__ int4 shared_vectors[32];
    int sum = 0;
    const auto all_widths = [&](void* memory) {
        sum = sum * 3 + through_vectors<char2, signed char>(memory) + through_vectors<char4, signed char>(memory) +
              through_vectors<short2, short>(memory) + through_vectors<short4, short>(memory) +
              through_vectors<int2, int>(memory) + through_vectors<float4, float>(memory) +
              through_vectors<double2, double>(memory) + through_vectors<longlong2, long long>(memory);
    };
    all_widths(shared_vectors);
    all_widths(global_vectors);
    out[thread_number()] = sum;
}

__global__ void cache_hints(int* out) {
    const int* source = &numbers[threadIdx.x % 3];
    asm volatile("prefetch.global.L2 [%0];" ::"l"(source));
    __stcs(&out[thread_number()], __ldg(source) + __ldca(source) + __ldcg(source) + __ldcs(source) + __ldcv(source));
}

__global__ void indices(int* out) {
    unsigned lane, below, dynamic;
    asm("mov.u32 %0, %%laneid; mov.u32 %1, %%lanemask_lt; mov.u32 %2, %%dynamic_smem_size;"
        : "=r"(lane), "=r"(below), "=r"(dynamic));
    const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const long long before = clock64();
    out[block * 105 + thread] =
        lane * 1000 + __popc(below) + dynamic + blockIdx.y * threadIdx.z + (clock64() >= before);
}

int main() {
    CUDA_CHECK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    RUN(loops, 3, 70);
    RUN(jump_into_loop, 2, 50);
    RUN(dense_switch, 2, 96);
    RUN(branch_table, 1, 40);
    RUN(recursion, 2, 45);
    const Record record{'a', {1, -2, 3, -4, 5}, 2.5, -3};
    RUN(structs_by_value, 1, 70, record, static_cast<signed char>(-5), record);
    Function from_host = nullptr;
    CUDA_CHECK(cudaMemcpyFromSymbol(&from_host, table, sizeof from_host, sizeof from_host));
    RUN(function_pointers, 2, 40, from_host);
    RUN(virtual_calls, 2, 40);
    RUN(heap, 3, 33);
    RUN(variables, 1, 48);
    RUN(generic_addresses, 2, 64);
    RUN(stack_arrays, 1, 64);
    RUN(vectors, 1, 32);
    RUN(cache_hints, 1, 32);

    int* d_out = zeroed(24 * 105);
    indices<<<dim3(2, 3, 4), dim3(3, 5, 7), 48>>>(d_out);
    show("indices", d_out, 24 * 105);
    CUDA_CHECK(cudaFree(d_out));
}
