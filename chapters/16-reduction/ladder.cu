// Checks every kernel at awkward sizes. The options need a GPU: --bench times the
// kernels beside CUB, --ones and --repeat show their rounding, and --profile launches
// them on a large array, for a profiler.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"
#include "kernels.cuh"
#include "timer.cuh"

#ifdef HELLO_BENCH
#include <cub/device/device_reduce.cuh>
#endif

constexpr size_t kFullSize = size_t{1} << 28;

size_t blocks_for(size_t n) {
    return std::max<size_t>(1, hello::ceil_div(n, kThreads));
}

// region: passes
using Pass = void (*)(const float* x, size_t n, float* partials);

void sum_in_passes(Pass pass, const float* x, size_t n, float* scratch, float* total) {
    while (n > kThreads) {
        const size_t blocks = blocks_for(n);
        pass<<<blocks, kThreads>>>(x, n, scratch);
        CUDA_CHECK_LAUNCH();
        x = scratch;
        n = blocks;
        scratch += blocks;
    }
    pass<<<1, kThreads>>>(x, n, total);
    CUDA_CHECK_LAUNCH();
}
// endregion: passes

// As many blocks as the GPU can hold at once.
template <typename Kernel>
size_t resident_blocks(Kernel kernel) {
    int sms = 0, per_sm = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    CUDA_CHECK(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, kernel, kThreads, 0));
    return static_cast<size_t>(sms) * per_sm;
}

// Each turns 24 random bits into an element.
float one(unsigned /*bits*/) { return 1; }
float fraction(unsigned bits) { return bits / 16777216.0f; }
// -3, -1, 1 or 3. Their sums stay small and whole, so they are exact in any order.
float small_odd(unsigned bits) { return 2.0f * (bits >> 22) - 3; }

struct Rung {
    std::string name;
    std::function<void()> launch;
    int timed_runs = 21;
};

// An array, its sum on the CPU, and every way of summing it on the GPU. A long array
// repeats one stretch of prime length, so that gigabytes are quick to make and to sum.
class Ladder {
public:
    Ladder(size_t n, float (*element)(unsigned), size_t offset = 0)
        : n_(n), offset_(offset), x_(offset + n), scratch_(2 * blocks_for(n)) {
        std::vector<float> stretch(std::min<size_t>(n, 1'000'003));
        uint64_t state = 1;
        for (size_t i = 0; i < stretch.size(); ++i) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            stretch[i] = element(state >> 40);
            const size_t copies = n / stretch.size() + (i < n % stretch.size() ? 1 : 0);
            want_ += static_cast<double>(copies) * stretch[i];
        }
        CUDA_CHECK(cudaMemcpy(x(), stretch.data(), stretch.size() * sizeof(float),
                              cudaMemcpyHostToDevice));
        for (size_t done = stretch.size(); done < n; done *= 2) {
            CUDA_CHECK(cudaMemcpy(x() + done, x(),
                                  std::min(done, n - done) * sizeof(float),
                                  cudaMemcpyDeviceToDevice));
        }
    }

    // The kernels with loops get no more than max_blocks.
    std::vector<Rung> rungs(size_t max_blocks = SIZE_MAX) const {
        const size_t most = std::min(max_blocks, blocks_for(n_));
        const size_t loop_blocks = std::min(most, resident_blocks(sum_loop));
        const size_t wide_blocks = std::min(most, resident_blocks(sum_single_pass));
        float* total = total_.data();
        const auto atomic = [this, total] {
            CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(float)));
            sum_atomic<<<blocks_for(n_), kThreads>>>(x(), n_, total);
        };
        const auto passes = [this, total](Pass pass) {
            return [this, total, pass] {
                sum_in_passes(pass, x(), n_, scratch_.data(), total);
            };
        };
        const auto loop = [this, total, loop_blocks] {
            CUDA_CHECK(cudaMemsetAsync(total, 0, sizeof(float)));
            sum_loop<<<loop_blocks, kThreads>>>(x(), n_, total);
        };
        const auto single_pass = [this, total, wide_blocks] {
            sum_single_pass<<<wide_blocks, kThreads>>>(x(), n_, scratch_.data(),
                                                       finished_.data(), total);
        };
        return {{"an atomic an element", atomic, 1},
                {"tree of neighbours", passes(sum_neighbours)},
                {"tree of halves", passes(sum_halves)},
                {"shuffles", passes(sum_shuffles)},
                {"a loop first", loop},
                {"wide loads, single pass", single_pass}};
    }

    float result(const Rung& rung) const {
        CUDA_CHECK(cudaMemset(total_.data(), 0xff, sizeof(float)));  // NaN
        rung.launch();
        CUDA_CHECK_LAUNCH();
        return total_.to_host()[0];
    }

    double want() const { return want_; }

    // Ends the program unless the sum is exactly right.
    void check(const Rung& rung) const {
        if (result(rung) == want_) return;
        printf("mismatch: %s, on %zu elements\n", rung.name.c_str(), n_);
        exit(EXIT_FAILURE);
    }

