// One thread follows a chain of indices through each kind of memory. Checks where it
// ends; with --bench, times a million steps.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "bench.cuh"
#include "check.cuh"
#include "device_buffer.cuh"
#include "timer.cuh"

constexpr int kSmall = 256;  // Entries in a table of 1 KiB.
constexpr int kHop = 67;     // Far enough that each step lands on another cache line.

__constant__ int constant_next[kSmall];

// region: global
__global__ void chase_global(const int* next, int steps, int* end) {
    int i = threadIdx.x;
    for (int step = 0; step < steps; ++step) i = next[i];
    *end = i;
}
// endregion: global

__global__ void chase_local(const int* next, int steps, int* end) {
    int table[kSmall];
    for (int i = 0; i < kSmall; ++i) table[i] = next[i];
    int i = threadIdx.x;
    for (int step = 0; step < steps; ++step) i = table[i];
    *end = i;
}

__global__ void chase_shared(const int* next, int steps, int* end) {
    __shared__ int table[kSmall];
    for (int i = 0; i < kSmall; ++i) table[i] = next[i];
    int i = threadIdx.x;
    for (int step = 0; step < steps; ++step) i = table[i];
    *end = i;
}

__global__ void chase_constant(int steps, int* end) {
    int i = threadIdx.x;
    for (int step = 0; step < steps; ++step) i = constant_next[i];
    *end = i;
}

std::vector<int> make_chain(int entries) {
    std::vector<int> next(entries);
    for (int i = 0; i < entries; ++i) next[i] = (i + kHop) % entries;
    return next;
}

class Course {
public:
    explicit Course(bool timed) : timed_(timed), steps_(timed ? 1'000'000 : 1000) {}

    // Calls launch(next, steps, end) on a chain of so many entries.
    template <typename Launch>
    void run(const char* name, int entries, Launch launch) {
        hello::DeviceBuffer<int> d_next(make_chain(entries));
        hello::DeviceBuffer<int> d_end(std::vector<int>{-1});
        const auto chase = [&] {
            launch(d_next.data(), steps_, d_end.data());
            CUDA_CHECK_LAUNCH();
        };
        chase();
        const bool right = d_end.to_host()[0] == steps_ * kHop % entries;
        printf("%-18s %s\n", name, right ? "match" : "MISMATCH");
        if (!right) exit(EXIT_FAILURE);
        if (!timed_) return;

        const double ms = hello::median_ms(chase, 5);
        if (first_ms_ == 0) first_ms_ = ms;
        hello::report_row({name, "10^6 reads", ms, "global, 256 MiB", first_ms_});
    }

private:
    bool timed_;
    int steps_;
    double first_ms_ = 0;
};

void prefer_shared_percent(int percent) {
    CUDA_CHECK(cudaFuncSetAttribute(
        chase_global, cudaFuncAttributePreferredSharedMemoryCarveout, percent));
}

void chase_all(bool timed) {
    Course course(timed);

    const auto global = [](const int* next, int steps, int* end) {
        chase_global<<<1, 1>>>(next, steps, end);
    };
    if (timed) {
        course.run("global, 256 MiB", 1 << 26, global);
        course.run("global, 4 MiB", 1 << 20, global);
        prefer_shared_percent(100);
        course.run("global, 128 KiB, carve-out 100%", 1 << 15, global);
        prefer_shared_percent(0);
        course.run("global, 128 KiB, carve-out 0%", 1 << 15, global);
    }
    course.run("global, 1 KiB", kSmall, global);
    course.run("local, 1 KiB", kSmall, [](const int* next, int steps, int* end) {
        chase_local<<<1, 1>>>(next, steps, end);
    });

    CUDA_CHECK(cudaMemcpyToSymbol(constant_next, make_chain(kSmall).data(),
                                  sizeof(constant_next)));
    course.run("constant, 1 KiB", kSmall, [](const int*, int steps, int* end) {
        chase_constant<<<1, 1>>>(steps, end);
    });
    course.run("shared, 1 KiB", kSmall, [](const int* next, int steps, int* end) {
        chase_shared<<<1, 1>>>(next, steps, end);
    });
}

void check_small() { chase_all(/*timed=*/false); }
void bench() { chase_all(/*timed=*/true); }

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench);
}
