// What divergence costs, and three ways for lanes to trade values. Checks each kernel
// on small arrays. With --bench, checks and times them on large ones; with --profile,
// runs each just once on those.
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"

constexpr int kThreads = 256;
constexpr int kShort = 32, kLong = 2048;

__device__ size_t thread_index() { return size_t(blockIdx.x) * kThreads + threadIdx.x; }

// region: jobs
// Arithmetic that takes time in proportion to `steps`, and touches no memory.
__host__ __device__ float churn(float x, int steps) {
    for (int k = 0; k < steps; ++k) x = fmaf(x, x, -1.9f);
    return x;
}

__global__ void run_jobs(const int* steps, float* out, size_t n) {
    const size_t i = thread_index();
    if (i < n) out[i] = churn(threadIdx.x / 256.0f, steps[i]);
}
// endregion: jobs

// Different arithmetic, at the same cost.
__host__ __device__ float whisk(float x, int steps) {
    for (int k = 0; k < steps; ++k) x = fmaf(-x, x, 1.8f);
    return x;
}

// region: branch
__global__ void take_sides(const int* side, float* out, size_t n) {
    const size_t i = thread_index();
    if (i >= n) return;
    const float x = threadIdx.x / 256.0f;
    if (side[i] == 0) {
        out[i] = churn(x, kLong);
    } else {
        out[i] = whisk(x, kLong);
    }
}
// endregion: branch

// region: network
// Each lane brings one card, and lane k leaves with the k-th smallest.
// trade(card, flip) must return the card of lane `lane ^ flip`.
template <typename Trade>
__device__ int sort_hand(int card, Trade trade) {
    constexpr int kFlips[] = {1, 3, 1, 7, 2, 1, 15, 4, 2, 1, 31, 8, 4, 2, 1};
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (const int flip : kFlips) {
        const int theirs = trade(card, flip);
        card = lane < (lane ^ flip) ? min(card, theirs) : max(card, theirs);
    }
    return card;
}
// endregion: network

// region: shared
template <bool kWholeBlock>
__global__ void sort_by_shared(const int* in, int* out, size_t n) {
    __shared__ int table[kThreads];
    const auto wait = [] { kWholeBlock ? __syncthreads() : __syncwarp(); };
    const size_t i = thread_index();
    const int sorted = sort_hand(i < n ? in[i] : INT_MAX, [&](int card, int flip) {
        table[threadIdx.x] = card;
        wait();  // until my partner's card is down
        const int theirs = table[threadIdx.x ^ flip];
        wait();  // until my partner has seen mine
        return theirs;
    });
    if (i < n) out[i] = sorted;
}
// endregion: shared

// region: shuffle
__global__ void sort_by_shuffle(const int* in, int* out, size_t n) {
    const size_t i = thread_index();
    const int sorted = sort_hand(i < n ? in[i] : INT_MAX, [](int card, int flip) {
        return __shfl_xor_sync(0xffffffff, card, flip);
    });
    if (i < n) out[i] = sorted;
}
// endregion: shuffle

// Inputs and answers repeat with this period, so that the host can work out the answers
// for a large array quickly. It is a multiple of kThreads.
constexpr size_t kPeriod = 1009 * kThreads;

unsigned scramble(unsigned x) {
    x = (x ^ x >> 16) * 0x45d9f3bu;
    x = (x ^ x >> 16) * 0x45d9f3bu;
    return x ^ x >> 16;
}

template <typename T>
__global__ void repeat(const T* pattern, T* out, size_t n) {
    const size_t i = thread_index();
    if (i < n) out[i] = pattern[i % kPeriod];
}

// The last `tail` elements are compared with the end of `expected`, after its period.
template <typename T>
__global__ void verify(const T* got, const T* expected, size_t n, size_t tail,
                       int* wrong) {
    const size_t i = thread_index();
    if (i >= n) return;
    const size_t place = i < n - tail ? i % kPeriod : kPeriod + i - (n - tail);
    if (got[i] != expected[place]) *wrong = 1;
}

// One kernel on one input: in[i] = pattern[i % kPeriod].
template <typename T>
class Trial {
public:
    using Kernel = void (*)(const int*, T*, size_t);

    // answers(in, count) is the CPU's version of the kernel.
    template <typename Answers>
    Trial(const char* name, Kernel kernel, const std::vector<int>& pattern, size_t n,
          Answers answers)
        : kernel_(kernel), in_(n), out_(n), blocks_(hello::ceil_div(n, kThreads)) {
        const bool right = n <= kPeriod ? check_on_host(pattern, answers)
                                        : check_on_device(pattern, answers);
        if (right) return;
        fprintf(stderr, "%s: wrong for n = %zu\n", name, n);
        std::exit(EXIT_FAILURE);
    }

    double ms() const {
        return hello::median_ms([&] { launch(); }, 11);
    }

    double copy_ms() const {
        return hello::median_ms([&] {
            CUDA_CHECK(cudaMemcpyAsync(out_.data(), in_.data(), in_.bytes(),
                                       cudaMemcpyDeviceToDevice));
        });
    }

private:
    void launch() const {
        if (blocks_ == 0) return;
        kernel_<<<blocks_, kThreads>>>(in_.data(), out_.data(), in_.size());
        CUDA_CHECK_LAUNCH();
    }

    template <typename Answers>
    bool check_on_host(const std::vector<int>& pattern, Answers answers) const {
        CUDA_CHECK(cudaMemcpy(in_.data(), pattern.data(), in_.bytes(),
                              cudaMemcpyHostToDevice));
        CUDA_CHECK(cudaMemset(out_.data(), 0xff, out_.bytes()));
        launch();
        return out_.to_host() == answers(pattern.data(), in_.size());
    }

