// Reads the entries of a program's debug information, in DWARF 5 as GCC writes it. This runs inside the reader's
// program, where libdwarf would bring a zlib and a zstd that displace the program's own.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim::native::dwarf {

/// These have the numbers that the standard gives them.
enum class Tag : std::uint16_t {
    none = 0,  ///< ends a list of children
    array_type = 0x01,
    formal_parameter = 0x05,
    lexical_block = 0x0b,
    pointer_type = 0x0f,
    typedef_name = 0x16,
    inlined_subroutine = 0x1d,
    subrange_type = 0x21,
    const_type = 0x26,
    subprogram = 0x2e,
    variable = 0x34,
    volatile_type = 0x35,
    restrict_type = 0x37,
    call_site = 0x48,
};

/// One entry, with those of its attributes that are of use here. Others are named by their offsets; 0 is none.
struct Entry {
    Tag tag = Tag::none;
    bool has_children = false;
    std::uint64_t next = 0;  ///< its first child, if it has children
    std::uint64_t type = 0;
    std::uint64_t origin = 0;  ///< has the attributes that this one shares with other inlined copies
    std::uint64_t code = 0;    ///< the address where a function begins
    std::string_view name, producer;
    std::optional<std::uint64_t> byte_size, count;  ///< the second of a subrange
    std::optional<std::int64_t> frame_offset;       ///< if it lies there for all its life
    bool is_based_on_caller = false;  ///< a function whose frame offsets count from its caller's stack pointer
};

class File {
public:
    /// Has no units if the file has no debug information.
    explicit File(const std::string& path);

    /// One source file's entries.
    struct Unit {
        std::uint64_t header = 0, first = 0, end = 0;
        std::uint64_t abbreviations = 0;
    };
    const std::vector<Unit>& units() const { return units_; }
    /// Throws std::out_of_range for what is damaged, or in a form that is not known here.
    Entry read(const Unit& unit, std::uint64_t offset);

private:
    struct Abbreviation {
        struct Attribute {
            std::uint64_t name = 0, form = 0;
            std::int64_t constant = 0;
        };
        Tag tag = Tag::none;
        bool has_children = false;
        std::vector<Attribute> attributes;
    };
    const std::vector<Abbreviation>& abbreviations_of(const Unit& unit);
    std::uint64_t start_of_ranges(std::uint64_t offset) const;

    std::vector<char> entries_, abbreviations_, strings_, ranges_;
    std::vector<Unit> units_;
    std::map<std::uint64_t, std::vector<Abbreviation>> tables_;
};

}  // namespace warpsim::native::dwarf
