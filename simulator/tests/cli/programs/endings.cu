// Runs until something outside ends it, in the way that its first argument says.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

__global__ void nothing_much() {}
__global__ void count(int* data) { ++data[blockIdx.x * blockDim.x + threadIdx.x]; }

int main(int /*argc*/, char** argv) {
    const std::string way = argv[1];
    if (way == "blocks") nothing_much<<<2000000000, 64>>>();
    for (int i = 0; way == "launches" && i < 1000000; ++i) nothing_much<<<1, 1>>>();
    if (int* data = nullptr; way == "shadows") {  // the checks need several times the array's 64 MiB
        cudaMalloc(&data, 64 << 20);
        cudaMemset(data, 0, 64 << 20);
        count<<<1 << 16, 256>>>(data);
    }
    cudaDeviceSynchronize();
    if (way == "killed") std::raise(SIGKILL);
    if (way == "family") {
        std::printf("%d\n", getpid());
        std::fflush(stdout);
        // NOLINTNEXTLINE(bugprone-command-processor): the child is what is tested
        return std::system("echo $$; exec sleep 1000");
    }
}
