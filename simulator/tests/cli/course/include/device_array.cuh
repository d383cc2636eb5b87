// A course's helper header: a finding about its memory belongs at the line that made the array.
#pragma once

#include <cstddef>

template <typename T>
class DeviceArray {
public:
    explicit DeviceArray(std::size_t count) {
        cudaMalloc(&data_, count * sizeof(T));  // the helper's own line
    }
    ~DeviceArray() { cudaFree(data_); }
    DeviceArray(const DeviceArray&) = delete;
    DeviceArray& operator=(const DeviceArray&) = delete;

    T* data() const { return data_; }

private:
    T* data_ = nullptr;
};
