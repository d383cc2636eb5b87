// Good and bad ways to time a kernel. With no argument, checks the kernels; with
// --bench, times them; with --profile, launches two at full size, for a profiler.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "arrays.cuh"
#include "bench.cuh"
#include "check.cuh"
#include "compare.h"
#include "kernels.cuh"
#include "timer.cuh"

constexpr size_t kFullSize = size_t{1} << 28;

// region: host_clock
template <typename Work>
double host_ms(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const auto stop = std::chrono::steady_clock::now();
    return std::chrono::duration<double, std::milli>(stop - start).count();
}
// endregion: host_clock

// region: events
template <typename Work>
float event_ms(Work work) {
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));

    CUDA_CHECK(cudaEventRecord(start));
    work();
    CUDA_CHECK(cudaEventRecord(stop));
    CUDA_CHECK(cudaEventSynchronize(stop));

    float ms = 0;
    CUDA_CHECK(cudaEventElapsedTime(&ms, start, stop));
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
    return ms;
}
// endregion: events

int attribute(cudaDeviceAttr which) {
    int device = 0, value = 0;
    CUDA_CHECK(cudaGetDevice(&device));
    CUDA_CHECK(cudaDeviceGetAttribute(&value, which, device));
    return value;
}

void print_peak() {
    // region: peak
    const double hertz = 1e3 * attribute(cudaDevAttrMemoryClockRate);
    const int bits = attribute(cudaDevAttrGlobalMemoryBusWidth);
    const double peak = 2 * hertz * bits / 8;  // two transfers in each cycle
    // endregion: peak
    printf("memory: %d bits at %.0f MHz, at most %.0f GB/s\n", bits, hertz / 1e6,
           peak / 1e9);
    printf("%d multiprocessors at up to %d MHz\n",
           attribute(cudaDevAttrMultiProcessorCount),
           attribute(cudaDevAttrClockRate) / 1000);
}

void launch_add(const Arrays& x, size_t first, size_t n) {
    add<<<blocks_for(n), kThreads>>>(x.a.data() + first, x.b.data() + first,
                                     x.c.data() + first, n);
    CUDA_CHECK_LAUNCH();
}

template <int kSteps>
void launch_churn(const Arrays& x) {
    churn<kSteps><<<blocks_for(x.n), kThreads>>>(x.a.data(), x.c.data(), x.n);
    CUDA_CHECK_LAUNCH();
}

template <int kSteps>
float churned_at(size_t i) {
    return churned<kSteps>(a_at(i));
}

template <int kBatch>
void launch_batches(const Arrays& x, int blocks) {
    add_batches<kBatch><<<blocks, kThreads>>>(x.a.data(), x.b.data(), x.c.data(), x.n);
    CUDA_CHECK_LAUNCH();
}

void check_all(size_t n, int blocks) {
    const Arrays x(n);
    x.check("add", [&] { launch_add(x, 0, n); }, sum_at);
    x.check("churn", [&] { launch_churn<16>(x); }, churned_at<16>);
    x.check("add_batches<1>", [&] { launch_batches<1>(x, blocks); }, sum_at);
    x.check("add_batches<4>", [&] { launch_batches<4>(x, blocks); }, sum_at);
}

// The baseline: a copy that reads and writes `bytes` in all.
double copy_ms(size_t bytes) {
    const hello::DeviceBuffer<char> from(bytes / 2), to(bytes / 2);
    CUDA_CHECK(cudaMemset(from.data(), 1, from.bytes()));
    return hello::median_ms([&] {
        CUDA_CHECK(
            cudaMemcpy(to.data(), from.data(), from.bytes(), cudaMemcpyDeviceToDevice));
    });
}

std::string floats(int power) { return "2^" + std::to_string(power) + " floats"; }

// An addition of 2^power floats, beside a copy of as many bytes.
void report_add(const std::string& name, int power, double ms) {
    const size_t bytes = 3 * sizeof(float) << power;
    hello::report_row({name, floats(power), ms, "cudaMemcpy of as many bytes",
                       copy_ms(bytes), double(bytes)});
}

void report_time(const std::string& name, int power, double ms) {
    hello::report_row({name, floats(power), ms, "", 0});
}

// Must come before any other launch of `add`, so its check comes after it.
void time_spread(const Arrays& x) {
    const auto launch = [&] { launch_add(x, 0, size_t{1} << 22); };
    const float first = event_ms(launch);
    std::vector<float> times(1001);
    for (float& ms : times) ms = event_ms(launch);
    std::sort(times.begin(), times.end());
    x.check("add", [&] { launch_add(x, 0, x.n); }, sum_at);
    report_time("first launch", 22, first);
    report_time("slowest of the rest", 22, times.back());
    report_time("median", 22, times[times.size() / 2]);
    report_time("fastest", 22, times.front());
}

void time_clocks(const Arrays& x) {
    const auto launch = [&] { launch_add(x, 0, x.n); };
    CUDA_CHECK(cudaDeviceSynchronize());
    // region: no_wait
    const double no_wait = host_ms(launch);
    // endregion: no_wait
    // region: waiting
    CUDA_CHECK(cudaDeviceSynchronize());  // let earlier work finish
    const double waiting = host_ms([&] {
        launch();
        CUDA_CHECK(cudaDeviceSynchronize());
    });
    // endregion: waiting
    const double events = event_ms(launch);
    report_add("host clock", 28, no_wait);
    report_add("host clock, waiting", 28, waiting);
    report_add("events", 28, events);
}

