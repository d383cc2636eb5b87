// One warp makes one load and one store in global memory and in shared memory, in many patterns and at every width.
// Each launch prints its name, so that Nsight Compute's figures and warpsim's can be laid side by side.
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <string>
#include <vector>

constexpr int kBytes = 32768;
constexpr int kIdle = -1;

__constant__ int element_of_lane[32];

template <typename T>
__global__ void move(const T* in, T* out) {
    __shared__ __align__(128) T tile[kBytes / sizeof(T)];
    const int element = element_of_lane[threadIdx.x];
    if (element != kIdle) tile[element] = in[element];
    __syncthreads();
    if (element != kIdle) out[element] = tile[element];
}

template <int kMatrices>
__global__ void load_matrices(const uint4* in, uint4* out) {
    __shared__ __align__(128) uint4 tile[kBytes / sizeof(uint4)];
    tile[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    const auto row = static_cast<unsigned>(__cvta_generic_to_shared(tile + element_of_lane[threadIdx.x]));
    uint4 v{};
    if (kMatrices == 1) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(v.x) : "r"(row));
    } else if (kMatrices == 2) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0,%1}, [%2];" : "=r"(v.x), "=r"(v.y) : "r"(row));
    } else {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)
                     : "r"(row));
    }
    out[threadIdx.x] = v;
}

struct Pattern {
    std::string name;
    std::vector<int> elements;
};

Pattern pattern(std::string name, const std::function<int(int)>& element) {
    Pattern result{std::move(name), {}};
    for (int lane = 0; lane < 32; ++lane) result.elements.push_back(element(lane));
    return result;
}

std::vector<Pattern> whole_warp_patterns() {
    std::vector<Pattern> all;
    for (int n : {0, 1, 2, 3, 4, 8, 16, 32, 33, 64}) {
        all.push_back(pattern("stride " + std::to_string(n), [=](int lane) { return lane * n; }));
    }
    all.push_back(pattern("swizzled", [](int lane) { return lane * 8 + lane % 8; }));
    all.push_back(pattern("two columns", [](int lane) { return lane % 16 * 2 + lane / 16; }));
    return all;
}

std::vector<Pattern> all_patterns() {
    std::vector<Pattern> all = whole_warp_patterns();
    const auto add = [&](const char* name, int n, const std::function<int(int)>& element) {
        all.push_back(pattern(name + std::to_string(n), element));
    };
    for (int n : {1, 7}) add("offset ", n, [=](int lane) { return lane + n; });
    for (int n : {2, 4, 8, 16}) {
        add("groups of ", n, [=](int lane) { return lane / n; });
        add("far groups of ", n, [=](int lane) { return lane / n * 32; });
        add("period ", n, [=](int lane) { return lane % n; });
    }
    for (int n : {1, 8, 9, 16, 20}) add("first ", n, [=](int lane) { return lane < n ? lane : kIdle; });
    for (int n : {1, 2, 3, 8, 12}) add("column of ", n, [=](int lane) { return lane < n ? lane * 32 : kIdle; });
    for (int n : {2, 4, 8, 16}) {
        add("one lane in ", n, [=](int lane) { return lane % n == 0 ? lane / n : kIdle; });
        add("far lane in ", n, [=](int lane) { return lane % n == 0 ? lane * 32 : kIdle; });
    }
    add("reversed ", 32, [](int lane) { return 31 - lane; });
    add("pairs apart by ", 2, [](int lane) { return lane / 4 * 2 + lane % 2; });
    add("pairs of two sorts from ", 16, [](int lane) { return lane < 16 ? lane / 2 : lane / 4 * 2 + lane % 2; });
    add("pairs up to ", 16, [](int lane) { return lane < 16 ? lane / 2 : lane; });
    std::mt19937 random(1);
    int last = 0;
    for (int n : {8, 64, 1024}) {
        const auto any = [&] { return static_cast<int>(random() % n); };
        add("random below ", n, [&](int) { return any(); });
        add("random pairs below ", n, [&](int lane) { return lane % 2 == 0 ? last = any() : last; });
        add("random half below ", n, [&](int) { return random() % 2 == 0 ? any() : kIdle; });
        add("random few below ", n, [&](int) { return random() % 5 == 0 ? any() : kIdle; });
    }
    return all;
}

template <typename T>
void run(const char* title, void (*kernel)(const T*, T*), const std::vector<Pattern>& patterns) {
    T *in = nullptr, *out = nullptr;
    cudaMalloc(&in, kBytes);
    cudaMalloc(&out, kBytes);
    cudaMemset(in, 0, kBytes);
    for (const Pattern& next : patterns) {
        cudaMemcpyToSymbol(element_of_lane, next.elements.data(), sizeof element_of_lane);
        kernel<<<1, 32>>>(in, out);
        if (cudaDeviceSynchronize() != cudaSuccess) std::exit(1);
        std::printf("%s: %s\n", title, next.name.c_str());
    }
    cudaFree(in);
    cudaFree(out);
}

int main(int argc, char** argv) {
    const auto wanted = [&](const std::string& group) { return argc < 2 || group == argv[1]; };
    if (wanted("16")) run("16 bytes", move<uint4>, all_patterns());
    if (wanted("8")) run("8 bytes", move<uint2>, all_patterns());
    if (wanted("ldmatrix")) {
        run("ldmatrix.x1", load_matrices<1>, whole_warp_patterns());
        run("ldmatrix.x2", load_matrices<2>, whole_warp_patterns());
        run("ldmatrix.x4", load_matrices<4>, whole_warp_patterns());
    }
    if (wanted("4")) run("4 bytes", move<unsigned>, all_patterns());
    if (wanted("2")) run("2 bytes", move<unsigned short>, all_patterns());
    if (wanted("1")) run("1 byte", move<unsigned char>, all_patterns());
}
