// A libcuda.so.1 that claims to have a GPU, for testing how the tools choose one. Only host code can run on it.
#include <cstdio>
#include <cstdlib>

namespace {

// A Tesla T4, if the test asks for one.
bool is_turing() { return std::getenv("STAND_IN_TURING") != nullptr; }

}  // namespace

extern "C" {

int cuInit(unsigned /*flags*/) { return 0; }

int cuDriverGetVersion(int* version) {
    *version = 13000;
    return 0;
}

int cuDeviceGetCount(int* count) {
    *count = 1;
    return 0;
}

int cuGetErrorName(int /*error*/, const char** name) {
    *name = "CUDA_ERROR_UNKNOWN";
    return 0;
}

int cuDeviceGet(int* device, int ordinal) {
    *device = ordinal;
    return 0;
}

int cuDeviceGetName(char* name, int size, int /*device*/) {
    std::snprintf(name, size, "%s", is_turing() ? "Tesla T4" : "NVIDIA GeForce RTX 4070 Ti");
    return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
    constexpr int kCapabilityMajor = 75;
    const int capability = is_turing() ? 75 : 89;
    *value = attribute == kCapabilityMajor ? capability / 10 : capability % 10;
    return 0;
}
}