    template <typename Answers>
    bool check_on_device(const std::vector<int>& pattern, Answers answers) const {
        const size_t n = in_.size(), tail = n % kThreads;
        std::vector<T> expected = answers(pattern.data(), kPeriod);
        for (const T value : answers(pattern.data() + (n - tail) % kPeriod, tail)) {
            expected.push_back(value);
        }
        const hello::DeviceBuffer<int> d_pattern(pattern), wrong(std::vector<int>{0});
        const hello::DeviceBuffer<T> d_expected(expected);
        repeat<<<blocks_, kThreads>>>(d_pattern.data(), in_.data(), n);
        CUDA_CHECK_LAUNCH();
        CUDA_CHECK(cudaMemset(out_.data(), 0xff, out_.bytes()));
        launch();
        verify<<<blocks_, kThreads>>>(out_.data(), d_expected.data(), n, tail,
                                      wrong.data());
        CUDA_CHECK_LAUNCH();
        return wrong.to_host()[0] == 0;
    }

    Kernel kernel_;
    hello::DeviceBuffer<int> in_;
    hello::DeviceBuffer<T> out_;
    unsigned blocks_;
};

std::vector<int> make_pattern(size_t n, int (*value)(unsigned)) {
    std::vector<int> pattern(std::min(n, kPeriod));
    for (size_t i = 0; i < pattern.size(); ++i) pattern[i] = value(i);
    return pattern;
}

struct Arrangement {
    const char* name;
    int (*value)(unsigned i);
};

// region: arrangements
const Arrangement kJobs[] = {
    {"all long", [](unsigned) { return kLong; }},
    {"1 in 32, evenly", [](unsigned i) { return i % 32 ? kShort : kLong; }},
    {"1 in 32, at random",
     [](unsigned i) { return scramble(i) % 32 ? kShort : kLong; }},
    {"1 in 32, together", [](unsigned i) { return i / 256 % 32 ? kShort : kLong; }},
};

const Arrangement kSides[] = {
    {"all on one side", [](unsigned) { return 0; }},
    {"alternate threads", [](unsigned i) { return int(i % 2); }},
    {"runs of 16", [](unsigned i) { return int(i / 16 % 2); }},
    {"runs of 32", [](unsigned i) { return int(i / 32 % 2); }},
    {"one lane differs", [](unsigned i) { return int(i % 32 == 0); }},
};
// endregion: arrangements

// Runs a kernel whose inputs are `usual` and one other value, in each arrangement.
template <size_t kCount>
void try_arrangements(Trial<float>::Kernel kernel, const Arrangement (&list)[kCount],
                      int usual, float (*result)(float x, bool is_usual), size_t n,
                      bool timed) {
    float results[2][kThreads];
    for (int t = 0; t < kThreads; ++t) {
        for (const bool is_usual : {false, true}) {
            results[is_usual][t] = result(t / 256.0f, is_usual);
        }
    }
    const auto answers = [&](const int* in, size_t count) {
        std::vector<float> out(count);
        for (size_t i = 0; i < count; ++i)
            out[i] = results[in[i] == usual][i % kThreads];
        return out;
    };
    double first_ms = 0;
    for (const auto& [name, value] : list) {
        const Trial<float> trial(name, kernel, make_pattern(n, value), n, answers);
        if (!timed) continue;
        const double ms = trial.ms();
        if (first_ms == 0) first_ms = ms;
        hello::report_row(hello::Row{name, "2^26 threads", ms, list[0].name, first_ms});
    }
}

void try_divergence(size_t n, bool timed) {
    try_arrangements(
        take_sides, kSides, 0,
        [](float x, bool zero) { return zero ? churn(x, kLong) : whisk(x, kLong); }, n,
        timed);
    try_arrangements(
        run_jobs, kJobs, kLong,
        [](float x, bool is_long) { return churn(x, is_long ? kLong : kShort); }, n,
        timed);
}

void try_sorts(size_t n, bool timed) {
    const auto cards = make_pattern(n, [](unsigned i) { return int(scramble(i + 1)); });
    const auto answers = [](const int* in, size_t count) {
        std::vector<int> out(in, in + count);
        for (size_t i = 0; i < count; i += 32) {
            std::sort(out.data() + i, out.data() + std::min(i + 32, count));
        }
        return out;
    };
    const auto attempt = [&](const char* name, Trial<int>::Kernel kernel) {
        const Trial<int> trial(name, kernel, cards, n, answers);
        if (!timed) return;
        hello::report_row(hello::Row{name, "2^28 ints", trial.ms(), "cudaMemcpy",
                                     trial.copy_ms(), 2.0 * sizeof(int) * n});
    };
    attempt("shared, block barrier", sort_by_shared<true>);
    attempt("shared, warp barrier", sort_by_shared<false>);
    attempt("shuffle", sort_by_shuffle);
}

void try_full_size(bool timed) {
    try_divergence(size_t{1} << 26, timed);
    try_sorts(size_t{1} << 28, timed);
}

void bench() {
    constexpr size_t kHuge = (size_t{1} << 29) + 77;  // more than 2^31 bytes
    try_divergence(kHuge, false);
    try_sorts(kHuge, false);
    try_full_size(true);
}

void profile() { try_full_size(false); }

void check_small() {
    for (const size_t n : {256, 0, 1, 31, 301}) {
        try_divergence(n, false);
        try_sorts(n, false);
        printf("n = %-4zu match\n", n);
    }
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
