// What the programming guide does not list is printed as it stands.
#include <cstdint>

#include "cases.cuh"

#pragma nv_diag_suppress 226  // the compiler knows that %y is nothing

__global__ void other_formats() {
    printf("[%*d] [%-*d] [%.*f]\n", 6, 1, 4, 2, 2, 3.14159);
    printf("%zu\n", sizeof(double));
    printf("%y then %d, and %\n", 5);
    printf("%jd\n", static_cast<intmax_t>(-4));
    printf("%td\n", static_cast<ptrdiff_t>(-6));
    printf("%zd %zx\n", static_cast<ptrdiff_t>(-1), size_t{1} << 40);
}

int main() {
    other_formats<<<1, 1>>>();
    CUDA_CHECK(cudaDeviceSynchronize());
}
