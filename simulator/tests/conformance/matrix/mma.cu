// mma.sync in every sm_80 shape and type, ldmatrix and movmatrix.
#include "cases.cuh"

#define D2 "{%0, %1}"
#define D4 "{%0, %1, %2, %3}"
#define D8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define B1 "{%12}"
#define B2 "{%12, %13}"

// Each FORM gives the registers of the accumulator, which is updated in place, and of A and B, then their data.
#define FORMS(FORM)                                                                   \
    FORM(f1, "m8n8k4.row.col.f32.f16.f16.f32", D8, A2, B2, F16, F32)                  \
    FORM(f2, "m8n8k4.col.row.f32.f16.f16.f32", D8, A2, B2, F16, F32)                  \
    FORM(f3, "m8n8k4.row.row.f16.f16.f16.f16", D4, A2, B2, F16, F16)                  \
    FORM(f4, "m16n8k8.row.col.f32.f16.f16.f32", D4, A2, B1, F16, F32)                 \
    FORM(f5, "m16n8k8.row.col.f16.f16.f16.f16", D2, A2, B1, F16, F16)                 \
    FORM(f6, "m16n8k16.row.col.f32.f16.f16.f32", D4, A4, B2, F16, F32)                \
    FORM(f7, "m16n8k16.row.col.f16.f16.f16.f16", D2, A4, B2, F16, F16)                \
    FORM(f8, "m16n8k8.row.col.f32.bf16.bf16.f32", D4, A2, B1, Bf16, F32)              \
    FORM(f9, "m16n8k16.row.col.f32.bf16.bf16.f32", D4, A4, B2, Bf16, F32)             \
    FORM(t1, "m16n8k4.row.col.f32.tf32.tf32.f32", D4, A2, B1, Tf32, F32)              \
    FORM(t2, "m16n8k8.row.col.f32.tf32.tf32.f32", D4, A4, B2, Tf32, F32)              \
    FORM(i1, "m8n8k16.row.col.s32.s8.u8.s32", D2, A1, B1, Bits, NearLimit)            \
    FORM(i2, "m16n8k16.row.col.s32.u8.s8.s32", D4, A2, B1, Bits, Bits)                \
    FORM(i3, "m16n8k32.row.col.s32.s8.s8.s32", D4, A4, B2, Bits, Bits)                \
    FORM(i4, "m16n8k32.row.col.satfinite.s32.s8.s8.s32", D4, A4, B2, Bits, NearLimit) \
    FORM(i5, "m8n8k32.row.col.s32.s4.u4.s32", D2, A1, B1, Bits, Bits)                 \
    FORM(i6, "m16n8k32.row.col.s32.u4.u4.s32", D4, A2, B1, Bits, Bits)                \
    FORM(i7, "m16n8k64.row.col.s32.s4.s4.s32", D4, A4, B2, Bits, Bits)                \
    FORM(b1, "m8n8k128.row.col.s32.b1.b1.s32.xor.popc", D2, A1, B1, Bits, Bits)       \
    FORM(b2, "m16n8k128.row.col.s32.b1.b1.s32.and.popc", D4, A2, B1, Bits, Bits)      \
    FORM(b3, "m16n8k256.row.col.s32.b1.b1.s32.xor.popc", D4, A4, B2, Bits, Bits)

#define DEFINE(name, form, D, A, B, factors, addends)                                                        \
    __global__ void name(const u32* all_a, const u32* all_b, const u32* all_c, u32* out) {                   \
        const u32* a = mine<const u32>(all_a) + 4 * threadIdx.x;                                             \
        const u32* b = mine<const u32>(all_b) + 2 * threadIdx.x;                                             \
        u32* d = mine<u32>(out) + 8 * threadIdx.x;                                                           \
        for (int i = 0; i < 8; ++i) d[i] = mine<const u32>(all_c)[8 * threadIdx.x + i];                      \
        asm("mma.sync.aligned." form " " D ", " A ", " B ", " D ";"                                          \
            : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]), "+r"(d[6]), "+r"(d[7]) \
            : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));                             \
    }
#define RUN(name, form, D, A, B, factors, addends) run_case(form, name, factors, addends);

FORMS(DEFINE)

__global__ void doubles(const u32* a, const u32* b, const u32* c, u32* out) {
    const double* in = mine<const double>(c) + 2 * threadIdx.x;
    double* d = mine<double>(out) + 2 * threadIdx.x;
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%4, %5};"
        : "=d"(d[0]), "=d"(d[1])
        : "d"(mine<const double>(a)[threadIdx.x]), "d"(mine<const double>(b)[threadIdx.x]), "d"(in[0]), "d"(in[1]));
}

/// Compilers write a zero accumulator as literals.
__global__ void from_zero(const u32* a, const u32* b, const u32*, u32* out) {
    float* d = mine<float>(out) + 4 * threadIdx.x;
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %4}, {%5}, {%6, %6, %6, %6};"
        : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])
        : "r"(mine<const u32>(a)[threadIdx.x]), "r"(mine<const u32>(b)[threadIdx.x]), "f"(0.0F));
}

__global__ void load_matrices(const u32* a, const u32*, const u32*, u32* out) {
    __shared__ __align__(16) u32 tile[kWords];
    for (u32 i = threadIdx.x; i < kWords; i += 32) tile[i] = mine<const u32>(a)[i];
    __syncwarp();
    const u32* row = tile + threadIdx.x * 37 % 256 * 4;
    const auto at = static_cast<u32>(__cvta_generic_to_shared(row));
    u32* d = mine<u32>(out) + 16 * threadIdx.x;
#define LOAD(form, list, address, ...) \
    asm volatile("ldmatrix.sync.aligned.m8n8." form " " list ";" : __VA_ARGS__ : address : "memory")
    LOAD("x1.shared.b16", "{%0}, [%1]", "r"(at), "=r"(d[0]));
    LOAD("x2.shared.b16", "{%0, %1}, [%2]", "r"(at), "=r"(d[1]), "=r"(d[2]));
    LOAD("x4.shared.b16", D4 ", [%4]", "r"(at), "=r"(d[3]), "=r"(d[4]), "=r"(d[5]), "=r"(d[6]));
    LOAD("x1.trans.shared.b16", "{%0}, [%1 + 16]", "r"(at - 16), "=r"(d[7]));
    LOAD("x2.trans.b16", "{%0, %1}, [%2]", "l"(row), "=r"(d[8]), "=r"(d[9]));
    LOAD("x4.trans.shared.b16", D4 ", [%4]", "r"(at), "=r"(d[10]), "=r"(d[11]), "=r"(d[12]), "=r"(d[13]));
}

__global__ void move_matrix(const u32* a, const u32*, const u32*, u32* out) {
    u32 word = mine<const u32>(a)[threadIdx.x];
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(word));
    mine<u32>(out)[threadIdx.x] = word;
}

int main(int argc, char**) {
    verbose = argc > 1;
    FORMS(RUN)
    run_case("m8n8k4.row.col.f64.f64.f64.f64", doubles, F64, F64);
    run_case("from zero", from_zero, F16, F32);
    run_case("ldmatrix", load_matrices, Bits, Bits);
    run_case("movmatrix", move_matrix, Bits, Bits);
}
