// Texture and surface objects. With --verbose, every value is printed, to find a difference.
#include <cuda_fp16.h>

#include <string>

#include "cases.cuh"

constexpr int kSamples = 256, kWidth = 8, kHeight = 5, kDepth = 3;
bool verbose = false;

/// From well below 0 to well past the extent; every fourth falls on an edge or a centre.
__device__ float coordinate(int axis, float extent) {
    const unsigned random = (threadIdx.x * 2654435761U + axis * 40503U) * 2246822519U >> 16;
    const float texels = threadIdx.x % 4 == 0 ? random % 64 * 0.5F - 12 : random / 4096.0F - 4;
    return texels * extent / kWidth;
}

enum Fetch { k1D, k2D, k3D, kLayered1D, kLayered2D, kGather, kCube, kLevel, kIndexed };

template <typename T>
__global__ void sample(int* out, cudaTextureObject_t texture, Fetch fetch, float extent) {
    const float x = coordinate(0, extent), y = coordinate(1, extent), z = coordinate(2, extent);
    T v{};
    switch (fetch) {
        case k1D: v = tex1D<T>(texture, x); break;
        case k2D: v = tex2D<T>(texture, x, y); break;
        case k3D: v = tex3D<T>(texture, x, y, z); break;
        case kLayered1D: v = tex1DLayered<T>(texture, x, threadIdx.x % 5); break;
        case kLayered2D: v = tex2DLayered<T>(texture, x, y, threadIdx.x % 5); break;
        case kGather: v = tex2Dgather<T>(texture, x, y, 1); break;
        case kCube: v = texCubemap<T>(texture, x - 0.51F, y - 0.47F, z - 0.53F); break;
        case kLevel: v = tex2DLod<T>(texture, x, y, 0); break;
        case kIndexed: v = tex1Dfetch<T>(texture, threadIdx.x - 3); break;
    }
    reinterpret_cast<T*>(out)[threadIdx.x] = v;
}

void show_all(const std::string& name, int* d_out, int count) {
    show(name.c_str(), d_out, count);
    std::vector<int> out(count);
    CUDA_CHECK(cudaMemcpy(out.data(), d_out, count * sizeof(int), cudaMemcpyDeviceToHost));
    for (int i = 0; verbose && i < count; ++i) std::printf("%08x%c", out[i], i % 4 == 3 ? '\n' : ' ');
    CUDA_CHECK(cudaFree(d_out));
}

