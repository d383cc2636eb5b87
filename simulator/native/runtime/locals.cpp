// GCC lets variables whose lives do not meet share a slot of the frame, and all of them then begin at its start. A
// longer temporary may be among them, which the debug information leaves out. So unless a variable is known to have
// its slot to itself, a copy is wrong for certain only once it reaches another slot.
#include <link.h>

#include <algorithm>

#include "machine/basics.h"
#include "native/elf/frame_layouts.h"
#include "platform/host_objects.h"

namespace warpsim::platform {
namespace {

using machine::Address;
using native::LocalVariable;

/// Half a pointer is of no use to anyone, nor are the insides of a std::vector to a copy that takes only some.
bool is_mistaken_for_data(const LocalVariable& variable, std::uint64_t bytes) {
    return variable.kind != LocalVariable::Kind::data && bytes < variable.size;
}

}  // namespace

std::unique_ptr<HostObject> find_misused_local(const HostObject& frame, Address address, std::uint64_t bytes) {
    if (frame.kind != HostObject::Kind::frame) return nullptr;
    static auto& layouts = *new native::FrameLayouts("/proc/self/exe");
    // The first object that the loader lists is the executable.
    const native::FrameLayout& layout = layouts.of(frame.function - _r_debug.r_map->l_addr);
    const Address top = frame.end + sizeof frame.return_address;
    const auto offset = static_cast<std::int64_t>(address - top);

    const auto next = std::ranges::upper_bound(layout, offset, {}, &LocalVariable::offset);
    if (next == layout.begin()) return nullptr;
    const LocalVariable& variable = *std::prev(next);
    const Address begin = top + variable.offset;
    if (address - begin >= variable.size) return nullptr;

    const Address next_slot = next != layout.end() ? top + next->offset : frame.end;
    const bool overruns = bytes > (variable.is_alone ? begin + variable.size : next_slot) - address;
    if (!overruns && !(variable.is_alone && address == begin && is_mistaken_for_data(variable, bytes))) return nullptr;
    return std::unique_ptr<HostObject>(new HostObject{.kind = HostObject::Kind::local,
                                                      .begin = begin,
                                                      .end = begin + variable.size,
                                                      .name = variable.name,
                                                      .is_handle = variable.kind != LocalVariable::Kind::data});
}

}  // namespace warpsim::platform
