// Every format of device printf, from one thread so that the order is fixed.
#include <cmath>
#include <cstdint>

#include "cases.cuh"

__device__ char in_global[] = "global";
__constant__ char in_constant[] = "constant";

__global__ void formats(const char* nothing, double zero) {
    printf("%d %i %u %o %x %X %c %%\n", -5, 7, -1, 8, 255, 255, 'q');
    printf("[%5d] [%-5d] [%05d] [%+d] [% d] [%.3d] [%#x] [%#o] [%8.3x]\n", 1, 2, -3, 4, 5, 6, 7, 8, 9);
    printf("%hd %hu %ld %lu %lld %llu %llx\n", 70000, -1, -1L << 40, ~0UL, -1LL, 1ULL << 63, ~0ULL);
    printf("%f %e %E %g %G %a %A %lf\n", 1.5F, 12345.678, 1e-300, 0.0001, 1e20, 1.0, 0.1, 2.25);
    printf("[%10.3f] [%-10.1e] [%+.0f] [%#.0f] [%08.2f] [%#g]\n", 3.14159, 2.5e10, 2.5, 3.0, -1.5, 1.0);
    printf("%f %f %f %g %F\n", 1 / zero, -1 / zero, fabs(zero / zero), -zero, 1 / zero);
    printf("%c %f %d %lld %c %f\n", 'a', 1.0, 2, 3LL, 'b', 4.0);
    printf("%p %p\n", reinterpret_cast<void*>(0x1234), nothing);

    __shared__ char in_shared[3];
    char in_local[] = "local";
    in_local[threadIdx.x] = 'L';
    memcpy(in_shared, "sh", 3);
    printf("%s %s %s %s %s [%8s] [%-8s] [%.2s] %s\n", "literal", in_global, in_constant, in_shared, in_local, "a", "b",
           "cde", "结果");
    printf("%s\n", nothing);
    const int none = printf("no arguments, ");
    const int two = printf("%d and %d, ", 1, 2);
    printf("gave %d, %d and %d\n", none, two, printf(nothing));
}

__global__ void lanes_in_order() { printf("%d ", threadIdx.x); }

int main() {
    formats<<<1, 1>>>(nullptr, 0.0);
    lanes_in_order<<<1, 32>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
    printf("\n");
}
