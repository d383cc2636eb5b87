// Checks every way of running the job on small arrays. With --bench, checks and times
// them on large ones.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "bench.cuh"
#include "compare.h"
#include "graph.cuh"
#include "overlap.cuh"

constexpr size_t kChunk = size_t{1} << 22;  // floats
constexpr size_t kSlots = 4;                // and as many streams to deal to
constexpr int kRuns = 9;
constexpr const char* kBaseline = "pinned, one stream";

// Each of churn's steps rounds by at most 2^-24 of a value that only grows.
constexpr double kTolerance = kSteps * 0x1p-24;

// The same random input in both kinds of host memory, with room for the results.
class Arrays {
public:
    explicit Arrays(size_t n) : in_(n), out_(n), pinned_in_(n), pinned_out_(n) {
        std::minstd_rand random(22);
        std::uniform_real_distribution<float> value(0, 900);
        for (float& x : in_) x = value(random);
        std::copy(in_.begin(), in_.end(), pinned_in_.data());
    }

    Job pageable() { return {in_.data(), out_.data(), in_.size()}; }
    Job pinned() { return {pinned_in_.data(), pinned_out_.data(), in_.size()}; }

private:
    std::vector<float> in_, out_;
    PinnedFloats pinned_in_, pinned_out_;
};

// Runs the job once, and ends the program unless every element is right.
template <typename QueueWork>
void check(const char* name, Job job, QueueWork queue_work) {
    std::fill_n(job.h_out, job.n, NAN);
    queue_work();
    CUDA_CHECK(cudaDeviceSynchronize());

    // The steps add up to a geometric series.
    const double scale = std::pow(double{kDecay}, kSteps);
    const double shift = (1 - scale) / (1 - double{kDecay});
    for (size_t i = 0; i < job.n; ++i) {
        const double got = job.h_out[i], want = scale * job.h_in[i] + shift;
        if (hello::is_close(got, want, kTolerance)) continue;
        fprintf(stderr, "%s: element %zu of %zu is %g, and should be %g\n", name, i,
                job.n, got, want);
        std::exit(EXIT_FAILURE);
    }
}

// Calls visit(name, job, queue_work) for each rung, from the first to the last.
template <typename Visit>
void climb(Arrays& arrays, size_t chunk_size, Visit visit) {
    const Job pageable = arrays.pageable(), job = arrays.pinned();
    const hello::DeviceBuffer<float> whole(job.n), slots(kSlots * chunk_size);
    const std::vector<Stream> streams(kSlots);
    const Pipeline pipeline(chunk_size, kSlots);
    const Graph graph(pipeline.stream(), [&] { pipeline.queue(job); });

    visit("pageable", pageable, [&] { all_three(pageable, whole.data(), streams[0]); });
    visit("pinned", job, [&] { all_three(job, whole.data(), streams[0]); });
    visit("dealt", job, [&] { deal(job, chunk_size, slots.data(), streams); });
    visit("dealt, from a pool", job, [&] { deal_from_pool(job, chunk_size, streams); });
    visit("pipeline, as a graph", job, [&] { graph.launch(pipeline.stream()); });
    visit("pipeline", job, [&] { pipeline.queue(job); });
    visit("zero-copy", job, [&] { without_copies(job, streams[0]); });
}

void check_size(size_t n, size_t chunk_size) {
    Arrays arrays(n);
    climb(arrays, chunk_size,
          [](const char* name, Job job, auto work) { check(name, job, work); });
    printf("n = %4zu, chunks of %3zu: every rung matches\n", n, chunk_size);
}

void print_chains() {
    // region: chains
    constexpr size_t kChunks = 8, kSize = 100;
    Arrays arrays(kChunks * kSize);
    for (const size_t slots : {1, 2, 3, 4}) {
        const Pipeline pipeline(kSize, slots);
        const Graph graph(pipeline.stream(), [&] { pipeline.queue(arrays.pinned()); });
        printf("ring of %zu: %zu nodes, longest chain %d\n", slots, graph.nodes(),
               graph.longest_chain());
    }
    // endregion: chains
}

