// Which PTX the simulated device runs, where nvcc was asked for several architectures.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace warpsim::compile {

/// The compute capability of the simulated device.
inline constexpr int kDevice = 80;

/// Of one source's PTX files, the one from which the device would get its code. `steps` is what `nvcc --dryrun` prints.
std::filesystem::path ptx_for_device(const std::vector<std::filesystem::path>& files, std::string_view steps);

}  // namespace warpsim::compile
