// What the compiler makes of C++ operators, the integer and SIMD intrinsics, and cuda_fp16.h and cuda_bf16.h.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "table.cuh"

__device__ __half h(u16 bits) { return __ushort_as_half(bits); }
__device__ __half2 h(u32 bits) { return {h(u16(bits)), h(u16(bits >> 16))}; }
__device__ __nv_bfloat16 bf(u16 bits) { return __ushort_as_bfloat16(bits); }
__device__ __nv_bfloat162 bf(u32 bits) { return {bf(u16(bits)), bf(u16(bits >> 16))}; }
__device__ u32 raw(__half a) { return __half_as_ushort(a); }
__device__ u32 raw(__nv_bfloat16 a) { return __bfloat16_as_ushort(a); }
__device__ u32 raw(__half2 a) { return raw(a.x) | raw(a.y) << 16; }
__device__ u32 raw(__nv_bfloat162 a) { return raw(a.x) | raw(a.y) << 16; }
__device__ unsigned __int128 wide(u64 high, u64 low) { return static_cast<unsigned __int128>(high) << 64 | low; }

// clang-format off
#define WORDS(f) CODE2(f(a, b), I32, I32, I32)
#define SIMD(f) WORDS(f##2) WORDS(f##4)
#define SIMD1(f) CODE1(f##2(a), I32, I32) CODE1(f##4(a), I32, I32)
#define OPERATORS(v, K) \
    CODE2(raw(v(a) + v(b)), K, K, K) CODE2(raw(v(a) - v(b)), K, K, K) CODE2(raw(v(a) * v(b)), K, K, K) \
    CODE1(raw(-v(a)), K, K) CODE2(v(a) < v(b), I32, K, K) CODE2(v(a) != v(b), I32, K, K)

__host__ __device__ void operations(Table& table) {
    CODE1(int(a) / 7, I32, I32) CODE1(a % 10, I32, I32) CODE1((long long)a % 1000003, I64, I64) CODE1(short(a) / 3, I16, I16)
    CODE2((signed char)a * (unsigned char)b, I32, I32, I32) CODE2(a / (b | 1), I64, I64, I64)
    CODE3(wide(a, b) * wide(b, c) >> 64, I64, I64, I64, I64) CODE3((wide(a, b) - wide(c, a)) >> 64, I64, I64, I64, I64)
    CODE3(wide(a, b) / (c | 1), I64, I64, I64, I64) CODE2(double(wide(a, b)), F64, I64, I64)
    WORDS(__mulhi) WORDS(__umul24) WORDS(__hadd) WORDS(__urhadd) CODE2(__mul64hi(a, b), I64, I64, I64)
    CODE1(__ffs(a), I32, I32) CODE1(__ffsll(a), I32, I64) CODE3(__byte_perm(a, b, c), I32, I32, I32, I32)
    CODE3(__funnelshift_rc(a, b, c), I32, I32, I32, Count) CODE1(__saturatef(a), F32, F32)

    SIMD(__vadd) SIMD(__vaddss) SIMD(__vaddus) SIMD(__vsub) SIMD(__vsubss) SIMD(__vsubus) SIMD(__vavgs) SIMD(__vavgu)
    SIMD(__vhaddu) SIMD(__vabsdiffs) SIMD(__vabsdiffu) SIMD(__vsads) SIMD(__vsadu) SIMD(__vmaxs) SIMD(__vminu)
    SIMD(__vcmpeq) SIMD(__vcmplts) SIMD(__vcmpgeu) SIMD(__vsetne) SIMD(__vsetgts) SIMD(__vsetleu)
    SIMD1(__vabs) SIMD1(__vabsss) SIMD1(__vneg) SIMD1(__vnegss)
    CODE3(__vimax3_s16x2_relu(a, b, c), I32, I32, I32, I32) CODE3(__viaddmin_s32(a, b, c), I32, I32, I32, I32)

    OPERATORS(h, H) OPERATORS(h, H2) OPERATORS(bf, B) OPERATORS(bf, B2)
    CODE1(raw(hfloor(h(a))), H, H) CODE1(raw(h2rint(bf(a))), B2, B2) CODE1(__hisinf(h(a)), I32, H)
    CODE1(raw(__double2half(a)), H, F64) CODE1(raw(__double2bfloat16(a)), B, F64) CODE1(raw(__int2bfloat16_rn(a)), B, I32)
    CODE1(raw(__float2bfloat16_ru(a)), B, F32) CODE1(__bfloat162int_rz(bf(a)), I32, B) CODE2(__hlt2_mask(h(a), h(b)), I32, H2, H2)
    NEAR_CODE(raw(h(a) / h(b)), H, a / b, 1.5) NEAR_CODE(raw(hexp(h(a))), H, expl(a), 1.5)
    NEAR_CODE(raw(h2log(h(a))), H2, logl(a), 1.5) NEAR_CODE(raw(hsqrt(h(a))), H, sqrtl(a), 1.5)
    NEAR_CODE(raw(hsin(h(a))), H, sinl(a), 1.5) NEAR_CODE(raw(hexp(bf(a))), B, expl(a), 1.5)
}
// clang-format on
