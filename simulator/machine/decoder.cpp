#include "machine/decoder.h"

#include <algorithm>

namespace warpsim::machine {

const ptx::Operand& Decoder::operand(std::size_t index) const {
    if (index >= instruction().operands.size()) refuse();
    return instruction().operands[index];
}

ptx::Type Decoder::type(std::size_t index) const {
    if (index >= instruction().types.size()) refuse();
    return instruction().types[index];
}

void Decoder::allow_only(std::initializer_list<std::string_view> modifiers) const {
    for (const std::string& modifier : instruction().modifiers) {
        if (ptx::type_named(modifier) == ptx::Type::none && std::ranges::find(modifiers, modifier) == modifiers.end()) {
            refuse();
        }
    }
}

void Decoder::refuse() const { throw Unsupported(instruction().mnemonic()); }

}  // namespace warpsim::machine
