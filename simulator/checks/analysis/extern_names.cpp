#include "checks/analysis/extern_names.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>

#include "checks/analysis/inlined_function.h"
#include "checks/common/source_file.h"
#include "machine/code.h"
#include "ptx/effects.h"
#include "ptx/origins.h"

namespace warpsim::checks {
namespace {

bool is_line_of(const machine::Site& site, const ptx::Location& location) {
    return location.line == site.line && site.module->file_path(location.file) == site.file;
}

/// The calls through which the site's line was inlined, innermost first.
std::vector<std::pair<std::uint32_t, std::uint32_t>> calls_to(const machine::Site& site) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> calls;
    bool is_outside = false;
    for (std::int32_t at = site.instruction->location; at >= 0; at = site.module->locations[at].inlined_at) {
        const ptx::Location& location = site.module->locations[at];
        if (is_outside) calls.emplace_back(location.file, location.line);
        is_outside |= is_line_of(site, location);
    }
    return calls;
}

bool declares(std::string_view line, std::string_view name) {
    line = line.substr(0, line.find("//"));
    const std::size_t start = line.find("__shared__");
    if (start == std::string_view::npos || line.find("extern") == std::string_view::npos) return false;
    const auto is_in_name = [&](std::size_t at) {
        return at < line.size() && (line[at] == '_' || std::isalnum(static_cast<unsigned char>(line[at])) != 0);
    };
    for (std::size_t at = line.find(name, start + 1); at != std::string_view::npos; at = line.find(name, at + 1)) {
        if (!is_in_name(at - 1) && !is_in_name(at + name.size())) return true;
    }
    return false;
}

}  // namespace

ExternNames find_extern_names(const machine::Kernel& kernel) {
    std::vector<std::string_view> declared;
    for (const ptx::Variable& variable : kernel.module->variables) {
        if (variable.space == ptx::Space::shared && variable.size == 0) declared.emplace_back(variable.name);
    }
    ExternNames found;
    if (declared.size() < 2 || kernel.dynamic_shared_name.empty()) return found;
    const auto array_behind = [&](const ptx::Origins& origins, const ptx::Instruction& instruction) {
        const ptx::Operand* address = ptx::address_operand(instruction);
        const ptx::Operand* variable = address != nullptr ? origins.variable_behind(*address) : nullptr;
        const bool is_extern = variable != nullptr && std::ranges::count(declared, variable->name) != 0;
        return is_extern ? std::string_view(variable->name) : std::string_view{};
    };
    const auto add = [&](const ptx::Instruction& instruction, std::string_view name) {
        const std::size_t number = std::ranges::find(found.names, name) - found.names.begin();
        if (name.empty() || number == ExternNames::kMost) return;
        if (number == found.names.size()) found.names.emplace_back(name);
        found.used_by[&instruction] = number;
    };
    for (const auto& code : kernel.code) {
        if (code == nullptr) continue;
        const ptx::Origins origins(*code->function);
        for (const ptx::Instruction& instruction : code->function->instructions)
            add(instruction, array_behind(origins, instruction));
    }
    // A pointer that is passed to a function keeps its name, if all the calls agree on it.
    const InlinedFunction whole(*kernel.module, *kernel.function);
    const ptx::Origins origins(whole.function);
    std::map<const ptx::Instruction*, std::string_view> agreed;
    for (std::size_t i = 0; i < whole.originals.size(); ++i) {
        const std::string_view name = array_behind(origins, whole.function.instructions[i]);
        if (const auto entry = agreed.try_emplace(whole.originals[i], name).first; entry->second != name)
            entry->second = {};
    }
    for (const ptx::Instruction* instruction : whole.originals) add(*instruction, agreed.at(instruction));
    return found;
}

std::set<std::string> names_on_lines(const machine::Kernel& kernel, const machine::Site& a, const machine::Site& b) {
    const ExternNames all = find_extern_names(kernel);
    std::set<std::string> found;
    for (const machine::Site* site : {&a, &b}) {
        const std::vector<ptx::Location>& locations = site->module->locations;
        for (const ptx::Instruction& instruction : site->function->instructions) {
            const auto name = all.used_by.find(&instruction);
            if (name == all.used_by.end()) continue;
            for (std::int32_t at = instruction.location; at >= 0; at = locations[at].inlined_at) {
                if (is_line_of(*site, locations[at])) found.insert(all.names[name->second]);
            }
        }
    }
    return found;
}

bool in_one_function(const machine::Site& a, const machine::Site& b) {
    return a.function == b.function && calls_to(a) == calls_to(b);
}

std::uint32_t declaration_line(const machine::Site& use, const std::string& name) {
    const std::string_view unqualified = std::string_view(name).substr(name.rfind(':') + 1);
    std::istringstream file(read_source_file(std::string(use.file)).value_or(""));
    std::uint32_t number = 0, found = 0;
    for (std::string line; std::getline(file, line) && (++number <= use.line || found == 0);) {
        if (declares(line, unqualified)) found = number;
    }
    return found;
}

}  // namespace warpsim::checks
