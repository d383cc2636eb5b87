// Checks every kernel at awkward sizes. With --bench, times them beside CUB; with
// --profile, launches each once on a large array, for a profiler.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "bench.cuh"
#include "check.cuh"
#include "commonest.cuh"
#include "device_buffer.cuh"
#include "kernels.cuh"
#include "timer.cuh"

#ifdef HELLO_BENCH
#include <cub/device/device_histogram.cuh>
#endif

constexpr int kThreads = 512;

struct Rung {
    const char* name;
    void (*kernel)(const Byte*, size_t, unsigned*);
    int timed_runs;
};

const Rung kRungs[] = {{"global atomics", count_global, 1},
                       {"a copy a block", count_private, 21},
                       {"16 bytes a load", count_wide, 21},
                       {"a copy a lane", count_lanes, 21}};

// As many blocks as the GPU can hold at once.
int resident_blocks(const Rung& rung) {
    int sms = 0, per_sm = 0;
    CUDA_CHECK(cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0));
    CUDA_CHECK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, rung.kernel,
                                                             kThreads, 0));
    return sms * per_sm;
}

enum class Spread { kUniform, kSkewed };

// Random bytes on the device, and the CPU's count of them. A long input repeats one
// stretch of prime length, so that gigabytes are quick to make and to count.
class Input {
public:
    Input(size_t n, Spread spread, size_t offset = 0)
        : n_(n), offset_(offset), data_(offset + n), bins_(kBins), want_(kBins) {
        std::vector<Byte> stretch(std::min<size_t>(n, 1'000'003));
        uint64_t state = 1;
        for (size_t i = 0; i < stretch.size(); ++i) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            const bool zero = spread == Spread::kSkewed && (state >> 32) % 10 != 0;
            stretch[i] = zero ? 0 : state >> 56;
            want_[stretch[i]] += n / stretch.size() + (i < n % stretch.size() ? 1 : 0);
        }
        CUDA_CHECK(
            cudaMemcpy(data(), stretch.data(), stretch.size(), cudaMemcpyHostToDevice));
        for (size_t done = stretch.size(); done < n; done *= 2) {
            CUDA_CHECK(cudaMemcpy(data() + done, data(), std::min(done, n - done),
                                  cudaMemcpyDeviceToDevice));
        }
    }

    void count(const Rung& rung, int blocks) const {
        CUDA_CHECK(cudaMemsetAsync(bins_.data(), 0, bins_.bytes()));
        rung.kernel<<<blocks, kThreads>>>(data(), n_, bins_.data());
        CUDA_CHECK_LAUNCH();
    }

    // Ends the program unless every bin is right.
    void check(const Rung& rung, int blocks) const {
        count(rung, blocks);
        require(bins_.to_host() == want_, rung.name);
    }

    void check_commonest(int blocks) const {
        // region: call
        const int byte = commonest_of<cuda::memory_order_acq_rel>(data(), n_, blocks);
        // endregion: call
        require(byte == std::max_element(want_.begin(), want_.end()) - want_.begin(),
                "the commonest byte");
    }

#ifdef HELLO_BENCH
    double time_library() const {
        size_t bytes = 0;
        const auto run = [&](void* scratch) {
            CUDA_CHECK(cub::DeviceHistogram::HistogramEven(
                scratch, bytes, data(), bins_.data(), kBins + 1, 0, kBins,
                static_cast<int>(n_)));
        };
        run(nullptr);
        const hello::DeviceBuffer<char> scratch(bytes);
        run(scratch.data());
        require(bins_.to_host() == want_, "CUB");
        return hello::median_ms([&] { run(scratch.data()); });
    }
#endif

private:
    Byte* data() const { return data_.data() + offset_; }

    void require(bool right, const char* name) const {
        if (right) return;
        printf("mismatch: %s, on %zu bytes\n", name, n_);
        exit(EXIT_FAILURE);
    }

    size_t n_, offset_;
    hello::DeviceBuffer<Byte> data_;
    hello::DeviceBuffer<unsigned> bins_;
    std::vector<unsigned> want_;
};

void check_small() {
    // The chapter shows the counters of these first four launches.
    const Input shown(16384, Spread::kUniform);
    for (const Rung& rung : kRungs) shown.check(rung, 2);

    for (const size_t n : {0, 1, 31, 1000, 25013}) {
        const Input input(n, n == 1000 ? Spread::kSkewed : Spread::kUniform, n % 7);
        const int blocks = n == 1000 ? 3 : 1;
        for (const Rung& rung : kRungs) input.check(rung, blocks);
        input.check_commonest(3);
    }
    puts("every kernel matches at every size");
}

#ifdef HELLO_BENCH
void check_huge() {
    const Input input((size_t{1} << 31) + 21, Spread::kUniform, 3);
    for (const Rung& rung : kRungs) input.check(rung, resident_blocks(rung));
}

void time_rungs(Spread spread) {
    constexpr size_t kFullSize = size_t{1} << 29;
    const Input input(kFullSize, spread);
    const double baseline_ms = input.time_library();
    const std::string suffix = spread == Spread::kSkewed ? ", skewed" : "";
    for (const Rung& rung : kRungs) {
        const int blocks = resident_blocks(rung);
        input.check(rung, blocks);
        const double ms =
            hello::median_ms([&] { input.count(rung, blocks); }, rung.timed_runs);
        hello::report_row({rung.name + suffix, "2^29 bytes", ms, "cub::DeviceHistogram",
                           baseline_ms, 1.0 * kFullSize});
    }
}

void bench() {
    check_huge();
    time_rungs(Spread::kSkewed);
    time_rungs(Spread::kUniform);
}
#else
void bench() { hello::bench_needs("CUB"); }
#endif

void profile() {
    const Input input(size_t{1} << 27, Spread::kUniform);
    for (const Rung& rung : kRungs) input.check(rung, resident_blocks(rung));
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