void time_sizes(const Arrays& x) {
    for (const int power : {8, 12, 16, 20, 24, 28}) {
        const size_t n = size_t{1} << power;
        const double ms = hello::median_ms([&] { launch_add(x, 0, n); });
        hello::report_row({"size", floats(power), ms, "", 0, 12.0 * n});
    }
    constexpr size_t kPiece = size_t{1} << 21;
    size_t run = 0;
    const double same = hello::median_ms([&] { launch_add(x, 0, kPiece); }, 101);
    const double fresh =
        hello::median_ms([&] { launch_add(x, ++run * kPiece % x.n, kPiece); }, 101);
    hello::report_row({"same data each run", floats(21), same, "", 0, 12.0 * kPiece});
    hello::report_row({"new data each run", floats(21), fresh, "", 0, 12.0 * kPiece});
}

template <int kSteps>
void time_churn(const Arrays& x, double baseline_ms) {
    const auto launch = [&] { launch_churn<kSteps>(x); };
    x.check("churn", launch, churned_at<kSteps>);
    hello::report_row({std::to_string(kSteps) + (kSteps == 1 ? " step" : " steps"),
                       floats(28), hello::median_ms(launch),
                       "cudaMemcpy of as many bytes", baseline_ms, 8.0 * x.n,
                       2.0 * kSteps * x.n});
}

template <int... kSteps>
void time_roofline(const Arrays& x) {
    const double baseline_ms = copy_ms(2 * x.a.bytes());
    (time_churn<kSteps>(x, baseline_ms), ...);
}

void time_copies() {
    const Arrays x(size_t{1} << 26);
    const std::vector<float> a = tabulate(a_at, x.n), b = tabulate(b_at, x.n);
    std::vector<float> got(x.n), want(x.n);
    const auto copy_in = [&] {
        CUDA_CHECK(
            cudaMemcpy(x.a.data(), a.data(), x.a.bytes(), cudaMemcpyHostToDevice));
        CUDA_CHECK(
            cudaMemcpy(x.b.data(), b.data(), x.b.bytes(), cudaMemcpyHostToDevice));
    };
    const auto launch = [&] { launch_add(x, 0, x.n); };
    const auto copy_out = [&] {
        CUDA_CHECK(
            cudaMemcpy(got.data(), x.c.data(), x.c.bytes(), cudaMemcpyDeviceToHost));
    };
    const auto all_three = [&] {
        copy_in();
        launch();
        copy_out();
    };
    double cpu[3];
    for (double& ms : cpu) {
        ms = host_ms([&] {
            for (size_t i = 0; i < x.n; ++i) want[i] = a[i] + b[i];
        });
    }
    std::sort(cpu, cpu + 3);
    all_three();
    if (!hello::report_match(got, want)) exit(EXIT_FAILURE);
    report_time("copy a and b in", 26, hello::median_ms(copy_in, 3));
    report_time("the kernel", 26, hello::median_ms(launch));
    report_time("copy c out", 26, hello::median_ms(copy_out, 3));
    report_time("all three", 26, hello::median_ms(all_three, 3));
    report_time("one CPU core", 26, cpu[1]);
}

// A grid of so many blocks for each multiprocessor sets the occupancy.
template <int kBatch>
void time_occupancy(const Arrays& x) {
    for (const int blocks_on_each : {1, 2, 4, 8}) {
        const int blocks = blocks_on_each * attribute(cudaDevAttrMultiProcessorCount);
        const auto launch = [&] { launch_batches<kBatch>(x, blocks); };
        x.check("add_batches", launch, sum_at);
        report_add(std::to_string(blocks_on_each * kThreads / 32) +
                       " warps, batches of " + std::to_string(kBatch),
                   28, hello::median_ms(launch));
    }
}

void bench() {
    {
        const Arrays x(kFullSize);
        time_spread(x);
        time_clocks(x);
        time_sizes(x);
        time_roofline<1, 4, 16, 32, 64, 128, 256, 1024>(x);
        time_copies();
        time_occupancy<1>(x);
        time_occupancy<4>(x);
        report_add("one thread an element", 28,
                   hello::median_ms([&] { launch_add(x, 0, x.n); }));
    }
    constexpr size_t kHuge = 2 * kFullSize + 3;  // more than 2^31 bytes an array
    size_t free = 0, total = 0;
    CUDA_CHECK(cudaMemGetInfo(&free, &total));
    if (free < 13 * kHuge) {
        printf("too little memory to check %zu elements\n", kHuge);
        return;
    }
    check_all(kHuge, 1024);
}

void profile() {
    const Arrays x(kFullSize);
    launch_add(x, 0, x.n);
    launch_churn<1024>(x);
    CUDA_CHECK(cudaDeviceSynchronize());
}

void check_small() {
    print_peak();
    for (const size_t n : {0, 1, 31, 1000, 2048, 10'007}) check_all(n, 2);
    puts("every kernel matches at every size");
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
