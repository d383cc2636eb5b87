// Finds frames with the unwinder, and static variables in the symbol table.
#include <link.h>
#include <pthread.h>
#include <unwind.h>

#include <map>

#include "machine/basics.h"
#include "native/elf/elf_file.h"
#include "native/runtime/heap_blocks.h"
#include "native/runtime/own_code.h"
#include "platform/host_objects.h"
#include "platform/host_peek.h"
#include "platform/host_threads.h"

namespace warpsim::platform {
namespace {

using machine::Address;
using Object = std::shared_ptr<HostObject>;

/// Whether the address, and the caller's frame too, are on this thread's own stack. A fibre's are not.
bool is_on_own_stack(Address address) {
    // With no limit on the stack, its bounds take in addresses that will never be part of it.
    constexpr std::size_t kDeepest = 64 << 20;
    thread_local Address low = 0, high = 0;
    if (pthread_attr_t attributes; high == 0 && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void* start = nullptr;
        std::size_t size = 0;
        pthread_attr_getstack(&attributes, &start, &size);
        pthread_attr_destroy(&attributes);
        high = reinterpret_cast<Address>(start) + size;
        low = high - std::min(size, kDeepest);
    }
    const auto is_inside = [](Address place) { return low <= place && place < high; };
    return is_inside(address) && is_inside(reinterpret_cast<Address>(__builtin_frame_address(0)));
}

/// Climbs the stack to the first frame that lies wholly above `address`. The one before holds it.
struct Climb {
    Address address = 0;
    Address inner_bottom = 0;
    std::uintptr_t inner_function = 0;
    bool has_left_simulator = false;
    Object frame;

    static _Unwind_Reason_Code visit(_Unwind_Context* context, void* self) {
        Climb& climb = *static_cast<Climb*>(self);
        if (climb.is_done(_Unwind_GetCFA(context), _Unwind_GetIP(context))) return _URC_END_OF_STACK;
        climb.inner_function = _Unwind_GetRegionStart(context);
        return _URC_NO_REASON;
    }

    bool is_done(Address bottom, std::uintptr_t code) {
        if (bottom <= address) {
            inner_bottom = bottom;
            has_left_simulator |= !native::is_simulators_own(code);
            return false;
        }
        const Address end = bottom - sizeof code;
        // A signal's frame has no return address in the usual place.
        if (has_left_simulator && (address >= end || *reinterpret_cast<const std::uintptr_t*>(end) != code))
            return true;
        frame = Object(new HostObject{.kind = HostObject::Kind::frame,
                                      .begin = inner_bottom,
                                      .end = end,
                                      .thread = this_thread(),
                                      .return_address = code,
                                      .function = inner_function,
                                      .is_gone = !has_left_simulator});
        return true;
    }
};

Object find_frame(Address address) {
    Climb climb{address};
    _Unwind_Backtrace(Climb::visit, &climb);
    return climb.frame;
}

std::map<Address, Object> read_variables() {
    // The first object that the loader lists is the executable.
    const Address base = _r_debug.r_map->l_addr;
    std::map<Address, Object> variables;
    for (const native::ElfSymbol& symbol : native::read_symbols("/proc/self/exe")) {
        if (symbol.kind != native::ElfSymbol::Kind::variable) continue;
        const Address begin = base + symbol.address, end = begin + symbol.size;
        Object& variable = variables[begin];
        if (variable && variable->end >= end) continue;
        variable =
            Object(new HostObject{.kind = HostObject::Kind::variable, .begin = begin, .end = end, .name = symbol.name});
    }
    return variables;
}

Object find_variable(Address address) {
    static const auto& variables = *new std::map(read_variables());
    const auto after = variables.upper_bound(address);
    return after != variables.begin() && address < std::prev(after)->second->end ? std::prev(after)->second : nullptr;
}

}  // namespace

Object find_host_object(Address address) {
    // A thread's stack may itself be a heap block.
    if (is_on_own_stack(address)) return find_frame(address);
    const Object block = native::find_heap_block(address);
    return block ? block : find_variable(address);
}

void look_for_frame(HostObject& object) {
    if (object.kind != HostObject::Kind::frame || object.thread != this_thread()) return;
    if (!is_on_own_stack(object.end - 1)) return;
    const Object now = find_frame(object.end - 1);
    if (now && (now->is_gone || now->end != object.end || now->return_address != object.return_address))
        object.is_gone = true;
}

bool is_gone(const HostObject& object) {
    if (object.is_gone || object.kind != HostObject::Kind::frame) return object.is_gone;
    return peek_at_pointer(object.end).value_or(object.return_address) != object.return_address;
}

bool holds_heap_pointer(Address address) {
    return native::find_heap_block(peek_at_pointer(address).value_or(0)) != nullptr;
}

}  // namespace warpsim::platform
