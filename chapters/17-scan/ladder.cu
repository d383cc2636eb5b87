// Checks every scan against the CPU's. With --bench, times them beside CUB's; with
// --profile, runs those that work in tiles once each, at full size.
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "one_pass.cuh"

#ifdef HELLO_BENCH
#include <cub/device/device_scan.cuh>
#endif

using Buffer = hello::DeviceBuffer<unsigned>;

struct Rung {
    const char* name;
    void (*scan)(const unsigned* in, unsigned* out, size_t n, unsigned* scratch);
};

constexpr Rung kRungs[] = {
    {"doubling", scan_by_doubling},
    {"small tiles", scan_in_small_tiles},
    {"large tiles", scan_in_large_tiles},
    {"chain", scan_in_one_pass<false, 1>},
    {"look-back", scan_in_one_pass<true, 1>},
    {"look-back, a sector each", scan_in_one_pass<true, 4>},
};
constexpr size_t kFullSize = size_t{1} << 28;

__host__ __device__ unsigned scrambled(size_t i) {
    const unsigned bits = static_cast<unsigned>(i + 1) * 2654435761U;
    return (bits ^ bits >> 15) * 2246822519U;
}

__global__ void fill(unsigned* in, size_t n) {
    const size_t i = thread_number();
    if (i < n) in[i] = scrambled(i);
}

// A scan is right if each sum exceeds the one before it by its own element.
__global__ void find_errors(const unsigned* in, const unsigned* out, size_t n,
                            unsigned* found) {
    const size_t i = thread_number();
    if (i < n && out[i] - (i > 0 ? out[i - 1] : 0) != in[i]) atomicOr(found, 1);
}

struct Arrays {
    size_t n;
    Buffer in, out, scratch;

    // The scratch is as large as the hungriest rung needs, at any n.
    explicit Arrays(size_t n) : n(n), in(n), out(n), scratch(n + 64) {
        if (n > 0) fill<<<hello::ceil_div(n, kThreads), kThreads>>>(in.data(), n);
        CUDA_CHECK_LAUNCH();
    }

    void run(const Rung& rung) const {
        rung.scan(in.data(), out.data(), n, scratch.data());
    }

    void run_afresh(const Rung& rung) const {
        if (n > 0) CUDA_CHECK(cudaMemset(out.data(), 0xff, out.bytes()));
        run(rung);
    }

    void check_on_device(const Rung& rung) const {
        run_afresh(rung);
        const Buffer found(std::vector<unsigned>(1));
        find_errors<<<hello::ceil_div(n, kThreads), kThreads>>>(in.data(), out.data(),
                                                                n, found.data());
        CUDA_CHECK_LAUNCH();
        if (found.to_host()[0] == 0) return;
        fprintf(stderr, "%s is wrong for %zu elements\n", rung.name, n);
        exit(EXIT_FAILURE);
    }
};

// Ends the program unless the scan matches the CPU's.
void check_on_host(const Rung& rung, size_t n) {
    std::vector<unsigned> want(n);
    for (size_t i = 0; i < n; ++i) want[i] = scrambled(i);
    std::partial_sum(want.begin(), want.end(), want.begin());
    const Arrays arrays(n);
    arrays.run_afresh(rung);
    const std::vector<unsigned> got = arrays.out.to_host();
    if (got == want) return;
    printf("%s, %zu elements: ", rung.name, n);
    hello::report_match(got, want);
    exit(EXIT_FAILURE);
}

#ifdef HELLO_BENCH
void bench() {
    {
        const Arrays huge(2 * kFullSize + 12345);  // more than 2^31 bytes
        for (const Rung& rung : kRungs) huge.check_on_device(rung);
    }
    const Arrays arrays(kFullSize);
    const Rung library{"cub::DeviceScan", [](const unsigned* in, unsigned* out,
                                             size_t n, unsigned* scratch) {
                           size_t bytes = n * sizeof(unsigned);
                           CUDA_CHECK(cub::DeviceScan::InclusiveSum(
                               scratch, bytes, in, out, static_cast<int>(n)));
                       }};
    arrays.check_on_device(library);
    const float library_ms = hello::median_ms([&] { arrays.run(library); });
    const auto report = [&](const char* name, float ms) {
        hello::report_row({name, "2^28 integers", ms, library.name, library_ms,
                           2.0 * arrays.in.bytes()});
    };

    report("a plain copy", hello::median_ms([&] {
               CUDA_CHECK(cudaMemcpyAsync(arrays.out.data(), arrays.in.data(),
                                          arrays.in.bytes(), cudaMemcpyDeviceToDevice));
           }));
    for (const Rung& rung : kRungs) {
        arrays.check_on_device(rung);
        report(rung.name, hello::median_ms([&] { arrays.run(rung); }));
    }
}
#else
void bench() { hello::bench_needs("CUB"); }
#endif

void profile() {
    const Arrays arrays(kFullSize);
    for (const Rung& rung : kRungs) {
        if (rung.scan != scan_by_doubling) arrays.check_on_device(rung);
    }
}

void check_small() {
    for (const Rung& rung : kRungs) {
        for (const size_t n : {0, 1, 31, 257, 1000, kTile, 2 * kTile + 3}) {
            check_on_host(rung, n);
        }
        // Three levels of small tiles, and more large ones than a warp has lanes.
        if (rung.scan != scan_by_doubling) check_on_host(rung, 34 * kTile + 5);
        printf("%-26smatch\n", rung.name);
    }
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
