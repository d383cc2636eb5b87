// ptxas info    : 0 bytes gmem
// ptxas info    : Compiling entry function '_Z1kPi' for 'sm_80'
// ptxas info    : Function properties for _Z1kPi
//     16 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
// ptxas info    : Used 10 registers, used 0 barriers, 16 bytes cumulative stack size, 364 bytes cmem[0]
// nvlink info    : Function properties for '_Z1kPi': (target: sm_80)
// nvlink info    : used 24 registers, used 0 barriers, 16 stack, 0 bytes smem, 364 bytes cmem[0] (target: sm_80)
#include "ptx/resource_usage.h"

#include <charconv>
#include <cstdlib>
#include <optional>

namespace warpsim::ptx {
namespace {

constexpr auto kNowhere = std::string_view::npos;

std::optional<std::uint32_t> number_before(std::string_view line, std::string_view words) {
    const auto end = line.find(words);
    if (end == kNowhere || end == 0) return std::nullopt;
    std::uint32_t number = 0;
    const auto [stop, error] = std::from_chars(&line[line.rfind(' ', end - 1) + 1], &line[end], number);
    return error == std::errc() ? std::optional(number) : std::nullopt;
}

/// Without its quotes. Empty if the line does not have the words.
std::string name_after(std::string_view line, std::string_view words) {
    const auto at = line.find(words);
    if (at == kNowhere) return {};
    line.remove_prefix(at + words.size());
    if (line.starts_with('\'')) line.remove_prefix(1);
    return std::string(line.substr(0, line.find_first_of("' \r\n")));
}

}  // namespace

std::vector<ResourceUsage> parse_resource_usage(std::string_view messages) {
    std::vector<ResourceUsage> runs;
    std::string kernel, function;
    while (!messages.empty()) {
        const std::string_view line = take_line(messages);
        if (!is_resource_line(line)) continue;
        if (number_before(line, " bytes gmem") || runs.empty()) {
            const bool linked = line.starts_with("nvlink");
            runs.push_back({.architecture = linked ? architecture_in(line) : 0, .linked = linked});
            kernel.clear();
        }
        ResourceUsage& run = runs.back();
        if (std::string entry = name_after(line, "Compiling entry function "); !entry.empty()) {
            kernel = std::move(entry);
            run.architecture = architecture_in(line.substr(line.rfind(' ')));
        } else if (std::string named = name_after(line, "Function properties for "); !named.empty()) {
            (run.linked ? kernel : function) = std::move(named);
        } else if (const auto frame = number_before(line, " bytes stack frame")) {
            run.frames[function] = *frame;
            if (!kernel.empty()) run.kernels[kernel].frames[function] = *frame;
        } else if (const auto registers = number_before(line, " registers"); registers && !kernel.empty()) {
            KernelResources& resources = run.kernels[kernel];
            resources.registers = *registers;
            resources.stack_bytes = number_before(line, run.linked ? " stack," : " bytes cumulative stack").value_or(0);
        }
    }
    return runs;
}

const ResourceUsage* assembly_for(const std::vector<ResourceUsage>& runs, int target, int device) {
    const ResourceUsage* best = nullptr;
    for (const ResourceUsage& run : runs) {
        if (run.linked || (run.architecture != 0 && run.architecture < target)) continue;
        if (best == nullptr || std::abs(run.architecture - device) < std::abs(best->architecture - device)) best = &run;
    }
    return best;
}

}  // namespace warpsim::ptx
