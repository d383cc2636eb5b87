// Wrong on purpose: a third of the photograph stays black.
#include "check.cuh"
#include "device_buffer.cuh"
#include "photo.cuh"

// region: kernel
__global__ void develop(const Pixel* film, Pixel* photo, int width, int height) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        photo[y * width + x] = invert(film[y * width + x]);
    }
}
// endregion: kernel

int main() {
    hello::DeviceBuffer<Pixel> d_film(load_film());
    hello::DeviceBuffer<Pixel> d_photo(kWidth * kHeight);
    CUDA_CHECK(cudaMemset(d_photo.data(), 0, d_photo.bytes()));

    // region: launch
    const dim3 block(16, 16);
    const dim3 grid(hello::ceil_div(kHeight, 16), hello::ceil_div(kWidth, 16));
    develop<<<grid, block>>>(d_film.data(), d_photo.data(), kWidth, kHeight);
    CUDA_CHECK_LAUNCH();
    // endregion: launch

    return save_and_check(d_photo.to_host()) ? 0 : 1;
}