template <typename T = float4>
void test(const std::string& name, cudaResourceDesc resource, cudaTextureDesc how, Fetch fetch) {
    cudaTextureObject_t texture = 0;
    CUDA_CHECK(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
    int* d_out = zeroed(4 * kSamples);
    sample<T><<<1, kSamples>>>(d_out, texture, fetch, how.normalizedCoords ? 1 : kWidth);
    show_all(name, d_out, 4 * kSamples);
    CUDA_CHECK(cudaDestroyTextureObject(texture));
}

cudaTextureDesc sampler(cudaTextureAddressMode mode, bool linear, bool normalised, bool as_fraction = false) {
    cudaTextureDesc how{};
    for (auto& axis : how.addressMode) axis = mode;
    how.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
    how.normalizedCoords = normalised;
    how.readMode = as_fraction ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    return how;
}

template <typename Channel>
std::vector<Channel> channels(size_t count) {
    std::vector<Channel> values;
    for (unsigned i = 0; i < count; ++i) {
        const int random = static_cast<int>((i + 1) * (i + 7) * 2654435761U) >> 16;
        values.push_back(std::is_integral_v<Channel> ? Channel(random) : Channel(random / 256));
    }
    return values;
}

std::vector<cudaArray_t> arrays;

template <typename Channel = float>
cudaResourceDesc array_of(cudaExtent extent, unsigned flags = 0, int count = 4) {
    const int bits = 8 * sizeof(Channel), more = count == 4 ? bits : 0;
    const auto integer = std::is_signed_v<Channel> ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned;
    const cudaChannelFormatDesc format{bits, count > 1 ? bits : 0, more, more,
                                       std::is_integral_v<Channel> ? integer : cudaChannelFormatKindFloat};
    cudaResourceDesc resource{};
    CUDA_CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
    arrays.push_back(resource.res.array.array);
    cudaMemcpy3DParms copy{};
    copy.extent = {extent.width, std::max<size_t>(extent.height, 1), std::max<size_t>(extent.depth, 1)};
    auto values = channels<Channel>(count * extent.width * copy.extent.height * copy.extent.depth);
    copy.srcPtr = {values.data(), extent.width * count * sizeof(Channel), extent.width, copy.extent.height};
    copy.dstArray = arrays.back();
    copy.kind = cudaMemcpyHostToDevice;
    CUDA_CHECK(cudaMemcpy3D(&copy));
    return resource;
}

void test_modes() {
    const cudaResourceDesc shapes[] = {array_of({kWidth, 0, 0}), array_of({kWidth, kHeight, 0}),
                                       array_of({kWidth, kHeight, kDepth})};
    const char* mode_names[] = {"wrap", "clamp", "mirror", "border"};
    for (const Fetch fetch : {k1D, k2D, k3D}) {
        for (int i = 0; i < 16; ++i) {
            const bool linear = i / 8 != 0, normalised = i / 4 % 2 != 0;
            cudaTextureDesc how = sampler(cudaTextureAddressMode(i % 4), linear, normalised);
            how.borderColor[1] = 2.5F;
            test(std::to_string(fetch + 1) + "D " + (linear ? "linear " : "point ") + mode_names[i % 4] +
                     (normalised ? " normalised" : ""),
                 shapes[fetch], how, fetch);
        }
    }
}

void test_formats() {
    const cudaExtent flat{kWidth, kHeight, 0};
    const cudaTextureDesc point = sampler(cudaAddressModeClamp, false, false),
                          linear = sampler(cudaAddressModeClamp, true, false);
    test<int4>("signed bytes", array_of<signed char>(flat), point, k2D);
    test<int4>("unsigned shorts", array_of<unsigned short>(flat), point, k2D);
    test<int4>("one int", array_of<int>(flat, 0, 1), point, k2D);
    test("two floats", array_of(flat, 0, 2), linear, k2D);
    test("halves", array_of<__half>(flat), point, k2D);
    test("halves, linear", array_of<__half>(flat), linear, k2D);
    for (const bool filtered : {false, true}) {
        const cudaTextureDesc how = sampler(cudaAddressModeClamp, filtered, false, true);
        const std::string suffix = filtered ? " as fractions, linear" : " as fractions";
        test("unsigned bytes" + suffix, array_of<unsigned char>(flat), how, k2D);
        test("signed bytes" + suffix, array_of<signed char>(flat), how, k2D);
        test("unsigned shorts" + suffix, array_of<unsigned short>(flat), how, k2D);
        test("signed shorts" + suffix, array_of<short>(flat), how, k2D);
    }
    test("1D layers", array_of({kWidth, 0, kDepth}, cudaArrayLayered), linear, kLayered1D);
    test("2D layers", array_of({kWidth, kHeight, kDepth}, cudaArrayLayered), linear, kLayered2D);
    test("gather", array_of(flat, cudaArrayTextureGather), point, kGather);
    test("cube map", array_of({kWidth, kWidth, 6}, cudaArrayCubemap), sampler(cudaAddressModeClamp, false, true),
         kCube);
    test("level 0", array_of(flat), linear, kLevel);

    const std::vector<float> values = channels<float>(640);
    float* d_values = nullptr;
    CUDA_CHECK(cudaMalloc(&d_values, values.size() * sizeof(float)));
    CUDA_CHECK(cudaMemcpy(d_values, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice));
    cudaResourceDesc plain{cudaResourceTypeLinear};
    plain.res.linear = {d_values, cudaCreateChannelDesc<float4>(), 100 * sizeof(float4)};
    test("plain memory", plain, point, kIndexed);
    cudaResourceDesc pitched{cudaResourceTypePitch2D};
    pitched.res.pitch2D = {d_values, cudaCreateChannelDesc<float4>(), kWidth, kHeight, 512};
    test("pitched memory", pitched, linear, k2D);

    CUDA_CHECK(cudaFree(d_values));
}

__global__ void write_surfaces(cudaSurfaceObject_t line, cudaSurfaceObject_t flat, cudaSurfaceObject_t solid,
                               cudaSurfaceObject_t layers) {
    const int t = threadIdx.x, x = t % 10 - 1, y = t / 10 - 1;
    if (t % 2 == 0) surf1Dwrite(static_cast<unsigned char>(t), line, t - 2, cudaBoundaryModeZero);
    if (t % 3 == 0) surf2Dwrite(make_float4(t, x, y, 1), flat, x * 16, y, cudaBoundaryModeZero);
    if (x >= 0 && x < kWidth && y >= 0 && y < kHeight) surf3Dwrite(make_short2(t, -t), solid, x * 4, y, t % kDepth);
    if (t == 0) surf2DLayeredwrite(-1, layers, 400, 2, 1, cudaBoundaryModeClamp);
}

__global__ void read_surfaces(int* out, cudaSurfaceObject_t line, cudaSurfaceObject_t flat, cudaSurfaceObject_t solid,
                              cudaSurfaceObject_t layers) {
    const int t = threadIdx.x, x = t % 10 - 1, y = t / 10 - 1;
    const float4 colour = surf2Dread<float4>(flat, x * 16, y, cudaBoundaryModeClamp);
    const short2 pair = surf3Dread<short2>(solid, x * 4, y, t % 4, cudaBoundaryModeZero);
    out[4 * t] = surf1Dread<unsigned char>(line, t - 2, cudaBoundaryModeClamp);
    out[4 * t + 1] = static_cast<int>(colour.x + 3 * colour.y + 5 * colour.z + 7 * colour.w);
    out[4 * t + 2] = pair.x * 3 + pair.y;
    out[4 * t + 3] = surf2DLayeredread<int>(layers, x * 4, y, 1, cudaBoundaryModeZero);
}

void test_surfaces() {
    const unsigned flag = cudaArraySurfaceLoadStore;
    const cudaResourceDesc resources[] = {array_of<unsigned char>({50, 0, 0}, flag, 1),
                                          array_of({kWidth, kHeight, 0}, flag),
                                          array_of<short>({kWidth, kHeight, kDepth}, flag, 2),
                                          array_of<int>({kWidth, kHeight, kDepth}, flag | cudaArrayLayered, 1)};
    cudaSurfaceObject_t s[4];
    for (int i = 0; i < 4; ++i) CUDA_CHECK(cudaCreateSurfaceObject(&s[i], &resources[i]));
    int* d_out = zeroed(4 * 70);
    write_surfaces<<<1, 70>>>(s[0], s[1], s[2], s[3]);
    read_surfaces<<<1, 70>>>(d_out, s[0], s[1], s[2], s[3]);
    show_all("surfaces", d_out, 4 * 70);
    for (const cudaSurfaceObject_t surface : s) CUDA_CHECK(cudaDestroySurfaceObject(surface));
}

int main(int argc, char** argv) {
    verbose = argc > 1 && std::string(argv[1]) == "--verbose";
    test_modes();
    test_formats();
    test_surfaces();
    for (const cudaArray_t array : arrays) CUDA_CHECK(cudaFreeArray(array));
}
