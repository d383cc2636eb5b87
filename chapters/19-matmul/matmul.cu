// Checks every product on small matrices. With --bench, checks and times them on large
// ones. With --profile, runs each once, at full size.
#include <cstdio>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "cublas_baseline.cuh"
#include "patches.cuh"
#include "problem.cuh"
#include "simple.cuh"
#include "tall.cuh"

struct Rung {
    using Kernel = void (*)(Matrix, Matrix, Matrix);

    const char* name;
    int side;  // of a block's tile
    dim3 block;
    Kernel for_any_rows;
    Kernel for_aligned_rows = for_any_rows;

    void operator()(Matrix a, Matrix b, Matrix c) const {
        const unsigned tiles =
            hello::ceil_div(c.rows, side) * hello::ceil_div(c.columns, side);
        if (tiles == 0) return;
        const bool aligned = a.columns % 4 == 0 && b.columns % 4 == 0;
        const Kernel kernel = aligned ? for_aligned_rows : for_any_rows;
        kernel<<<tiles, block>>>(a, b, c);
        CUDA_CHECK_LAUNCH();
    }
};

const Rung kRungs[] = {
    {"naive", 32, dim3(32, 32), matmul_naive},
    {"coalesced", 32, dim3(32, 32), matmul_coalesced},
    {"block tiles", 32, dim3(32, 32), matmul_tiled},
    {"register tiles", kSide, kThreads, matmul_registers},
    {"vector loads", kSide, kThreads, matmul_vectors<SideBySide, false>,
     matmul_vectors<SideBySide, true>},
    {"warp tiles", kSide, kThreads, matmul_vectors<WarpTiles, false>,
     matmul_vectors<WarpTiles, true>},
    {"double buffering", kSide, kThreads, matmul_buffered<false>,
     matmul_buffered<true>},
    {"early operands", kSide, kTallThreads, matmul_tall<false, false>,
     matmul_tall<false, true>},
    {"snaking order", kSide, kTallThreads, matmul_tall<true, false>,
     matmul_tall<true, true>},
};

void check_shape(int m, int n, int k) {
    const Problem problem(m, n, k);
    for (const Rung& rung : kRungs) problem.check(rung.name, rung);
    printf("%3d x %3d x %3d  match\n", m, n, k);
}

#if HELLO_CUBLAS
constexpr const char* kBaseline = "cublasSgemm";

// cuBLAS stores matrices column by column, so it sees ours transposed. The transpose of
// a * b is the transpose of b times that of a.
struct Sgemm {
    hello::CublasHandle handle;

    void operator()(Matrix a, Matrix b, Matrix c) const {
        const float one = 1, zero = 0;
        hello::check_cublas(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, c.columns,
                                        c.rows, a.columns, &one, b.data, b.columns,
                                        a.data, a.columns, &zero, c.data, c.columns));
    }
};

double baseline_ms(const Problem& problem) {
    return problem.checked_ms(kBaseline, Sgemm{});
}

void bench_best(const char* name, int m, int n, int k) {
    const Problem problem(m, n, k);
    problem.report(name, std::end(kRungs)[-1], kBaseline, baseline_ms(problem));
}

void bench() {
    bench_best("small", 1024, 1024, 1024);
    bench_best("large", 8192, 8192, 8192);
    bench_best("oblong", 2000, 11008, 4096);
    bench_best("odd sides", 4095, 4095, 4095);
    const Problem problem(4096, 4096, 4096);
    const double baseline = baseline_ms(problem);
    for (const Rung& rung : kRungs)
        problem.report(rung.name, rung, kBaseline, baseline);
}
#else
void bench() { hello::bench_needs_cublas(); }
#endif

// Launches each kernel once at full size, for a profiler to watch.
void profile() {
    const Problem problem(4096, 4096, 4096);
    for (const Rung& rung : kRungs) problem.check(rung.name, rung);
#if HELLO_CUBLAS
    problem.check(kBaseline, Sgemm{});
#endif
}

void check_small() {
    check_shape(128, 128, 128);
    check_shape(0, 5, 3);
    check_shape(3, 5, 0);
    check_shape(1, 1, 1);
    check_shape(35, 79, 19);
    check_shape(131, 140, 36);
    check_shape(130, 133, 35);
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