// Waits in every run, so that the host's time spent queuing is part of the result.
template <typename QueueWork>
double job_ms(QueueWork queue_work) {
    const auto run = [&] {
        queue_work();
        CUDA_CHECK(cudaDeviceSynchronize());
    };
    return hello::median_ms(run, kRuns);
}

double baseline_ms(Job job) {
    const hello::DeviceBuffer<float> whole(job.n);
    const Stream stream;
    return job_ms([&] { all_three(job, whole.data(), stream); });
}

// Checks and times a way of running the job.
template <typename QueueWork>
void report(const char* name, const std::string& size, Job job, double baseline,
            QueueWork queue_work) {
    check(name, job, queue_work);
    hello::report_row({name, size, job_ms(queue_work), kBaseline, baseline});
}

// The link by itself: each direction, and both together.
void bench_copies(Arrays& arrays, const std::string& size) {
    const Job pageable = arrays.pageable(), job = arrays.pinned();
    const hello::DeviceBuffer<float> a(job.n), b(job.n);
    const Stream one, other;
    const auto row = [&](const char* name, int directions, auto work) {
        hello::report_row(
            {name, size, job_ms(work), "", 0, 1.0 * directions * a.bytes()});
    };
    row("pageable in", 1, [&] { copy_in(pageable, a.data(), one); });
    row("pageable out", 1, [&] { copy_out(pageable, a.data(), one); });
    row("pinned in", 1, [&] { copy_in(job, b.data(), one); });
    row("pinned out", 1, [&] { copy_out(job, b.data(), one); });
    row("pinned, both at once", 2, [&] {
        copy_in(job, a.data(), one);
        copy_out(job, b.data(), other);
    });
}

void bench_chunk_sizes(Job job, double baseline) {
    for (const int power : {14, 18, 22, 26}) {
        const Pipeline pipeline(size_t{1} << power, kSlots);
        report("pipeline, by chunk size", "chunks of 2^" + std::to_string(power), job,
               baseline, [&] { pipeline.queue(job); });
    }
}

void bench_other_size(size_t n, const std::string& size) {
    Arrays arrays(n);
    const Job job = arrays.pinned();
    const Pipeline pipeline(kChunk, kSlots);
    const double baseline = baseline_ms(job);
    report("pipeline, by array size", size, job, baseline,
           [&] { pipeline.queue(job); });
    report("zero-copy, by array size", size, job, baseline,
           [&] { without_copies(job, pipeline.stream()); });
}

// Chunks so small that the host can hardly queue them as fast as they are done.
void bench_small_chunks() {
    Arrays arrays(size_t{1} << 22);
    const Job job = arrays.pinned();
    const Pipeline pipeline(size_t{1} << 15, kSlots);
    const Graph graph(pipeline.stream(), [&] { pipeline.queue(job); });
    const double baseline = baseline_ms(job);
    const std::string size = "2^22 floats, chunks of 2^15";
    report("call by call", size, job, baseline, [&] { pipeline.queue(job); });
    report("one graph", size, job, baseline, [&] { graph.launch(pipeline.stream()); });
}

void bench() {
    bench_small_chunks();
    bench_other_size(size_t{1} << 24, "2^24 floats");
    bench_other_size(100'000'007, "100,000,007 floats");

    Arrays arrays(size_t{1} << 28);
    const std::string size = "2^28 floats";
    bench_copies(arrays, size);
    bench_chunk_sizes(arrays.pinned(), baseline_ms(arrays.pinned()));
    // The link's speed drifts, so each set of rows gets a fresh baseline.
    const double baseline = baseline_ms(arrays.pinned());
    climb(arrays, kChunk, [&](const char* name, Job job, auto work) {
        report(name, size, job, baseline, work);
    });
}

void check_small() {
    for (const size_t n : {0, 1, 300, 301, 3001}) check_size(n, 300);
    check_size(31, 1);
    print_chains();
}

int main(int argc, char** argv) {
    let_pool_keep_its_memory();
    return hello::bench_main(argc, argv, check_small, bench);
}
