#include "runtime/resources.h"

#include "platform/source_files.h"
#include "ptx/parser.h"
#include "runtime/properties.h"

namespace warpsim::runtime {

Resources::Resources(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
        runs_.push_back(ptx::parse_resource_usage(platform::read_source(path, ptx::kMaxTextBytes).text));
    }
}

std::optional<ptx::KernelResources> Resources::of(const std::vector<ptx::Module>& modules, std::size_t module,
                                                  const std::string& kernel) const {
    const auto assembly_of = [&](std::size_t index) {
        return index < runs_.size()
                   ? ptx::assembly_for(runs_[index], ptx::architecture_in(modules[index].target), kComputeCapability)
                   : nullptr;
    };
    const ptx::ResourceUsage* own = assembly_of(module);
    if (own == nullptr || !own->kernels.contains(kernel)) return std::nullopt;
    ptx::KernelResources resources = own->kernels.at(kernel);
    // Optimised code has its own copy of each function for each kernel. A debug build, or one that is linked, has one.
    if (modules[module].debug) resources.frames = own->frames;
    for (const ptx::ResourceUsage& link : runs_[module]) {
        if (!link.linked || !link.kernels.contains(kernel)) continue;
        if (link.architecture != 0 && link.architecture != own->architecture) continue;
        resources = link.kernels.at(kernel);
        resources.frames = own->frames;
        for (std::size_t index = 0; index < modules.size(); ++index) {
            if (const auto* other = assembly_of(index))
                resources.frames.insert(other->frames.begin(), other->frames.end());
        }
    }
    return resources;
}

}  // namespace warpsim::runtime
