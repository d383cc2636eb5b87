// Checks every kernel at awkward sizes. With --bench, times them beside CUB; with
// --profile, launches a few at full size, for a profiler.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "bench.cuh"
#include "ceil_div.cuh"
#include "check.cuh"
#include "device_buffer.cuh"
#include "kernels.cuh"
#include "timer.cuh"

#if defined(HELLO_BENCH) && __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>
#define HAVE_BASELINE
#endif

constexpr size_t kFullSize = size_t{1} << 28;

// Inputs are made, and results checked, on the device: gigabytes are slow to copy.
__device__ float a_at(size_t i) { return i % 1009; }
__device__ float b_at(size_t i) { return i % 997 * 0.5f; }

__global__ void fill(float* a, float* b, size_t n) {
    const size_t i = thread_index();
    if (i >= n) return;
    a[i] = a_at(i);
    b[i] = b_at(i);
}

__global__ void fill_particles(Particle* p, size_t n) {
    const size_t i = thread_index();
    if (i < n) p[i] = {0, 0, 0, 0, 0, 0, a_at(i), b_at(i)};
}

// The elements that a launch should write: first, first + stride... below first + n.
struct Written {
    size_t n;
    size_t first = 0;
    size_t stride = 1;
};

// Every other element must still be the NaN that it started as.
__global__ void find_wrong(const float* c, size_t size, Written w, int* wrong) {
    const size_t i = thread_index();
    if (i >= size) return;
    const bool written =
        i >= w.first && i < w.first + w.n && (i - w.first) % w.stride == 0;
    if (written ? c[i] != a_at(i) + b_at(i) : !isnan(c[i])) *wrong = 1;
}

struct Rung {
    std::string name;
    Written written;
    std::function<void()> launch;
};

// Arrays of n elements, with room to shift them, and every way of adding them.
class Ladder {
public:
    explicit Ladder(size_t n) : n_(n), a_(n + 4), b_(n + 4), c_(n + 4) {
        fill<<<blocks_for(a_.size()), kThreads>>>(a_.data(), b_.data(), a_.size());
        CUDA_CHECK_LAUNCH();
    }

    Rung every(int stride) const {
        return {"stride " + std::to_string(stride),
                {n_, 0, size_t(stride)},
                [this, stride] {
                    add_every<<<blocks_for(hello::ceil_div(n_, stride)), kThreads>>>(
                        a_.data(), b_.data(), c_.data(), n_, stride);
                }};
    }

    Rung runs() const {
        return {"a run a thread", {n_}, [this] {
                    add_runs<<<blocks_for(hello::ceil_div(n_, kRun)), kThreads>>>(
                        a_.data(), b_.data(), c_.data(), n_);
                }};
    }

    Rung ones() const {
        return {"one float a thread", {n_}, [this] {
                    add_ones<<<blocks_for(n_), kThreads>>>(a_.data(), b_.data(),
                                                           c_.data(), n_);
                }};
    }

    // Misaligned pointers send add() to add_ones.
    Rung shifted() const {
        return {"shifted by one", {n_, 1}, [this] {
                    add(a_.data() + 1, b_.data() + 1, c_.data() + 1, n_);
                }};
    }

    Rung fours() const {
        return {"one float4 a thread", {n_}, [this] {
                    add(a_.data(), b_.data(), c_.data(), n_);
                }};
    }

    Rung fields(Particle* particles) const {
        fill_particles<<<blocks_for(n_), kThreads>>>(particles, n_);
        CUDA_CHECK_LAUNCH();
        return {"array of structs", {n_}, [this, particles] {
                    add_fields<<<blocks_for(n_), kThreads>>>(particles, c_.data(), n_);
                }};
    }

    Rung columns() const {
        Particles particles{};
        particles.kinetic = a_.data();
        particles.potential = b_.data();
        return {"struct of arrays", {n_}, [this, particles] {
                    add_columns<<<blocks_for(n_), kThreads>>>(particles, c_.data(), n_);
                }};
    }

#ifdef HAVE_BASELINE
    Rung library() const {
        return {"cub::DeviceTransform", {n_}, [this] {
                    CUDA_CHECK(cub::DeviceTransform::Transform(
                        cuda::std::make_tuple(a_.data(), b_.data()), c_.data(), n_,
                        cuda::std::plus<float>{}));
                }};
    }
#endif