#ifdef HELLO_BENCH
    double time_library() const {
        size_t bytes = 0;
        const auto run = [&](void* scratch) {
            CUDA_CHECK(cub::DeviceReduce::Sum(scratch, bytes, x(), total_.data(), n_));
        };
        run(nullptr);
        const hello::DeviceBuffer<char> scratch(bytes);
        const Rung rung{"CUB", [&] { run(scratch.data()); }};
        check(rung);
        return hello::median_ms(rung.launch);
    }
#endif

private:
    float* x() const { return x_.data() + offset_; }

    size_t n_, offset_;
    double want_ = 0;
    hello::DeviceBuffer<float> x_, scratch_, total_{1};
    hello::DeviceBuffer<unsigned> finished_{std::vector<unsigned>{0}};
};

void check_small() {
    // The chapter shows the counters of the first size, which is one block's worth.
    for (const size_t n : {256, 0, 1, 2, 31, 257, 1000, 13003}) {
        const Ladder ladder(n, small_odd, n % 4);
        const std::vector<Rung> rungs = ladder.rungs(3);
        for (const Rung& rung : rungs) ladder.check(rung);
        ladder.check(rungs.back());  // again: it must have reset its counter
    }
    puts("every kernel matches at every size");
}

void show_ones() {
    const Ladder ladder(100'000'000, one);
    for (const Rung& rung : ladder.rungs()) {
        printf("%-24s %9.0f\n", rung.name.c_str(), ladder.result(rung));
    }
}

void show_repeats() {
    const Ladder ladder(size_t{1} << 24, fraction);
    printf("%-24s %7s %12s %12s\n", "30 runs each", "answers", "lowest", "highest");
    for (const Rung& rung : ladder.rungs()) {
        std::set<float> answers;
        for (int run = 0; run < 30; ++run) answers.insert(ladder.result(rung));
        printf("%-24s %7zu %12.1f %12.1f\n", rung.name.c_str(), answers.size(),
               *answers.begin(), *answers.rbegin());
    }
    printf("%-32s %12.1f\n", "the CPU, in double", ladder.want());
}

void check_all(size_t n, size_t offset) {
    const Ladder ladder(n, small_odd, offset);
    for (const Rung& rung : ladder.rungs()) ladder.check(rung);
}

#ifdef HELLO_BENCH
void bench() {
    check_all(2 * kFullSize + 5, 1);  // more than 2^31 bytes
    const Ladder ladder(kFullSize, small_odd);
    const double baseline_ms = ladder.time_library();
    for (const Rung& rung : ladder.rungs()) {
        ladder.check(rung);
        hello::report_row({rung.name, "2^28 floats",
                           hello::median_ms(rung.launch, rung.timed_runs),
                           "cub::DeviceReduce", baseline_ms, 4.0 * kFullSize});
    }
}
#else
void bench() { hello::bench_needs("CUB"); }
#endif

void profile() { check_all(kFullSize, 0); }

int main(int argc, char** argv) {
    return hello::bench_main(
        argc, argv, check_small, bench,
        {{"--ones", show_ones}, {"--repeat", show_repeats}, {"--profile", profile}});
}
