#include "ptx/module.h"

#include <algorithm>
#include <array>

namespace warpsim::ptx {
namespace {

struct TypeFacts {
    std::string_view name;
    std::uint32_t size;
};

// In the order of Type.
constexpr std::array<TypeFacts, 22> kTypes{{
    {"", 0},      {"pred", 1}, {"b8", 1},     {"b16", 2},  {"b32", 4}, {"b64", 8}, {"b128", 16}, {"u8", 1},
    {"u16", 2},   {"u32", 4},  {"u64", 8},    {"s8", 1},   {"s16", 2}, {"s32", 4}, {"s64", 8},   {"f16", 2},
    {"f16x2", 4}, {"bf16", 2}, {"bf16x2", 4}, {"tf32", 4}, {"f32", 4}, {"f64", 8},
}};

}  // namespace

Type type_named(std::string_view name) {
    // NOLINTNEXTLINE(readability-qualified-auto): no pointer in libc++
    const auto found = std::ranges::find(kTypes, name, &TypeFacts::name);
    return found == kTypes.end() ? Type::none : static_cast<Type>(found - kTypes.begin());
}

std::uint32_t size_of(Type type) { return kTypes[static_cast<std::size_t>(type)].size; }

bool is_signed(Type type) { return type >= Type::s8 && type <= Type::s64; }

bool is_float(Type type) { return type >= Type::f16; }

bool Instruction::has(std::string_view modifier) const {
    return std::ranges::find(modifiers, modifier) != modifiers.end();
}

std::string Instruction::mnemonic() const {
    std::string text = opcode;
    for (const std::string& modifier : modifiers) text += "." + modifier;
    return text;
}

std::string_view Module::file_path(std::uint32_t number) const {
    const auto found = std::ranges::find(files, number, &SourceFile::number);
    return found == files.end() ? std::string_view{} : found->path;
}

}  // namespace warpsim::ptx
