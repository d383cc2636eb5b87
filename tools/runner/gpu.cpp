#include "runner/gpu.h"

#include <dlfcn.h>

#include <array>
#include <fstream>

namespace runner {
namespace {

// From cuda.h. The driver is loaded by name, because most machines that run this have none to link against.
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;
constexpr int kOldestDriver = CUDA_MAJOR * 1000;

template <typename... Arguments>
bool call(void* driver, const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
    return function != nullptr && function(arguments...) == 0;
}

std::optional<Gpu> ask_driver() {
    void* driver = dlopen("libcuda.so.1", RTLD_NOW);
    int version = 0;
    int device = 0;
    int major = 0;
    int minor = 0;
    std::array<char, 256> name{};
    const bool found = driver != nullptr && call(driver, "cuInit", 0U) &&
                       call(driver, "cuDriverGetVersion", &version) && version >= kOldestDriver &&
                       call(driver, "cuDeviceGet", &device, 0) &&
                       call(driver, "cuDeviceGetName", name.data(), static_cast<int>(name.size()), device) &&
                       call(driver, "cuDeviceGetAttribute", &major, kCapabilityMajor, device) &&
                       call(driver, "cuDeviceGetAttribute", &minor, kCapabilityMinor, device);
    if (!found) return std::nullopt;
    return Gpu{name.data(), major * 10 + minor};
}

}  // namespace

bool Gpu::runs(const std::string& arch) const {
    return arch.ends_with('a') ? capability == std::stoi(arch) : capability >= std::stoi(arch);
}

std::string Gpu::cannot_run(const std::string& arch) const {
    return "it needs a GPU with sm_" + arch + ", and the " + name + " is sm_" + std::to_string(capability);
}

std::string architecture_of(const std::filesystem::path& program) {
    const std::string mark = ".target sm_";
    for (const auto& module : std::filesystem::directory_iterator(program.string() + ".modules")) {
        std::ifstream file(module.path());
        for (std::string line; std::getline(file, line);) {
            if (line.starts_with(mark)) return line.substr(mark.size(), line.find(',') - mark.size());
        }
    }
    return "0";
}

std::string lack_of_gpu() { return "there is no GPU with a driver for CUDA " + std::to_string(CUDA_MAJOR); }

const std::optional<Gpu>& find_gpu() {
    static const std::optional<Gpu> gpu = ask_driver();
    return gpu;
}

}  // namespace runner
