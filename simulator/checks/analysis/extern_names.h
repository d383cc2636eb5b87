// The names under which a kernel knows its dynamic shared memory.
#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "machine/program.h"

namespace warpsim::checks {

struct ExternNames {
    static constexpr std::size_t kMost = 8;

    std::vector<std::string> names;  ///< as in the PTX
    /// For each access whose address is computed from one of the names, which.
    std::unordered_map<const ptx::Instruction*, std::uint8_t> used_by;
};

ExternNames find_extern_names(const machine::Kernel& kernel);

/// The names through which the lines of the two sites reach it.
std::set<std::string> names_on_lines(const machine::Kernel& kernel, const machine::Site& a, const machine::Site& b);

/// Whether the reader wrote the two in one function, and that was inlined, if at all, at one place.
bool in_one_function(const machine::Site& a, const machine::Site& b);

/// The line of the site's file that declares the array, which PTX does not record. 0 if it cannot be found.
std::uint32_t declaration_line(const machine::Site& use, const std::string& name);

}  // namespace warpsim::checks
