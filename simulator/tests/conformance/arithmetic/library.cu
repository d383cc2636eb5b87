// The math library. Functions that use no approximate instruction are exact; the rest are held to the bounds in the
// CUDA programming guide, which count ulps from the correctly rounded result, plus half an ulp for that rounding.
#include "table.cuh"

/// glibc's powl mistakes the parity of huge exponents.
long double power(long double a, long double b) { return powl(fabsl(b) > 0x1p53L ? fabsl(a) : a, b); }

// clang-format off
#define BOTH1(name) CODE1(name##f(a), F32, F32) CODE1(name(a), F64, F64)
#define BOTH2(name) CODE2(name##f(a, b), F32, F32, F32) CODE2(name(a, b), F64, F64, F64)
#define NEAR1(name, single, twice) \
    NEAR_CODE(name##f(a), F32, name##l(a), single + 0.5) NEAR_CODE(name(a), F64, name##l(a), twice + 0.5)
#define NEAR2(name, single, twice) \
    NEAR_CODE(name##f(a, b), F32, name##l(a, b), single + 0.5) NEAR_CODE(name(a, b), F64, name##l(a, b), twice + 0.5)

__host__ __device__ void operations(Table& table) {
    BOTH1(sqrt) BOTH1(rint) BOTH1(round) BOTH1(trunc) BOTH1(floor) BOTH1(ceil) BOTH1(logb) BOTH1(sinpi) BOTH1(cospi)
    BOTH1(sin) BOTH1(cos) BOTH2(fmod) BOTH2(remainder) BOTH2(fdim) BOTH2(nextafter) BOTH2(fmin) BOTH2(fmax)
    CODE1(logf(a), F32, F32) CODE1(log2f(a), F32, F32) CODE1(log10f(a), F32, F32) CODE1(log1pf(a), F32, F32)
    CODE1(exp(a), F64, F64) CODE1(exp2(a), F64, F64) CODE1(exp10(a), F64, F64) CODE1(expm1(a), F64, F64)
    CODE1(llroundf(a), I64, F32) CODE1(llrint(a), I64, F64) CODE1(ilogbf(a), I32, F32) CODE1(ilogb(a), I32, F64)
    CODE2(ldexpf(a, b), F32, F32, I32) CODE2(ldexp(a, b), F64, F64, I32)

    NEAR_CODE(expf(a), F32, expl(a), 2.5) NEAR_CODE(exp2f(a), F32, exp2l(a), 2.5)
    NEAR_CODE(exp10f(a), F32, exp10l(a), 2.5) NEAR_CODE(expm1f(a), F32, expm1l(a), 1.5)
    NEAR_CODE(log(a), F64, logl(a), 1.5) NEAR_CODE(log2(a), F64, log2l(a), 1.5)
    NEAR_CODE(log10(a), F64, log10l(a), 1.5) NEAR_CODE(log1p(a), F64, log1pl(a), 1.5)
    NEAR_CODE(rsqrtf(a), F32, 1 / sqrtl(a), 2.5) NEAR_CODE(rsqrt(a), F64, 1 / sqrtl(a), 1.5)
    NEAR1(tan, 4, 2) NEAR1(asin, 2, 2) NEAR1(acos, 2, 2) NEAR1(atan, 2, 2) NEAR1(cbrt, 1, 1)
    NEAR1(sinh, 3, 2) NEAR1(cosh, 2, 1) NEAR1(tanh, 2, 1) NEAR1(asinh, 3, 3) NEAR1(acosh, 4, 3) NEAR1(atanh, 3, 2)
    NEAR1(erf, 2, 2) NEAR1(erfc, 4, 5) NEAR2(atan2, 3, 2) NEAR2(hypot, 3, 2)
    NEAR_CODE(powf(a, b), F32, power(a, b), 4.5) NEAR_CODE(pow(a, b), F64, power(a, b), 2.5)
    NEAR_CODE(tgammaf(a), Mild32, tgammal(a), 5.5) NEAR_CODE(tgamma(a), Mild64, tgammal(a), 10.5)
    NEAR_CODE(lgammaf(fabsf(a)), Mild32, lgammal(fabsl(a)), 6.5) NEAR_CODE(lgamma(fabs(a)), Mild64, lgammal(fabsl(a)), 4.5)
    NEAR_CODE(normcdff(a), Mild32, erfcl(-a / sqrtl(2)) / 2, 5.5) NEAR_CODE(j0f(a), Angle, j0l(a), 9.5, 0, 2.2e-6)

    NEAR_CODE(__expf(a), Mild32, expl(a), 2.5 + 1.173 * 16) NEAR_CODE(__logf(a), Mild32, logl(a), 3.5, 0, exp2l(-21.41))
    NEAR_CODE(__sinf(a), Angle, sinl(a), 0, 0, exp2l(-21.41)) NEAR_CODE(__cosf(a), Angle, cosl(a), 0, 0, exp2l(-21.19))
    NEAR_CODE(__fdividef(a, b), Mild32, a / b, 2.5)
}
// clang-format on
