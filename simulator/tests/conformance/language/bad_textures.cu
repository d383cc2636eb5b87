// What cudaCreateTextureObject refuses, and with which code.
#include "cases.cuh"

void attempt(const char* name, const cudaResourceDesc& resource, bool filtered = false, bool as_fractions = false) {
    cudaTextureDesc how{};
    how.filterMode = filtered ? cudaFilterModeLinear : cudaFilterModePoint;
    how.readMode = as_fractions ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    cudaTextureObject_t texture = 0;
    std::printf("%s: %s\n", name, cudaGetErrorName(cudaCreateTextureObject(&texture, &resource, &how, nullptr)));
}

template <typename T>
cudaResourceDesc array_of() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
    cudaResourceDesc resource{};
    CUDA_CHECK(cudaMallocArray(&resource.res.array.array, &format, 8, 5));
    return resource;
}

int main() {
    attempt("filtered integers", array_of<int4>(), true);
    attempt("ints as fractions", array_of<int4>(), false, true);
    attempt("floats as fractions", array_of<float4>(), false, true);
    int* d_values = zeroed(640);
    cudaResourceDesc plain{cudaResourceTypeLinear};
    plain.res.linear = {d_values, cudaCreateChannelDesc<float4>(), 1600};
    attempt("filtered plain memory", plain, true);
    plain.res.linear.devPtr = d_values + 4;
    attempt("unaligned memory", plain);
    cudaResourceDesc pitched{cudaResourceTypePitch2D};
    pitched.res.pitch2D = {d_values, cudaCreateChannelDesc<float4>(), 8, 5, 144};
    attempt("unaligned pitch", pitched);
    attempt("no array", {});
}
