// Checks every rung on small matrices. With --bench, goes on to check and time them on
// large ones. With --profile, runs each once, at full size. With -DSTAND_INS it needs
// no Hopper, and leaves out the last rung.
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#include "bench.cuh"
#include "cublas_baseline.cuh"
#include "ladder.cuh"
#include "product_test.cuh"

struct Rules {
    using Element = half;
    static constexpr bool kTransposedB = true;
    static constexpr auto accepts = hello::within_rounding;

    template <typename Multiply>
    static void call(const Multiply& multiply, const half* a, const half* b, float* c,
                     int m, int n, int k) {
        multiply(Product{a, b, c, m, n, k});
    }
};

using Problem = hello::ProductTest<Rules>;

auto scheduled(const Rung& rung, Schedule schedule = full_schedule()) {
    return [&rung, schedule](const Product& p) { rung(p, schedule); };
}

void check_shape(int m, int n, int k) {
    printf("%3d x %3d x %3d: ", m, n, k);
    const Problem problem(m, n, k);
    // Few blocks and thin bands, so that even a small product goes round every loop.
    const Schedule cramped{2, 2 * kTileM};
    try {
        for (const Rung& rung : kRungs)
            problem.check(rung.name, scheduled(rung, cramped));
        printf("all %zu rungs match\n", std::size(kRungs));
    } catch (const std::invalid_argument& refusal) {
        printf("refused: %s\n", refusal.what());
    }
}

void check_small() {
    check_shape(0, 5, 8);
    check_shape(3, 5, 0);
    check_shape(1, 1, 8);
    check_shape(35, 79, 19);
    check_shape(35, 79, 24);
    check_shape(259, 260, 136);
}

#if HELLO_CUBLAS
constexpr const char* kBaseline = "cublasGemmEx";

// cuBLAS stores matrices column by column, so we ask it for the transpose of C.
struct GemmEx {
    hello::CublasHandle handle;

    void operator()(const Product& p) const {
        const float one = 1, zero = 0;
        hello::check_cublas(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, p.n, p.m,
                                         p.k, &one, p.b, CUDA_R_16F, p.k, p.a,
                                         CUDA_R_16F, p.k, &zero, p.c, CUDA_R_32F, p.n,
                                         CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    }
};

double baseline_ms(const Problem& problem) {
    return problem.checked_ms(kBaseline, GemmEx{});
}

// Checks every rung, and times the last two.
void bench_best(const std::string& name, int m, int n, int k) {
    const Problem problem(m, n, k);
    for (const Rung& rung : kRungs) problem.check(rung.name, scheduled(rung));
    const double baseline = baseline_ms(problem);
    const Rung* last = std::end(kRungs) - 1;
    problem.report((name + ", unpaired").c_str(), scheduled(last[-1]), kBaseline,
                   baseline);
    problem.report(name.c_str(), scheduled(*last), kBaseline, baseline);
}

void bench() {
    check_small();
    bench_best("small", 1024, 1024, 1024);
    bench_best("large", 8192, 8192, 8192);
    bench_best("not square", 3000, 5000, 2008);
    const Problem problem(4096, 4096, 4096);
    const double baseline = baseline_ms(problem);
    for (const Rung& rung : kRungs)
        problem.report(rung.name, scheduled(rung), kBaseline, baseline);
}
#else
void bench() { hello::bench_needs_cublas(); }
#endif

// Launches each kernel once at full size, for a profiler to watch.
void profile() {
    const Problem problem(4096, 4096, 4096);
    for (const Rung& rung : kRungs) problem.check(rung.name, scheduled(rung));
#if HELLO_CUBLAS
    problem.check(kBaseline, GemmEx{});
#endif
}

int main(int argc, char** argv) try {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
} catch (const std::exception& error) {
    fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
