#include "native/elf/frame_layouts.h"

#include <algorithm>
#include <stdexcept>

namespace warpsim::native {
namespace {

using dwarf::Entry;
using dwarf::Tag;

/// GCC lists its flags there, unless it is told not to.
bool is_plain_build(std::string_view producer) {
    const auto has = [&](std::string_view flag) { return producer.find(flag) != std::string_view::npos; };
    const std::size_t level = producer.rfind(" -O");
    const bool is_optimised = level != std::string_view::npos && !producer.substr(level).starts_with(" -O0");
    return has(" -g") && !is_optimised && !has(" -fstack-protector") && !has(" -fsanitize");
}

/// Reads one function's variables, those of its blocks and of what is inlined in it too.
class VariableReader {
public:
    VariableReader(dwarf::File& file, const dwarf::File::Unit& unit)
        : file_(file), unit_(unit), is_plain_build_(is_plain_build(at(unit.first).producer)) {}

    std::vector<LocalVariable> read(std::uint64_t function) {
        read_children(at(function), true);
        for (LocalVariable& variable : variables_) variable.is_alone &= is_plain_build_;
        return std::move(variables_);
    }

private:
    /// Only damaged information chains entries further than this.
    static constexpr int kLongestChain = 64;

    Entry at(std::uint64_t offset) { return offset != 0 ? file_.read(unit_, offset) : Entry{}; }

    /// Returns the offset of what follows them. A local class or lambda has functions with frames of their own.
    std::uint64_t read_children(const Entry& parent, bool is_in_frame) {
        if (!parent.has_children) return parent.next;
        Entry child = at(parent.next);
        while (child.tag != Tag::none) {
            if (is_in_frame && child.frame_offset &&
                (child.tag == Tag::variable || child.tag == Tag::formal_parameter)) {
                add(child, *child.frame_offset, parent.tag == Tag::subprogram);
            }
            // A pragma or an attribute can have one function optimised, and only then are its calls described.
            if (is_in_frame && child.tag == Tag::call_site) is_plain_build_ = false;
            const bool is_scope = child.tag == Tag::lexical_block || child.tag == Tag::inlined_subroutine;
            child = at(read_children(child, is_in_frame && is_scope));
        }
        return child.next;
    }

    void add(Entry variable, std::int64_t offset, bool is_outermost) {
        for (int i = 0; variable.type == 0 && i < kLongestChain; ++i) variable = at(variable.origin);
        const Entry type = plain_type(variable.type);
        // The name has no namespace, and another library's vector may hold its elements in itself.
        const bool is_vector = type.byte_size == 3 * sizeof(void*) && type.name.starts_with("vector<") &&
                               type.name.find(", std::allocator<") != std::string_view::npos;
        const auto kind = type.tag == Tag::pointer_type ? LocalVariable::Kind::pointer
                          : is_vector                   ? LocalVariable::Kind::vector
                                                        : LocalVariable::Kind::data;
        // In a plain build, GCC lets only the larger variables of inner blocks share their places.
        constexpr std::uint64_t kSmallestShared = 32;
        const std::uint64_t size = size_of(type);
        const bool is_alone = is_outermost || size < kSmallestShared;
        variables_.push_back({offset, size, kind, is_alone, std::string(variable.name)});
    }

    Entry plain_type(std::uint64_t offset) {
        constexpr Tag kWrappers[] = {Tag::typedef_name, Tag::const_type, Tag::volatile_type, Tag::restrict_type};
        Entry type = at(offset);
        for (int i = 0; std::ranges::count(kWrappers, type.tag) != 0 && i < kLongestChain; ++i) type = at(type.type);
        return type;
    }

    std::uint64_t size_of(Entry type) {
        std::uint64_t elements = 1;
        for (int i = 0; !type.byte_size && type.tag == Tag::array_type && type.has_children && i < kLongestChain; ++i) {
            for (Entry side = at(type.next); side.tag == Tag::subrange_type; side = at(side.next)) {
                elements *= side.count.value_or(0);
            }
            type = plain_type(type.type);
        }
        return elements * type.byte_size.value_or(0);
    }

    dwarf::File& file_;
    const dwarf::File::Unit& unit_;
    bool is_plain_build_;
    std::vector<LocalVariable> variables_;
};

/// Gives nothing if variables overlap in any other way than by beginning together.
FrameLayout one_to_a_place(std::vector<LocalVariable> variables) {
    std::ranges::stable_sort(variables, {}, &LocalVariable::offset);
    FrameLayout merged;
    for (LocalVariable& variable : variables) {
        if (merged.empty() || variable.offset != merged.back().offset) {
            if (!merged.empty() &&
                static_cast<std::uint64_t>(variable.offset - merged.back().offset) < merged.back().size)
                return {};
            merged.push_back(std::move(variable));
            continue;
        }
        LocalVariable& first = merged.back();
        first.size = first.size == 0 || variable.size == 0 ? 0 : std::max(first.size, variable.size);
        first.kind = LocalVariable::Kind::data;
        first.is_alone = false;
        if (first.name != variable.name) first.name.clear();
    }
    return merged;
}

}  // namespace

FrameLayouts::FrameLayouts(const std::string& path) : file_(path) {
    for (const dwarf::File::Unit& unit : file_.units()) list_functions(unit);
}

void FrameLayouts::list_functions(const dwarf::File::Unit& unit) {
    try {
        if (!file_.read(unit, unit.first).producer.starts_with("GNU C")) return;
        for (std::uint64_t offset = unit.first; offset < unit.end;) {
            const Entry entry = file_.read(unit, offset);
            if (entry.is_based_on_caller && entry.code != 0)
                functions_.try_emplace(entry.code, Function{&unit, offset});
            offset = entry.next;
        }
    } catch (const std::out_of_range&) {
        return;  // the rest of this unit's functions stay unknown
    }
}

const FrameLayout& FrameLayouts::of(std::uint64_t function) {
    const auto [layout, is_new] = layouts_.try_emplace(function);
    const auto found = is_new ? functions_.find(function) : functions_.end();
    if (found == functions_.end()) return layout->second;
    const auto& [unit, entry] = found->second;
    try {
        return layout->second = one_to_a_place(VariableReader(file_, *unit).read(entry));
    } catch (const std::out_of_range&) {
        return layout->second;
    }
}

}  // namespace warpsim::native
