// Many small programs in one, chosen by the argument, since nvcc takes seconds for each file.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

inline std::map<std::string, void (*)()> all_cases;
inline std::vector<void*> allocations;

#define CASE(name)                                                                 \
    static void case_##name();                                                     \
    static const bool added_##name = all_cases.emplace(#name, case_##name).second; \
    static void case_##name()

/// Makes sure that a correct case did the work that it is about.
inline void require(bool condition) {
    if (!condition) std::abort();
}

template <typename T = int>
T* fresh(size_t count) {
    T* pointer = nullptr;
    require(cudaMalloc(&pointer, count * sizeof(T)) == cudaSuccess);
    allocations.push_back(pointer);
    return pointer;
}

inline int* fresh_managed(size_t count) {
    int* pointer = nullptr;
    require(cudaMallocManaged(&pointer, count * sizeof(int)) == cudaSuccess);
    allocations.push_back(pointer);
    return pointer;
}

template <typename T = int>
T* zeros(size_t count) {
    T* pointer = fresh<T>(count);
    cudaMemset(pointer, 0, count * sizeof(T));
    cudaDeviceSynchronize();
    return pointer;
}

/// 0, 1, 2, ...
template <typename T = int>
T* counting(size_t count) {
    std::vector<T> values(count);
    for (size_t i = 0; i < count; ++i) values[i] = static_cast<T>(i);
    T* pointer = fresh<T>(count);
    cudaMemcpy(pointer, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    cudaDeviceSynchronize();
    return pointer;
}

template <typename T>
T fetch(const T* pointer) {
    T value{};
    cudaMemcpy(&value, pointer, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

/// Launches go on `device`, and this brings all of it to the host once they have.
template <typename T>
struct Fetched {
    explicit Fetched(size_t count, T* made = nullptr) : device(made != nullptr ? made : fresh<T>(count)), host(count) {}
    ~Fetched() { cudaMemcpy(host.data(), device, host.size() * sizeof(T), cudaMemcpyDeviceToHost); }
    operator T*() const { return device; }

    T* device;
    std::vector<T> host;
};

__device__ inline int global_id() { return blockIdx.x * blockDim.x + threadIdx.x; }

int main(int argc, char** argv) {  // NOLINT(misc-definitions-in-headers)
    require(argc == 2);
    all_cases.at(argv[1])();
    cudaDeviceSynchronize();
    for (void* pointer : allocations) cudaFree(pointer);
}
