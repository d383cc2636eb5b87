// Where the local variables of a host program's functions lie, by its debug information.
#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "native/elf/dwarf.h"

namespace warpsim::native {

struct LocalVariable {
    enum class Kind : std::uint8_t { data, pointer, vector };
    std::int64_t offset = 0;  ///< from the caller's stack pointer
    std::uint64_t size = 0;   ///< 0 if it is not known
    Kind kind = Kind::data;
    /// No temporary shares its place.
    bool is_alone = false;
    std::string name;  ///< empty if several share the place
};

/// By offset, and no two overlap. Variables that share their place are one here: plain data, as long as the longest.
using FrameLayout = std::vector<LocalVariable>;

/// Not safe to use from several threads at once.
class FrameLayouts {
public:
    explicit FrameLayouts(const std::string& path);

    /// For the function that begins at this address in the file. It has no variables where they cannot be told.
    const FrameLayout& of(std::uint64_t function);

private:
    struct Function {
        const dwarf::File::Unit* unit = nullptr;
        std::uint64_t entry = 0;
    };

    void list_functions(const dwarf::File::Unit& unit);

    dwarf::File file_;
    std::unordered_map<std::uint64_t, Function> functions_;
    std::map<std::uint64_t, FrameLayout> layouts_;
};

}  // namespace warpsim::native
