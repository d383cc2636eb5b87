// The wmma API in every sm_80 shape and type: which thread holds which element, and whole products.
#include <mma.h>

#include <cmath>
#include <type_traits>

#include "cases.cuh"

using namespace nvcuda::wmma;
namespace narrow = nvcuda::wmma::experimental::precision;

template <typename Fragment>
using Element = typename Fragment::storage_element_type;

/// In elements, and wider than any matrix here.
template <typename T>
constexpr unsigned kStride = std::is_same_v<T, narrow::b1>                                     ? 256
                             : std::is_same_v<T, narrow::s4> || std::is_same_v<T, narrow::u4>  ? 64
                             : std::is_same_v<T, double> || std::is_same_v<T, precision::tf32> ? 24
                                                                                               : 48;
constexpr unsigned kSumStride = 32;

template <typename Fragment>
__device__ void dump(const Fragment& fragment, u32* out) {
    memcpy(out + 8 * threadIdx.x, fragment.x, sizeof fragment.x);
}

template <int M, int N, int K, typename T, typename Sum, typename LayoutA, typename LayoutB>
struct Product {
    using A = fragment<matrix_a, M, N, K, T, LayoutA>;
    using B = fragment<matrix_b, M, N, K, T, LayoutB>;
    using C = fragment<accumulator, M, N, K, Sum>;
    static constexpr layout_t kLayoutC = std::is_same_v<LayoutA, row_major> ? mem_row_major : mem_col_major;

    __device__ Product(const u32* in_a, const u32* in_b, const u32* in_c) {
        load_matrix_sync(a, reinterpret_cast<const Element<A>*>(in_a), kStride<T>);
        load_matrix_sync(b, reinterpret_cast<const Element<B>*>(in_b), kStride<T>);
        load_matrix_sync(c, reinterpret_cast<const Sum*>(in_c), kSumStride, kLayoutC);
    }

    A a;
    B b;
    C c;
};

template <typename P>
__global__ void fragments(const u32* a, const u32* b, const u32* c, u32* out) {
    const P p(mine<const u32>(a), mine<const u32>(b), mine<const u32>(c));
    dump(p.a, mine<u32>(out));
    dump(p.b, mine<u32>(out) + 256);
    dump(p.c, mine<u32>(out) + 512);
}

enum Variant { Plain, Saturating, BitXor, BitAnd };

/// A comes from shared memory, and the others from global.
template <typename P, Variant V>
__global__ void product(const u32* a, const u32* b, const u32* c, u32* out) {
    __shared__ __align__(32) u32 tile[kWords];
#pragma unroll 1
    for (u32 i = threadIdx.x; i < kWords; i += 32) tile[i] = mine<const u32>(a)[i];
    __syncwarp();
    P p(tile, mine<const u32>(b), mine<const u32>(c));
    if constexpr (V == Plain) mma_sync(p.c, p.a, p.b, p.c);
    if constexpr (V == Saturating) mma_sync(p.c, p.a, p.b, p.c, true);
    if constexpr (V == BitXor) bmma_sync(p.c, p.a, p.b, p.c, experimental::bmmaBitOpXOR);
    if constexpr (V == BitAnd) bmma_sync(p.c, p.a, p.b, p.c, experimental::bmmaBitOpAND);
    store_matrix_sync(mine<Element<typename P::C>>(out), p.c, kSumStride, P::kLayoutC);
}

template <int M, int N, int K, typename T, typename Sum, Variant V = Plain, typename LayoutA = row_major,
          typename LayoutB = col_major>
void run(const std::string& type, Data factors, Data addends) {
    using P = Product<M, N, K, T, Sum, LayoutA, LayoutB>;
    const std::string name = "m" + std::to_string(M) + "n" + std::to_string(N) + "k" + std::to_string(K) + " " + type +
                             (std::is_same_v<LayoutA, row_major> ? " row col" : " col row");
    run_case(name + " fragments", fragments<P>, Bits, Bits);
    run_case(name + " product", product<P, V>, factors, addends);
}

template <int M, int N>
void run_shape() {
    run<M, N, 16, half, float>("f16 f32", F16, F32);
    run<M, N, 16, half, half, Plain, col_major, row_major>("f16 f16", F16, F16);
    run<M, N, 16, __nv_bfloat16, float, Plain, col_major, row_major>("bf16", Bf16, F32);
    run<M, N, 16, signed char, int, Saturating>("s8", Bits, NearLimit);
    run<M, N, 16, unsigned char, int, Plain, col_major, row_major>("u8", Bits, NearLimit);
}

/// A float sum from a half one, and back.
__global__ void mixed_sums(const u32* a, const u32* b, const u32* c, u32* out) {
    Product<16, 16, 16, half, half, row_major, row_major> p(mine<const u32>(a), mine<const u32>(b), mine<const u32>(c));
    fragment<accumulator, 16, 16, 16, float> wide;
    mma_sync(wide, p.a, p.b, p.c);
    mma_sync(p.c, p.a, p.b, wide);
    store_matrix_sync(mine<half>(out), p.c, 16, mem_col_major);
}

__global__ void rough_product(const half* a, const half* b, float* out) {
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, row_major> right;
    fragment<accumulator, 16, 16, 16, float> sum;
    fill_fragment(sum, 0);
    load_matrix_sync(left, a, 16);
    load_matrix_sync(right, b, 16);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(out, sum, 16, mem_row_major);
}

/// The PTX ISA promises single precision for the sum, in no stated order or rounding: an ulp for each addition.
void check_rough_product() {
    std::mt19937 random(4);
    std::vector<half> values(512);
    for (half& value : values) value = __float2half(static_cast<float>(static_cast<int>(random())) * 0x1p-28F);
    DeviceArray<half> in(values);
    DeviceArray<float> out(256);
    rough_product<<<1, 32>>>(in.data(), in.data() + 256, out.data());
    CUDA_CHECK(cudaGetLastError());
    const std::vector<float> got = out.to_host();
    int within = 0;
    for (int i = 0; i < 256; ++i) {
        double want = 0, size = 0;
        for (int k = 0; k < 16; ++k) {
            const double term =
                double{__half2float(values[i / 16 * 16 + k])} * __half2float(values[256 + k * 16 + i % 16]);
            want += term;
            size += fabs(term);
        }
        within += fabs(got[i] - want) <= 16 * 0x1p-23 * size;
    }
    printf("%d of 256 inexact sums are in bound\n", within);
}

int main(int argc, char**) {
    verbose = argc > 1;
    run_shape<16, 16>();
    run_shape<32, 8>();
    run_shape<8, 32>();
    run<16, 16, 8, precision::tf32, float>("tf32", Tf32, F32);
    run<16, 16, 8, precision::tf32, float, Plain, col_major, row_major>("tf32", Tf32, F32);
    run<8, 8, 4, double, double>("f64", F64, F64);
    run<8, 8, 4, double, double, Plain, col_major, row_major>("f64", F64, F64);
    run<8, 8, 32, narrow::s4, int>("s4", Bits, Bits);
    run<8, 8, 32, narrow::u4, int, Saturating>("u4", Bits, NearLimit);
    run<8, 8, 128, narrow::b1, int, BitXor>("b1 xor", Bits, Bits);
    run<8, 8, 128, narrow::b1, int, BitAnd>("b1 and", Bits, Bits);
    run_case("mixed sums", mixed_sums, F16, F16);
    check_rough_product();
}
