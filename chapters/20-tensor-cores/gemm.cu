// Checks every product on small matrices. With --bench, checks and times them on large
// ones. With --profile, runs each once, at full size.
#include <cstdio>
#include <string>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "cublas_baseline.cuh"
#include "kernels.cuh"
#include "problem.cuh"
#include "wmma.cuh"

struct Rung {
    const char* name;
    void (*kernel)(Halves, Halves, Floats);
    int stages = 0;                        // in dynamic shared memory
    int height = kHeight, width = kWidth;  // of a block's tile
    int threads = kThreads;

    int shared_bytes() const { return stages * sizeof(Stage<true>); }

    // Why the kernel can't take this shape, or nullptr if it can.
    const char* objection(int m, int n, int k) const {
        if (k % 8 != 0) return "k must be a multiple of 8";
        if (kernel == gemm_wmma && (m % 16 != 0 || n % 16 != 0 || k % 16 != 0)) {
            return "every side must be a multiple of 16";
        }
        return nullptr;
    }

    void operator()(Halves a, Halves b, Floats c) const {
        const unsigned tiles =
            hello::ceil_div(c.rows, height) * hello::ceil_div(c.columns, width);
        if (tiles == 0) return;
        kernel<<<tiles, threads, shared_bytes()>>>(a, b, c);
        CUDA_CHECK_LAUNCH();
    }
};

const Rung kRungs[] = {
    {"WMMA", gemm_wmma, 0, 32, 64, 256},
    {"mma.sync", gemm_tiled<true, false>},
    {"ldmatrix", gemm_tiled<false, false>},
    {"swizzle", gemm_tiled<false, true>},
    {"two stages", gemm_pipelined<2>, 2},
    {"three stages", gemm_pipelined<3>, 3},
    {"early fragments, two stages", gemm_early<2>, 2},
    {"early fragments, three stages", gemm_early<3>, 3},
    {"spread copies", gemm_spread, 3},
};

// Applies for each kernel's shared memory, and leaves out those that ask too much.
std::vector<Rung> rungs_that_fit() {
    int limit = 0;
    CUDA_CHECK(
        cudaDeviceGetAttribute(&limit, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
    std::vector<Rung> rungs;
    for (const Rung& rung : kRungs) {
        if (rung.shared_bytes() > limit) {
            fprintf(stderr, "%s: left out, for want of shared memory\n", rung.name);
            continue;
        }
        CUDA_CHECK(cudaFuncSetAttribute(rung.kernel,
                                        cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        rung.shared_bytes()));
        rungs.push_back(rung);
    }
    return rungs;
}

void check_shape(const std::vector<Rung>& rungs, int m, int n, int k) {
    printf("%3d x %3d x %3d  ", m, n, k);
    if (const char* objection = rungs.back().objection(m, n, k)) {
        printf("refused: %s\n", objection);
        return;
    }
    const Problem problem(m, n, k);
    std::string refusals;
    for (const Rung& rung : rungs) {
        if (const char* objection = rung.objection(m, n, k)) {
            refusals += std::string(" (not ") + rung.name + ": " + objection + ")";
        } else {
            problem.check(rung.name, rung);
        }
    }
    printf("match%s\n", refusals.c_str());
}

#if HELLO_CUBLAS
constexpr const char* kBaseline = "cublasGemmEx";

// cuBLAS stores matrices column by column, so it sees ours transposed. We ask for the
// transpose of c, which is b times the transpose of a.
struct GemmEx {
    hello::CublasHandle handle;

    void operator()(Halves a, Halves b, Floats c) const {
        const float one = 1, zero = 0;
        hello::check_cublas(cublasGemmEx(
            handle, CUBLAS_OP_T, CUBLAS_OP_N, c.columns, c.rows, a.columns, &one,
            b.data, CUDA_R_16F, b.columns, a.data, CUDA_R_16F, a.columns, &zero, c.data,
            CUDA_R_32F, c.columns, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    }
};

double baseline_ms(const Problem& problem) {
    return problem.checked_ms(kBaseline, GemmEx{});
}

void bench_one(const char* name, const Rung& rung, int m, int n, int k) {
    const Problem problem(m, n, k);
    problem.report(name, rung, kBaseline, baseline_ms(problem));
}

void bench() {
    const std::vector<Rung> rungs = rungs_that_fit();
    bench_one("small", rungs.back(), 1024, 1024, 1024);
    bench_one("large", rungs.back(), 8192, 8192, 8192);
    bench_one("oblong", rungs.back(), 2000, 11008, 4096);
    const Problem problem(4096, 4096, 4096);
    const double baseline = baseline_ms(problem);
    for (const Rung& rung : rungs) problem.report(rung.name, rung, kBaseline, baseline);
}
#else
void bench() { hello::bench_needs_cublas(); }
#endif

// Launches each kernel once at full size, for a profiler to watch.
void profile() {
    const std::vector<Rung> rungs = rungs_that_fit();
    const Problem problem(4096, 4096, 4096);
    for (const Rung& rung : rungs) problem.check(rung.name, rung);
#if HELLO_CUBLAS
    problem.check(kBaseline, GemmEx{});
#endif
}

void check_small() {
    const std::vector<Rung> rungs = rungs_that_fit();
    check_shape(rungs, 128, 256, 256);
    check_shape(rungs, 48, 80, 16);
    check_shape(rungs, 0, 16, 16);
    check_shape(rungs, 16, 16, 0);
    check_shape(rungs, 1, 1, 8);
    check_shape(rungs, 35, 79, 328);
    check_shape(rungs, 131, 258, 72);
    check_shape(rungs, 35, 79, 19);
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
