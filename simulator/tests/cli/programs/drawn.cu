// Launches whose counters and pictures are known by hand.
// </script><img src=x onerror="document.title='markup'"> <!-- /*DATA*/
#include <initializer_list>

constexpr int kSide = 32, kLarge = 1 << 18;

__global__ void transpose(const float* in, float* out) {
    __shared__ float tile[kSide][kSide];
    const unsigned x = threadIdx.x, y = threadIdx.y;
    tile[y][x] = in[y * kSide + x];  // the row
    __syncthreads();
    out[y * kSide + x] = tile[x][y];  // the column
}

__global__ void count_odd(int* total, int* last) {
    if (threadIdx.x % 2 == 1) {  // the branch
        for (unsigned i = 0; i < threadIdx.x % 4; ++i) atomicAdd(total, 1);
    }
    if (threadIdx.x == 0) {
        *static_cast<volatile int*>(last) = 5;
        *static_cast<volatile int*>(last) = 6;
    }
}

__global__ void number(int* data) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = i;
}

int main() {
    float host[kSide * kSide], *in = nullptr, *out = nullptr;
    for (int i = 0; i < kSide * kSide; ++i) host[i] = i + 0.5F;
    cudaMalloc(&in, sizeof host);
    cudaMalloc(&out, sizeof host);
    cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
    transpose<<<1, dim3(kSide, kSide)>>>(in, out);

    int *total = nullptr, *last = nullptr, *large = nullptr;
    cudaMalloc(&total, sizeof(int));
    cudaMalloc(&last, sizeof(int));
    cudaMemset(total, 0, sizeof(int));
    count_odd<<<1, 64>>>(total, last);

    cudaMalloc(&large, (kLarge + 10) * sizeof(int));
    for (int i = 0; i < 5; ++i) number<<<kLarge / 256, 256>>>(large);
    cudaDeviceSynchronize();
    for (void* array : {(void*)in, (void*)out, (void*)total, (void*)last, (void*)large}) cudaFree(array);
}