    // Ends the program unless every element of the result is right.
    void check(const Rung& rung) const {
        CUDA_CHECK(cudaMemset(c_.data(), 0xff, c_.bytes()));
        rung.launch();
        CUDA_CHECK_LAUNCH();
        const hello::DeviceBuffer<int> wrong(std::vector<int>{0});
        find_wrong<<<blocks_for(c_.size()), kThreads>>>(c_.data(), c_.size(),
                                                        rung.written, wrong.data());
        CUDA_CHECK_LAUNCH();
        if (wrong.to_host()[0] == 0) return;
        printf("mismatch: %s, on %zu elements\n", rung.name.c_str(), n_);
        exit(EXIT_FAILURE);
    }

    void check_arrays() const {
        for (const Rung& rung :
             {every(1), every(8), runs(), shifted(), ones(), columns(), fours()})
            check(rung);
    }

    double time(const Rung& rung) const {
        check(rung);
        return hello::median_ms(rung.launch);
    }

private:
    size_t n_;
    hello::DeviceBuffer<float> a_, b_, c_;
};

#ifdef HAVE_BASELINE
void time_particles() {
    constexpr size_t kCount = (size_t{1} << 26) + 1;  // more than 2^31 bytes of structs
    const Ladder ladder(kCount);
    const hello::DeviceBuffer<Particle> particles(kCount);
    const Rung library = ladder.library();
    const double baseline_ms = ladder.time(library);
    for (const Rung& rung : {ladder.fields(particles.data()), ladder.columns()}) {
        hello::report_row({rung.name, "2^26 + 1 particles", ladder.time(rung),
                           library.name, baseline_ms, 12.0 * kCount});
    }
}

void time_arrays() {
    const Ladder ladder(kFullSize);
    // These do different amounts of work, so they have no one baseline.
    for (const int stride : {1, 2, 4, 8, 16, 32, 64}) {
        const Rung rung = ladder.every(stride);
        hello::report_row({rung.name, "2^28 floats", ladder.time(rung), "", 0});
    }
    const Rung library = ladder.library();
    const double baseline_ms = ladder.time(library);
    for (const Rung& rung :
         {ladder.runs(), ladder.shifted(), ladder.ones(), ladder.fours()}) {
        hello::report_row({rung.name, "2^28 floats", ladder.time(rung), library.name,
                           baseline_ms, 12.0 * kFullSize});
    }
}

void check_huge() {
    constexpr size_t kHuge = 2 * kFullSize + 3;  // more than 2^31 bytes an array
    size_t free = 0, total = 0;
    CUDA_CHECK(cudaMemGetInfo(&free, &total));
    if (free < 13 * kHuge) {
        printf("too little memory to check %zu elements\n", kHuge);
        return;
    }
    Ladder(kHuge).check_arrays();
}

void bench() {
    check_huge();
    time_particles();
    time_arrays();
}
#else
void bench() {
    hello::bench_needs(
        "cub::DeviceTransform",
        "Compile with CUDA 13 and -DHELLO_BENCH, as ./hello bench does.");
}
#endif

void profile() {
    const Ladder ladder(kFullSize);
    for (const int stride : {1, 8, 16, 32}) ladder.check(ladder.every(stride));
    ladder.check(ladder.runs());
}

void check_small() {
    for (const size_t n : {0, 1, 2, 3, 4, 31, 1000, 1025, 8195}) {
        const Ladder ladder(n);
        const hello::DeviceBuffer<Particle> particles(n);
        ladder.check_arrays();
        ladder.check(ladder.fields(particles.data()));
    }
    puts("every kernel matches at every size");
}

int main(int argc, char** argv) {
    return hello::bench_main(argc, argv, check_small, bench, {{"--profile", profile}});
}
