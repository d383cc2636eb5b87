// Four ways to overlap the steps of a job. Each only queues the work: the caller
// waits for it.
#pragma once

#include <cstdint>
#include <vector>

#include "ceil_div.cuh"
#include "device_buffer.cuh"
#include "handles.cuh"
#include "steps.cuh"

// region: deal
// d_slots has room for one chunk for each stream.
inline void deal(Job job, size_t chunk_size, float* d_slots,
                 const std::vector<Stream>& streams) {
    for (size_t c = 0; c < job.chunks(chunk_size); ++c) {
        const size_t turn = c % streams.size();
        all_three(job.chunk(c, chunk_size), d_slots + turn * chunk_size, streams[turn]);
    }
}
// endregion: deal

// region: pool
inline void deal_from_pool(Job job, size_t chunk_size,
                           const std::vector<Stream>& streams) {
    for (size_t c = 0; c < job.chunks(chunk_size); ++c) {
        const Job chunk = job.chunk(c, chunk_size);
        const Stream& stream = streams[c % streams.size()];
        float* d_data = nullptr;
        CUDA_CHECK(cudaMallocAsync(&d_data, chunk.n * sizeof(float), stream));
        all_three(chunk, d_data, stream);
        CUDA_CHECK(cudaFreeAsync(d_data, stream));
    }
}

inline void let_pool_keep_its_memory() {
    cudaMemPool_t pool = nullptr;
    CUDA_CHECK(cudaDeviceGetDefaultMemPool(&pool, /*device=*/0));
    std::uint64_t most = UINT64_MAX;
    CUDA_CHECK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &most));
}
// endregion: pool

// region: direct
// The job's arrays must come from cudaMallocHost.
inline void without_copies(Job job, cudaStream_t stream) {
    if (job.n == 0) return;
    churn<<<hello::ceil_div(job.n, 256), 256, 0, stream>>>(job.h_in, job.h_out, job.n);
    CUDA_CHECK_LAUNCH();
}
// endregion: direct

// A stream for each step, and a ring of slots on the device for the chunks under way.
class Pipeline {
public:
    Pipeline(size_t chunk_size, size_t slots)
        : chunk_size_(chunk_size), d_slots_(slots * chunk_size), emptied_(slots) {}

    // The work begins and ends here, so this is the stream to wait for.
    cudaStream_t stream() const { return inward_; }

    // region: pipeline
    void queue(Job job) const {
        const size_t chunks = job.chunks(chunk_size_), slots = emptied_.size();
        for (size_t c = 0; c < chunks; ++c) {
            const Job chunk = job.chunk(c, chunk_size_);
            float* d_slot = d_slots_.data() + c % slots * chunk_size_;
            const Event& emptied = emptied_[c % slots];

            if (c >= slots) CUDA_CHECK(cudaStreamWaitEvent(inward_, emptied));
            copy_in(chunk, d_slot, inward_);
            CUDA_CHECK(cudaEventRecord(arrived_, inward_));

            CUDA_CHECK(cudaStreamWaitEvent(working_, arrived_));
            compute(chunk, d_slot, working_);
            CUDA_CHECK(cudaEventRecord(computed_, working_));

            CUDA_CHECK(cudaStreamWaitEvent(outward_, computed_));
            copy_out(chunk, d_slot, outward_);
            CUDA_CHECK(cudaEventRecord(emptied, outward_));

            if (c + 1 == chunks) CUDA_CHECK(cudaStreamWaitEvent(inward_, emptied));
        }
    }
    // endregion: pipeline

private:
    size_t chunk_size_;
    hello::DeviceBuffer<float> d_slots_;
    Stream inward_, working_, outward_;
    Event arrived_, computed_;
    std::vector<Event> emptied_;
};
