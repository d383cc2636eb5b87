#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace runner {

struct Gpu {
    std::string name;
    int capability = 0;  // 90 for compute capability 9.0

    // `arch` is what follows "sm_", such as "80" or "90a".
    bool runs(const std::string& arch) const;
    // The reason for a skip, where it does not.
    std::string cannot_run(const std::string& arch) const;
};

// What warpsim-compile built it for, which is newer than was asked if it uses newer instructions. "0" for host code.
std::string architecture_of(const std::filesystem::path& program);

// Device 0, if the machine has one and its driver is new enough for the toolkit.
const std::optional<Gpu>& find_gpu();
std::string lack_of_gpu();

}  // namespace runner
