#include "runtime/modules.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "runtime/embedding.h"
#include "runtime/properties.h"

namespace warpsim::runtime {
namespace {

/// Each of a multiprocessor's four warp schedulers owns a quarter of the registers, and gives them out 256 at a time.
std::uint32_t warps_with_room_for(std::uint32_t registers) {
    return kRegistersPerMultiprocessor / 4 / round_up(std::max(registers, 1U) * machine::kWarpSize, 256) * 4;
}

}  // namespace

std::uint32_t Function::max_dynamic_shared() const {
    return dynamic_shared_limit.value_or(kSharedPerBlock - std::min(kSharedPerBlock, kernel->static_shared_bytes));
}

std::uint32_t Function::thread_bound() const {
    const ptx::Function& code = *kernel->function;
    const std::uint32_t bound = code.required_threads != 0 ? code.required_threads : code.max_threads;
    return bound != 0 ? std::min(bound, kMaxThreadsPerBlock) : kMaxThreadsPerBlock;
}

std::uint32_t Function::max_threads() const {
    return std::min(thread_bound(), warps_with_room_for(registers()) * machine::kWarpSize);
}

std::uint32_t Function::registers() const {
    if (kernel->assembled) return kernel->registers;
    // An estimate must never be the reason why a launch fails.
    const std::uint32_t fitting = kRegistersPerMultiprocessor / round_up(thread_bound(), 128) / 8 * 8;
    return std::clamp(kernel->registers, 8U, std::min(fitting, 255U));
}

std::uint32_t Function::occupancy(std::uint64_t threads, std::uint64_t dynamic_shared) const {
    if (threads > kMaxThreadsPerBlock || dynamic_shared > max_dynamic_shared()) return 0;
    const std::uint64_t warps = round_up(threads, machine::kWarpSize) / machine::kWarpSize;
    const std::uint64_t shared = round_up(kernel->static_shared_bytes + dynamic_shared + kSharedReservedPerBlock, 128);
    return std::min<std::uint64_t>({kBlocksPerMultiprocessor, kThreadsPerMultiprocessor / machine::kWarpSize / warps,
                                    warps_with_room_for(registers()) / warps, kSharedPerMultiprocessor / shared});
}

void Modules::add_function(Image* image, const void* host_stub, const char* name) {
    image->kernels.emplace_back(name);
    functions_.try_emplace(host_stub, Function{image, host_stub, name});
}

void Modules::add_variable(Image* image, void* host_symbol, const char* name, bool is_managed) {
    image->variables.emplace_back(name);
    if (is_managed) {
        unpublished_.emplace_back(static_cast<void**>(host_symbol), Variable{image, name});
    } else {
        variables_.try_emplace(host_symbol, Variable{image, name});
    }
}

Function* Modules::function(const void* host_stub) {
    const auto entry = functions_.find(host_stub);
    return entry == functions_.end() ? nullptr : &entry->second;
}

// Private names may repeat between files, so each image is given the module whose names fit its own best. Where
// several fit equally, the order decides: images register in link order, which is also the order of the PTX files.
void Modules::match_images(const machine::Program& program) {
    std::set<std::size_t> taken;
    for (const Image& image : images_) {
        if (image.module) taken.insert(*image.module);
    }
    for (Image& image : images_) {
        if (image.module) continue;
        const std::set<std::string_view> kernels(image.kernels.begin(), image.kernels.end());
        const std::set<std::string_view> variables(image.variables.begin(), image.variables.end());
        std::pair<int, int> best{0, 0};  // names in common, then fewest kernels besides
        for (std::size_t index = 0; index < program.modules().size(); ++index) {
            if (taken.contains(index)) continue;
            const ptx::Module& module = program.modules()[index];
            std::pair<int, int> fit{0, 0};
            for (const ptx::Function& function : module.functions) {
                if (!function.is_kernel || !function.is_defined) continue;
                kernels.contains(function.name) ? ++fit.first : --fit.second;
            }
            for (const ptx::Variable& variable : module.variables) fit.first += variables.count(variable.name);
            if (fit > best) best = fit, image.module = index;
        }
        if (image.module) taken.insert(*image.module);
    }
}

std::vector<std::size_t> Modules::search_order(const Image& image, const machine::Program& program) {
    if (!image.module) match_images(program);
    std::vector<std::size_t> order(program.modules().size());
    std::iota(order.begin(), order.end(), 0);
    if (image.module) std::swap(order.front(), order[*image.module]);
    return order;
}

void Modules::decode(Function& function, machine::Program& program) {
    if (!resources_) resources_.emplace(current_session().settings.resource_paths);
    for (const std::size_t module : search_order(*function.image, program)) {
        const machine::Definition* definition = program.function(module, function.name);
        if (definition == nullptr || !definition->function->is_kernel) continue;
        const auto resources = resources_->of(program.modules(), definition->module, function.name);
        function.kernel = program.kernel(module, function.name, resources ? &*resources : nullptr);
        function.ptx_target = ptx::architecture_in(function.kernel->module->target);
        return;
    }
}

machine::Region* Modules::locate(const Variable& variable, machine::Program& program) {
    for (const std::size_t module : search_order(*variable.image, program)) {
        if (machine::Region* region = program.variable(module, variable.name)) return region;
    }
    return nullptr;
}

machine::Region* Modules::variable(const void* host_symbol, machine::Program& program) {
    const auto entry = variables_.find(host_symbol);
    return entry == variables_.end() ? nullptr : locate(entry->second, program);
}

void Modules::publish_managed_variables(machine::Program& program) {
    for (const auto& [pointer, variable] : unpublished_) {
        const machine::Region* region = locate(variable, program);
        if (region == nullptr) continue;
        *pointer = reinterpret_cast<void*>(region->base);
        variables_.try_emplace(*pointer, variable);
    }
    unpublished_.clear();
}

void Modules::reset_attributes() {
    for (auto& [stub, function] : functions_) {
        function.dynamic_shared_limit.reset();
        function.carveout = -1;
        function.has_been_launched = false;
    }
}

bool Modules::has_launched(bool machine::Kernel::* trait) const {
    return std::ranges::any_of(
        functions_, [&](const auto& entry) { return entry.second.has_been_launched && entry.second.kernel->*trait; });
}

}  // namespace warpsim::runtime
