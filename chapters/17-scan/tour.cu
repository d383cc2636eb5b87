#include <cstdio>
#include <numeric>
#include <vector>

#include "ceil_div.cuh"
#include "compare.h"
#include "device_buffer.cuh"
#include "tiles.cuh"

using Buffer = hello::DeviceBuffer<unsigned>;

__global__ void scan_lanes(unsigned* values) {
    values[threadIdx.x] = warp_scan(values[threadIdx.x]);
}

// region: compact
__global__ void mark_primes(const unsigned* in, unsigned* keep, size_t n) {
    const size_t i = thread_number();
    if (i >= n) return;
    bool prime = in[i] >= 2;
    for (unsigned d = 2; prime && d <= in[i] / d; ++d) prime = in[i] % d != 0;
    keep[i] = prime;
}

// kept is the inclusive scan of keep.
__global__ void scatter(const unsigned* in, const unsigned* keep, const unsigned* kept,
                        unsigned* out, size_t n) {
    const size_t i = thread_number();
    if (i < n && keep[i]) out[kept[i] - 1] = in[i];
}
// endregion: compact

void print(const char* name, const unsigned* values, int count) {
    printf("%-5s", name);
    for (int i = 0; i < count; ++i) printf("%4u", values[i]);
    printf(" ...\n");
}

bool scan_one_tile_both_ways() {
    const std::vector<unsigned> ones(kTile, 1);
    std::vector<unsigned> want(kTile);
    const Buffer in(ones), out(kTile), totals(kTile / kThreads);

    scan_small<<<kTile / kThreads, kThreads>>>(in.data(), out.data(), kTile,
                                               totals.data());
    CUDA_CHECK_LAUNCH();
    for (int i = 0; i < kTile; ++i) want[i] = i % kThreads + 1;
    if (!hello::report_match(out.to_host(), want)) return false;

    scan_large<<<1, kThreads>>>(in.data(), out.data(), kTile, totals.data());
    CUDA_CHECK_LAUNCH();
    std::iota(want.begin(), want.end(), 1);
    return hello::report_match(out.to_host(), want);
}

void scan_digits() {
    std::vector<unsigned> digits(32);
    for (int i = 0; i < 32; ++i)
        digits[i] = "31415926535897932384626433832795"[i] - '0';
    const Buffer values(digits);
    scan_lanes<<<1, 32>>>(values.data());
    CUDA_CHECK_LAUNCH();
    print("in", digits.data(), 14);
    print("out", values.to_host().data(), 14);
}

void keep_primes() {
    const size_t n = 1000;
    std::vector<unsigned> numbers(n);
    std::iota(numbers.begin(), numbers.end(), 0);
    const Buffer in(numbers), keep(n), kept(n), scratch(n / 255 + 8);

    // region: steps
    mark_primes<<<hello::ceil_div(n, kThreads), kThreads>>>(in.data(), keep.data(), n);
    CUDA_CHECK_LAUNCH();
    scan_in_small_tiles(keep.data(), kept.data(), n, scratch.data());
    unsigned count = 0;
    CUDA_CHECK(
        cudaMemcpy(&count, kept.data() + n - 1, sizeof count, cudaMemcpyDeviceToHost));
    const Buffer out(count);
    scatter<<<hello::ceil_div(n, kThreads), kThreads>>>(in.data(), keep.data(),
                                                        kept.data(), out.data(), n);
    CUDA_CHECK_LAUNCH();
    // endregion: steps

    const std::vector<unsigned> primes = out.to_host();
    print("in", numbers.data(), 14);
    print("keep", keep.to_host().data(), 14);
    print("kept", kept.to_host().data(), 14);
    print("out", primes.data(), 14);
    printf("%u primes below %zu; the last is %u\n", count, n, primes.back());
}

int main() {
    if (!scan_one_tile_both_ways()) return EXIT_FAILURE;
    scan_digits();
    keep_primes();
}
