#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>

__global__ void draw() {
    curandStatePhilox4_32_10_t state;
    curand_init(0, 0, 0, &state);
    const uint4 bits = curand4(&state);
    printf("%x %x %x %x\n", bits.x, bits.y, bits.z, bits.w);
}

int main() {
    draw<<<1, 1>>>();
    cudaDeviceSynchronize();
    curandGenerator_t generator;
    curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);  // the refusal
    puts("not reached");
}
