// Instructions on float, double, half and bfloat16.
#include "table.cuh"

/// .ftz for the references, whose results may then be off by the least normal number.
long double ftz(long double a) { return fabsl(a) < 0x1p-126L ? copysignl(0, a) : a; }
long double ftz64(long double a) { return fabsl(a) < 0x1p-1022L ? copysignl(0, a) : a; }
/// div.approx treats a huge divisor as infinite.
long double overflowed(long double a) { return fabsl(a) > 0x1p126L ? a * INFINITY : a; }

// clang-format off
#define PREDICATES(text) "{ .reg .pred p, q; " text " selp.b32 %0, 1, 0, p; }"
#define SETP(form, K) TEXT2("setp." form, PREDICATES("setp." form " p, %1, %2;"), I32, K, K)
#define SETP_PAIR(form, K) TEXT2("setp." form, "{ .reg .pred p, q; setp." form " p|q, %1, %2; selp.b32 %0, 1, 0, p; @q or.b32 %0, %0, 2; }", I32, K, K)
#define TESTP(form, K) TEXT1("testp." form, PREDICATES("testp." form " p, %1;"), I32, K)
// The assembler gives the integer 1, not 1.0, where only the bits of these results are used. So they are doubled.
#define SET(form, t, from, R, K) TEXT2("set." form "." t "." from, "set." form "." t "." from " %0, %1, %2; add." t " %0, %0, %0;", R, K, K)
#define COMPARISONS(t, K) \
    SETP("eq." t, K) SETP("ne." t, K) SETP("lt." t, K) SETP("le." t, K) SETP("gt." t, K) SETP("ge." t, K) SETP("num." t, K) \
    SETP("equ." t, K) SETP("neu." t, K) SETP("ltu." t, K) SETP("leu." t, K) SETP("gtu." t, K) SETP("geu." t, K) SETP("nan." t, K)
#define BASIC(m, K) PTX2("add" m, K, K, K) PTX2("sub" m, K, K, K) PTX2("mul" m, K, K, K) PTX3("fma" m, K, K, K, K)
#define ROUNDED(m, K) BASIC(m, K) PTX2("div" m, K, K, K) PTX1("rcp" m, K, K) PTX1("sqrt" m, K, K)
#define MODES(t, K) ROUNDED(".rn" t, K) ROUNDED(".rz" t, K) ROUNDED(".rm" t, K) ROUNDED(".rp" t, K) PTX3("mad.rn" t, K, K, K, K)
#define EXTREMES(m, K) PTX2("min" m, K, K, K) PTX2("max" m, K, K, K)
#define SIGNS(m, K) PTX1("abs" m, K, K) PTX1("neg" m, K, K) EXTREMES(m, K)
#define NATIVE(t, K) \
    MODES("." t, K) SIGNS("." t, K) COMPARISONS(t, K) PTX2("copysign." t, K, K, K) PTX2("set.ltu.u32." t, I32, K, K) \
    SET("ge", "f32", t, F32, K) TESTP("finite." t, K) TESTP("infinite." t, K) TESTP("number." t, K) \
    TESTP("notanumber." t, K) TESTP("normal." t, K) TESTP("subnormal." t, K)
#define HALF(t, K) \
    BASIC(".rn." t, K) BASIC(".rn.ftz." t, K) BASIC(".rn.sat." t, K) PTX3("fma.rn.relu." t, K, K, K, K) \
    SIGNS("." t, K) SIGNS(".ftz." t, K) EXTREMES(".NaN." t, K) SET("lt", t, t, K, K) \
    PTX2("set.neu.u32." t, I32, K, K) NEAR_PTX1("ex2.approx." t, K, exp2l(a), 0, 0x1.1p-10, 0x1p-24) \
    NEAR_PTX1("tanh.approx." t, K, tanhl(a), 0, 0, 0x1.02p-11)
#define BFLOAT(t, K) \
    PTX3("fma.rn." t, K, K, K, K) PTX3("fma.rn.relu." t, K, K, K, K) SIGNS("." t, K) EXTREMES(".NaN." t, K)

