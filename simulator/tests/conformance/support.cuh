// What the conformance programs need around their kernels.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

inline void require_success(cudaError_t status, const char* file, int line) {
    if (status == cudaSuccess) return;
    std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorName(status));
    std::exit(EXIT_FAILURE);
}

#define CUDA_CHECK(call) require_success((call), __FILE__, __LINE__)

template <typename T>
class DeviceArray {
public:
    explicit DeviceArray(std::size_t count) : count_(count) {
        T* allocated = nullptr;
        CUDA_CHECK(cudaMalloc(&allocated, bytes()));
        data_.reset(allocated);
    }
    explicit DeviceArray(const std::vector<T>& values) : DeviceArray(values.size()) {
        CUDA_CHECK(cudaMemcpy(data(), values.data(), bytes(), cudaMemcpyDefault));
    }

    T* data() const { return data_.get(); }
    std::size_t size() const { return count_; }
    std::size_t bytes() const { return count_ * sizeof(T); }
    std::vector<T> to_host() const {
        std::vector<T> values(count_);
        CUDA_CHECK(cudaMemcpy(values.data(), data(), bytes(), cudaMemcpyDefault));
        return values;
    }

private:
    std::size_t count_;
    std::unique_ptr<T, cudaError_t (*)(void*)> data_{nullptr, cudaFree};
};
