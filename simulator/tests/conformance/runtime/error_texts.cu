// The name and text of every error code.
#include <cstdio>
#include <cstring>

int main() {
    for (int code = 0; code <= 10000; ++code) {
        const char* name = cudaGetErrorName(static_cast<cudaError_t>(code));
        if (std::strncmp(name, "cuda", 4) != 0 && code != 1000) continue;
        std::printf("%d %s: %s\n", code, name, cudaGetErrorString(static_cast<cudaError_t>(code)));
    }
}
