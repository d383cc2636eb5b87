// cvt between every pair of types.
#include "table.cuh"

// clang-format off
// An 8-bit value lies in a 16-bit register, so these also try extension into wider registers.
#define EACH_INTEGER(DO, ...) \
    DO("u8", I16, __VA_ARGS__) DO("s8", I16, __VA_ARGS__) DO("u16", I16, __VA_ARGS__) DO("s16", I16, __VA_ARGS__) \
    DO("u32", I32, __VA_ARGS__) DO("s32", I32, __VA_ARGS__) DO("u64", I64, __VA_ARGS__) DO("s64", I64, __VA_ARGS__)
#define TO(t, K, modifiers, from, From) PTX1("cvt" modifiers "." t "." from, K, From)
#define MODES(rest, To, From) \
    PTX1("cvt.rn" rest, To, From) PTX1("cvt.rz" rest, To, From) PTX1("cvt.rm" rest, To, From) PTX1("cvt.rp" rest, To, From)
#define WHOLE(rest, To, From) \
    PTX1("cvt.rni" rest, To, From) PTX1("cvt.rzi" rest, To, From) PTX1("cvt.rmi" rest, To, From) PTX1("cvt.rpi" rest, To, From)
#define BOTH_WAYS(t, K, real, Real) MODES("." real "." t, Real, K) WHOLE("." t "." real, K, Real)
#define NARROW(m, t, K, Pair) PTX1("cvt" m "." t ".f32", K, F32) PTX2("cvt" m "." t "x2.f32", Pair, F32, F32)
#define HALVES(m) NARROW(m, "f16", H, H2) NARROW(m, "bf16", B, B2)
#define PACK(t) PTX3("cvt.pack.sat." t ".s32.b32", I32, I32, I32, I32)

__host__ __device__ void operations(Table& table) {
    EACH_INTEGER(TO, "", "u8", I16) EACH_INTEGER(TO, "", "s8", I16) EACH_INTEGER(TO, "", "u16", I16) EACH_INTEGER(TO, "", "s16", I16)
    EACH_INTEGER(TO, "", "u32", I32) EACH_INTEGER(TO, "", "s32", I32) EACH_INTEGER(TO, "", "u64", I64) EACH_INTEGER(TO, "", "s64", I64)
    TEXT1("cvt.s8.s32 to 32 bits", "cvt.s8.s32 %0, %1;", I32, I32) TEXT1("cvt.u16.s64 in 64 bits", "cvt.u16.s64 %0, %1;", I64, I64)
    TEXT1("cvt.s64.s32 in 64 bits", "cvt.s64.s32 %0, %1;", I64, I64) TEXT1("cvt.s32.s16 in 32 bits", "cvt.s32.s16 %0, %1;", I32, I32)
    PTX1("cvt.sat.u8.s32", I16, I32) PTX1("cvt.sat.s8.s16", I16, I16) PTX1("cvt.sat.s16.u32", I16, I32) PTX1("cvt.sat.u16.s64", I16, I64)
    PTX1("cvt.sat.u32.s32", I32, I32) PTX1("cvt.sat.s32.u32", I32, I32) PTX1("cvt.sat.s32.s64", I32, I64)
    PTX1("cvt.sat.u64.s8", I64, I16) PTX1("cvt.sat.s64.u64", I64, I64)
    PTX2("cvt.pack.sat.u16.s32", I32, I32, I32) PTX2("cvt.pack.sat.s16.s32", I32, I32, I32)
    PACK("u8") PACK("s8") PACK("u4") PACK("s4") PACK("u2") PACK("s2")

    EACH_INTEGER(BOTH_WAYS, "f16", H) EACH_INTEGER(BOTH_WAYS, "f32", F32) EACH_INTEGER(BOTH_WAYS, "f64", F64)
    WHOLE(".ftz.s32.f32", I32, F32) PTX1("cvt.rpi.ftz.u16.f32", I16, F32) PTX1("cvt.rn.sat.f32.s32", F32, I32)

    WHOLE(".f16.f16", H, H) WHOLE(".f32.f32", F32, F32) WHOLE(".ftz.f32.f32", F32, F32) WHOLE(".f64.f64", F64, F64)
    MODES(".f32.f64", F32, F64) MODES(".ftz.f32.f64", F32, F64) MODES(".f16.f64", H, F64)
    PTX1("cvt.f64.f32", F64, F32) PTX1("cvt.ftz.f64.f32", F64, F32) PTX1("cvt.f32.f16", F32, H) PTX1("cvt.f64.f16", F64, H)
    PTX1("cvt.f32.bf16", F32, B) PTX1("cvt.ftz.f32.f32", F32, F32) PTX1("cvt.sat.f32.f32", F32, F32)
    PTX1("cvt.sat.f64.f64", F64, F64) PTX1("cvt.rn.sat.f32.f64", F32, F64) PTX1("cvt.rn.sat.f16.f32", H, F32)
    PTX1("cvt.rm.f16.f32", H, F32) PTX1("cvt.rp.f16.f32", H, F32) PTX1("cvt.rp.ftz.f16.f32", H, F32)
    HALVES(".rn") HALVES(".rz") HALVES(".rn.relu") HALVES(".rz.relu") HALVES(".rn.satfinite") HALVES(".rn.relu.satfinite")
    TEXT1("cvt.rp.ftz.f32.f64 of tiny numbers", "{ .reg .f64 x; mul.rn.f64 x, %1, 0d380FFFFFE0000000; cvt.rp.ftz.f32.f64 %0, x; }", F32, F64)
    PTX1("cvt.rna.tf32.f32", I32, F32) PTX1("cvt.rna.satfinite.tf32.f32", I32, F32)
}
// clang-format on
