// Races between streams.
#include "cases.cuh"

struct Streams {
    Streams() {
        for (cudaStream_t* stream : {&a, &b, &c}) cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking);
        cudaEventCreate(&event);
    }
    ~Streams() {
        cudaDeviceSynchronize();
        for (cudaStream_t stream : {a, b, c}) cudaStreamDestroy(stream);
        cudaEventDestroy(event);
    }
    void order(cudaStream_t first, cudaStream_t second) const {
        cudaEventRecord(event, first);
        cudaStreamWaitEvent(second, event);
    }

    cudaStream_t a = nullptr, b = nullptr, c = nullptr;
    cudaEvent_t event = nullptr;
};

__global__ void produce(int* out) {
    out[global_id()] = 1;  // error[race]
}
__global__ void consume(const int* in, int* out) {
    out[global_id()] = in[global_id()];  // error[race]
}
// says: cudaStreamWaitEvent
CASE(kernels) {
    int *data = zeros(4096), *out = fresh(4096);
    const Streams streams;
    produce<<<16, 256, 0, streams.a>>>(data);
    consume<<<16, 256, 0, streams.b>>>(data, out);
}

__global__ void increment(int* data) {
    data[global_id()] += 1;  // error[race]
}
CASE(copy_and_kernel) {
    int *data = zeros(64), *source = counting(64);
    const Streams streams;
    cudaMemcpyAsync(data + 63, source, 1, cudaMemcpyDeviceToDevice, streams.a);  // error[race]
    increment<<<1, 64, 0, streams.b>>>(data);
}

CASE(two_sets) {
    int* data = fresh(64);
    const Streams streams;
    cudaMemsetAsync(data, 0, 256, streams.a);  // error[race]
    cudaMemsetAsync(data, 1, 256, streams.b);  // error[race]
}

__global__ void increment_default(int* data) {
    data[global_id()] += 1;  // error[race]
}
CASE(default_stream_and_non_blocking) {
    int* data = zeros(64);
    const Streams streams;
    increment_default<<<1, 64>>>(data);
    increment_default<<<1, 64, 0, streams.a>>>(data);
}

__global__ void increment_late(int* data) {
    data[global_id()] += 1;  // error[race]
}
CASE(event_recorded_too_early) {
    int* data = zeros(64);
    const Streams streams;
    streams.order(streams.a, streams.b);
    increment_late<<<1, 64, 0, streams.a>>>(data);
    increment_late<<<1, 64, 0, streams.b>>>(data);
}

__global__ void step(char* data, int first, int stride) { data[first + global_id() * stride] += 1; }
CASE(events_are_transitive) {
    char* data = zeros<char>(64);
    const Streams streams;
    step<<<1, 64, 0, streams.a>>>(data, 0, 1);
    streams.order(streams.a, streams.b);
    streams.order(streams.b, streams.c);
    step<<<1, 64, 0, streams.c>>>(data, 0, 1);
}

CASE(host_waits_between) {
    char* data = zeros<char>(64);
    const Streams streams;
    step<<<1, 64, 0, streams.a>>>(data, 0, 1);
    cudaStreamSynchronize(streams.a);
    step<<<1, 64, 0, streams.b>>>(data, 0, 1);
}

CASE(interleaved_bytes_and_many_launches) {
    char* data = zeros<char>(128);
    const Streams streams;
    for (int round = 0; round < 2000; ++round) {
        step<<<1, 64, 0, streams.a>>>(data, 0, 2);
        step<<<1, 64, 0, streams.b>>>(data, 1, 2);
    }
}

__global__ void accumulate(const int* in, int* sum) { atomicAdd(sum, in[global_id()]); }
CASE(shared_input_and_atomics) {
    int *in = counting(64), *sum = zeros(1);
    const Streams streams;
    accumulate<<<1, 64, 0, streams.a>>>(in, sum);
    accumulate<<<1, 64, 0, streams.b>>>(in, sum);
}
