// Behaves as its first argument says, so that one compilation serves many tests of the command.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "device_array.cuh"

template <typename T>
__global__ void fill(T* data) {
    data[threadIdx.x] = 1;  // the store
}

int recurse(int depth) { return depth < 0 ? 0 : recurse(depth + 1) + 1; }  // the recursion

int main(int argc, char** argv) {
    const std::string mood = argc > 1 ? argv[1] : "";
    if (mood == "null") return *argv[argc];  // the null
    DeviceArray<int> data(32);               // the allocation
    fill<<<1, mood == "overrun" ? 40 : 32>>>(data.data());
    if (mood == "launch") fill<<<1, 2000>>>(data.data());  // the launch
    cudaIpcMemHandle_t handle;
    if (mood == "unsupported") cudaIpcGetMemHandle(&handle, data.data());  // the refusal
    cudaDeviceSynchronize();

    if (mood == "echo") {
        for (int i = 2; i < argc; ++i) std::printf("[%s]", argv[i]);
        for (int c = 0; (c = std::getchar()) != EOF;) std::putchar(c);
        return 7;
    }
    if (mood == "peek") return *data.data();  // the peek
    if (mood == "abort") std::abort();        // the abort
    if (mood == "recursion") return recurse(0);
    // NOLINTNEXTLINE(bugprone-command-processor): the child is what is tested
    if (mood == "child") return std::system("env; ls -l /proc/self/fd");
    if (mood == "hang") {
        if (fork() < 0) return 1;
        std::printf("%d\n", getpid());
        std::fflush(stdout);
        pause();
    }
}
