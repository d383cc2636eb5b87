// Prints what the runtime answers, so that a recording on a GPU can be compared with a run on the simulator.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

/// Prints the call and its result, and the last error where that differs. Leaves no last error behind.
#define SHOW(...) show(#__VA_ARGS__, (__VA_ARGS__))
#define SHOW_LAUNCH(...) (__VA_ARGS__, std::printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(cudaGetLastError())))
#define VALUE(...) std::printf("%s = %lld\n", #__VA_ARGS__, static_cast<long long>(__VA_ARGS__))
/// For a call that is not the point of the test: says something only if it fails.
#define OK(...) expect_success(#__VA_ARGS__, (__VA_ARGS__))

inline void show(const char* call, cudaError_t result) {
    const cudaError_t last = cudaGetLastError();
    std::printf("%s: %s", call, cudaGetErrorName(result));
    if (last != result) std::printf(" (last error %s)", cudaGetErrorName(last));
    std::printf("\n");
    std::fflush(stdout);
}

inline void expect_success(const char* call, cudaError_t result) {
    if (result != cudaSuccess) show(call, result);
}

inline void print_ints(const char* label, const int* anywhere, int count) {
    std::vector<int> values(count);
    OK(cudaMemcpy(values.data(), anywhere, count * sizeof(int), cudaMemcpyDefault));
    std::printf("%s:", label);
    for (int value : values) std::printf(" %d", value);
    std::printf("\n");
}

/// Holds a stream back until the host opens it, which makes "not finished yet" certain on any GPU.
class Gate {
public:
    explicit Gate(cudaStream_t stream) { OK(cudaLaunchHostFunc(stream, wait, this)); }
    void open() { __atomic_store_n(&open_, true, __ATOMIC_SEQ_CST); }

private:
    static void wait(void* gate) {
        while (!__atomic_load_n(&static_cast<Gate*>(gate)->open_, __ATOMIC_SEQ_CST)) {
        }
    }
    bool open_ = false;
};
