// Where the host program is, taken cheaply now and turned into source lines only if a finding needs it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace warpsim::platform {

/// The caller's return addresses, innermost first. Works in a signal handler too, where it starts at the
/// instruction that faulted. Never empty.
std::vector<std::uintptr_t> capture_host_stack();

struct ObjectPlace {
    std::string path;           ///< of the executable or shared library
    std::uintptr_t offset = 0;  ///< the address as that file's debug information has it
};

std::optional<ObjectPlace> place_in_object(std::uintptr_t address);

}  // namespace warpsim::platform
