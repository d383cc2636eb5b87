// What the assembler and the linker say that each kernel needs, when they are given -v.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/tool_messages.h"

namespace warpsim::ptx {

/// Bytes of stack, by mangled name.
using FrameSizes = std::map<std::string, std::uint32_t, std::less<>>;

struct KernelResources {
    std::uint32_t registers = 0;    ///< for each thread
    std::uint32_t stack_bytes = 0;  ///< with all that it calls; where there is recursion, its own frame alone
    FrameSizes frames;              ///< a function that is not here has none
};

/// One run of ptxas, or of nvlink, for one architecture.
struct ResourceUsage {
    int architecture = 0;  ///< 80 for sm_80; 0 if the messages do not say
    bool linked = false;   ///< nvlink's, whose figures for a kernel take in what it calls in other files
    std::map<std::string, KernelResources, std::less<>> kernels;
    FrameSizes frames;  ///< of all functions
};

/// Other lines among the messages are skipped.
std::vector<ResourceUsage> parse_resource_usage(std::string_view messages);

/// The assembler's run that the device goes by, for PTX with this target: the closest to `device`. Null if none fits.
const ResourceUsage* assembly_for(const std::vector<ResourceUsage>& runs, int target, int device);

}  // namespace warpsim::ptx
