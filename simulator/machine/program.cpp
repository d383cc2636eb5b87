#include "machine/program.h"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <stdexcept>

#include "machine/code.h"
#include "machine/decode/kernel_builder.h"
#include "machine/stack_use.h"
#include "platform/floating_point.h"
#include "platform/source_files.h"

namespace warpsim::machine {
namespace {

/// The driver keeps 1 KB of each block's shared memory. Cooperative groups use it for tiles of several warps.
const ptx::Variable& kReservedShared =
    *new ptx::Variable{.name = "%reserved_smem_offset_1", .space = ptx::Space::shared, .alignment = 16, .size = 1024};

/// Looks in the module's own table, then in the last one, which holds what is exported.
template <typename Table>
typename Table::mapped_type look_up(const std::vector<Table>& tables, std::size_t module, std::string_view name) {
    for (const Table* table : {&tables.at(module), &tables.back()}) {
        if (const auto found = table->find(name); found != table->end()) return found->second;
    }
    return nullptr;
}

}  // namespace

Kernel::Kernel() = default;
Kernel::~Kernel() = default;

Program::Program(std::vector<ptx::Module> modules, Memory& memory, const ManagedAllocator& allocate_managed)
    : modules_(std::move(modules)),
      function_names_(modules_.size() + 1),
      variable_names_(modules_.size() + 1),
      shared_names_(modules_.size() + 1) {
    link_functions();
    allocate_variables(memory, allocate_managed);
    reset_variables();
}

void Program::link_functions() {
    for (std::size_t module = 0; module < modules_.size(); ++module) {
        for (const ptx::Function& function : modules_[module].functions) {
            if (!function.is_defined) continue;
            const Definition* definition = &functions_.emplace_back(Definition{&function, module, functions_.size()});
            if (function.linkage != ptx::Linkage::internal) function_names_.back().emplace(function.name, definition);
            // All modules share one copy of an inline function, so that pointers to it compare equal.
            if (function.linkage != ptx::Linkage::weak || function.is_kernel) {
                function_names_[module][function.name] = definition;
            }
        }
    }
}

void Program::allocate_variables(Memory& memory, const ManagedAllocator& allocate_managed) {
    for (std::size_t module = 0; module < modules_.size(); ++module) {
        for (const ptx::Variable& variable : modules_[module].variables) {
            const bool exported = variable.linkage == ptx::Linkage::visible || variable.linkage == ptx::Linkage::weak;
            if (variable.space == ptx::Space::shared) {
                shared_names_[exported ? modules_.size() : module].emplace(variable.name, &variable);
                continue;
            }
            if (variable.linkage == ptx::Linkage::external) continue;
            if (variable.linkage == ptx::Linkage::weak && variable_names_.back().contains(variable.name)) continue;

            const auto kind = variable.space == ptx::Space::constant ? Region::Kind::constant : Region::Kind::variable;
            Region* region = variable.managed ? allocate_managed(variable.size, variable.name)
                                              : memory.allocate(kind, variable.size, variable.name);
            if (region == nullptr) {
                throw std::runtime_error(fmt::format("the variable {} ({} bytes) does not fit the device's memory",
                                                     variable.name, variable.size));
            }
            allocated_.push_back({module, &variable, region});
            variable_names_[module][variable.name] = region;
            if (exported) variable_names_.back().emplace(variable.name, region);
        }
    }
}

void Program::reset_variables() {
    for (const auto& [module, variable, region] : allocated_) {
        if (region->data == nullptr) continue;
        std::memset(region->data, 0, region->size);
        std::ranges::copy(variable->initial, reinterpret_cast<std::uint8_t*>(region->data));
        for (const ptx::Relocation& relocation : variable->relocations) {
            Address address = 0;
            if (const Region* target = this->variable(module, relocation.symbol)) {
                address = target->base;
            } else if (const Definition* definition = function(module, relocation.symbol)) {
                address = address_of(*definition);
            } else if (relocation.symbol != "__cxa_pure_virtual") {
                throw std::runtime_error(fmt::format("the initialiser of {} names {}, which no PTX file defines",
                                                     variable->name, relocation.symbol));
            }
            address = (address + relocation.addend) >> relocation.shift;
            std::memcpy(region->data + relocation.offset, &address, relocation.size);
        }
    }
}

const Kernel* Program::kernel(std::size_t module, std::string_view name, const ptx::KernelResources* resources) {
    const Definition* definition = function(module, name);
    if (definition == nullptr || !definition->function->is_kernel) return nullptr;
    std::unique_ptr<Kernel>& kernel = kernels_[definition->number];
    if (!kernel) {
        platform::with_default_floating_point([&] { kernel = build_kernel(*this, *definition); });  // for its literals
        settle_resources(*kernel, resources);
    }
    return kernel.get();
}

Region* Program::variable(std::size_t module, std::string_view name) const {
    return look_up(variable_names_, module, name);
}

const Definition* Program::function(std::size_t module, std::string_view name) const {
    return look_up(function_names_, module, name);
}

const ptx::Variable* Program::shared_variable(std::size_t module, std::string_view name) const {
    if (name == kReservedShared.name) return &kReservedShared;
    const ptx::Variable* own = look_up(shared_names_, module, name);
    if (own == nullptr || own->linkage != ptx::Linkage::external) return own;
    const ptx::Variable* exported = look_up(shared_names_, modules_.size(), name);
    return exported != nullptr ? exported : own;
}

bool is_library_file(std::string_view path) {
    if (path.empty() || path.starts_with("/usr/include/") || path.find("/include/c++/") != std::string::npos)
        return true;
    // The toolkit may be installed anywhere, so its folders are known by what they hold.
    namespace fs = std::filesystem;
    for (fs::path folder = fs::path(path).parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (platform::is_file(folder / "cuda_runtime_api.h") || platform::is_file(folder / "cuda/std/version"))
            return true;
    }
    return false;
}

bool Program::is_known_library_file(std::string_view path) {
    const auto [entry, fresh] = library_files_.try_emplace(path);
    if (fresh) entry->second = is_library_file(path);
    return entry->second;
}

const Site& Program::add_site(const Definition& definition, const ptx::Instruction& instruction) {
    const ptx::Module& module = modules_[definition.module];
    Site& site = sites_.emplace_back(Site{.id = static_cast<std::uint32_t>(sites_.size() + 1),
                                          .module = &module,
                                          .function = definition.function,
                                          .instruction = &instruction});
    for (std::int32_t at = instruction.location; at >= 0 && !site.in_reader_code;
         at = module.locations[at].inlined_at) {
        const ptx::Location& location = module.locations[at];
        const std::string_view path = module.file_path(location.file);
        const bool library = is_known_library_file(path);
        if (at == instruction.location) site.from_library = library;
        if (at == instruction.location || !library) {
            site.file = path;
            site.line = location.line;
            site.in_reader_code = !library;
        }
    }
    if (site.id > 1 && sites_[site.id - 2].function == site.function) {
        // Line 0 marks code that the optimiser merged or moved, and a debug build does not say where it inlined a
        // library's function. For both, the line just before is the best guess.
        const Site& previous = sites_[site.id - 2];
        if ((site.line == 0 && previous.file == site.file) ||
            (module.debug && previous.in_reader_code && !site.in_reader_code)) {
            site.file = previous.file;
            site.line = previous.line;
            site.in_reader_code = previous.in_reader_code;
        }
    }
    if (site.file.empty()) {
        // Either the program was built without -lineinfo, or this is one of the compiler's own functions.
        site.file = module.path;
        site.line = instruction.ptx_line;
        site.in_reader_code = module.files.empty();
        site.from_library = !site.in_reader_code;
    }
    return site;
}

}  // namespace warpsim::machine
