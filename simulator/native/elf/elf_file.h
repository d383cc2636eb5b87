// The symbol tables and debug information of a host program. Nothing else of the file is read, and so none of its
// device code.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim::native {

struct ElfSymbol {
    enum class Kind : std::uint8_t { imported, function, variable };
    Kind kind = Kind::imported;
    std::string name;
    std::uint64_t address = 0, size = 0;
};

/// All are empty for a file that is no 64-bit ELF.
std::vector<ElfSymbol> read_symbols(const std::string& path);
std::vector<std::string> read_needed_libraries(const std::string& path);
/// Empty too for a section that is missing or compressed.
std::vector<char> read_section(const std::string& path, std::string_view name);

}  // namespace warpsim::native
