// Built once for sm_80 alone, and once for several architectures, of which the device's must run.
#include "cases.cuh"

__global__ void architecture(int* out) {
#ifdef __CUDA_ARCH__
    *out = __CUDA_ARCH__;
#endif
}
CASE(the_devices_own) {
    int* out = fresh(1);
    architecture<<<1, 1>>>(out);
    require(fetch(out) == 800);
}