__host__ __device__ void operations(Table& table) {
    NATIVE("f32", F32) NATIVE("f64", F64)
    MODES(".ftz.f32", F32) SIGNS(".ftz.f32", F32) EXTREMES(".NaN.f32", F32) BASIC(".rn.sat.f32", F32) BASIC(".rz.ftz.sat.f32", F32)
    SETP("eq.ftz.f32", F32) SETP("ltu.ftz.f32", F32) PTX3("slct.b32.f32", I32, I32, I32, F32) PTX3("slct.ftz.b64.f32", I64, I64, I64, F32)

    HALF("f16", H) HALF("f16x2", H2) BFLOAT("bf16", B) BFLOAT("bf16x2", B2)
    COMPARISONS("f16", H) SETP("le.ftz.f16", H) SETP_PAIR("lt.f16x2", H2) SETP_PAIR("geu.ftz.f16x2", H2)
    PTX2("set.gt.u16.f16", I16, H, H) SET("eq", "f16", "f32", H, F32) SET("lt", "f16", "s32", H, I32)

    // The bounds are those of the PTX ISA: ulps, relative, absolute. Its ulps are counted from the correctly rounded
    // result, which may be half of one from the true value. For lg2 it gives one bound near 1 and the other elsewhere.
    NEAR_PTX2("div.approx.f32", F32, a / overflowed(b), 2.5)
    NEAR_PTX2("div.approx.ftz.f32", F32, ftz(a) / overflowed(ftz(b)), 2.5, 0, 0x1p-126)
    NEAR_PTX2("div.full.f32", F32, a / b, 2.5)
    NEAR_PTX2("div.full.ftz.f32", F32, ftz(a) / ftz(b), 2.5, 0, 0x1p-126)
    NEAR_PTX1("rcp.approx.f32", F32, 1 / a, 1.5)
    NEAR_PTX1("rcp.approx.ftz.f32", F32, 1 / ftz(a), 1.5, 0, 0x1p-126)
    NEAR_PTX1("sqrt.approx.f32", F32, sqrtl(a), 0, 0x1p-23)
    NEAR_PTX1("sqrt.approx.ftz.f32", F32, sqrtl(ftz(a)), 0, 0x1p-23)
    NEAR_PTX1("rsqrt.approx.f32", F32, 1 / sqrtl(a), 0, exp2l(-22.9))
    NEAR_PTX1("rsqrt.approx.ftz.f32", F32, 1 / sqrtl(ftz(a)), 0, exp2l(-22.9))
    NEAR_PTX1("ex2.approx.f32", F32, exp2l(a), 2.5)
    NEAR_PTX1("ex2.approx.ftz.f32", F32, exp2l(a), 2.5, 0, 0x1p-126)
    NEAR_PTX1("lg2.approx.f32", F32, log2l(a), 0, 0x1p-22, 0x1p-22)
    NEAR_PTX1("lg2.approx.ftz.f32", F32, log2l(ftz(a)), 0, 0x1p-22, 0x1p-22)
    NEAR_PTX1("sin.approx.f32", Angle, sinl(a), 0, 0, exp2l(-20.5))
    NEAR_PTX1("cos.approx.ftz.f32", Angle, cosl(a), 0, 0, exp2l(-20.5))
    NEAR_PTX1("tanh.approx.f32", F32, tanhl(a), 0, 0x1p-11)
    // The ISA gives no figure for these. The .ftz forms keep 20 bits of their operand and of their result.
    NEAR_PTX1("rsqrt.approx.f64", F64, 1 / sqrtl(a), 2)
    NEAR_PTX1("rcp.approx.ftz.f64", F64, 1 / ftz64(a), 0, 0x1p-19, 0x1p-1022)
    NEAR_PTX1("rsqrt.approx.ftz.f64", F64, 1 / sqrtl(ftz64(a)), 0, 0x1p-19)
}
// clang-format on
