#include "platform/host_stack.h"

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

#include <array>
#include <filesystem>

#include "native/platform/unwinding.h"

namespace warpsim {
namespace {

struct Frames {
    std::span<std::uintptr_t> addresses;
    std::size_t count = 0;
};

_Unwind_Reason_Code take_frame(_Unwind_Context* context, void* argument) {
    auto& frames = *static_cast<Frames*>(argument);
    int interrupted = 0;
    const std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
    if (address == 0) return _URC_END_OF_STACK;
    if (interrupted != 0) frames.count = 0;  // what came before is the signal handler
    // Readers of the stack step back one byte, as is right for a return address.
    frames.addresses[frames.count++] = interrupted != 0 ? address + 1 : address;
    return frames.count < frames.addresses.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
}

}  // namespace

std::size_t native::unwind_into(std::span<std::uintptr_t> addresses) {
    Frames frames{addresses};
    _Unwind_Backtrace(take_frame, &frames);
    return frames.count;
}

std::vector<std::uintptr_t> platform::capture_host_stack() {
    std::array<std::uintptr_t, 64> addresses{};  // enough to climb out of an unoptimised Thrust algorithm
    return {addresses.begin(), addresses.begin() + native::unwind_into(addresses)};
}

std::optional<platform::ObjectPlace> platform::place_in_object(std::uintptr_t address) {
    Dl_info info;
    link_map* object = nullptr;
    if (dladdr1(reinterpret_cast<void*>(address), &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0) {
        return std::nullopt;
    }
    std::error_code error;
    const auto path = std::filesystem::canonical(object->l_name[0] != '\0' ? object->l_name : "/proc/self/exe", error);
    if (error) return std::nullopt;
    return ObjectPlace{path.string(), address - object->l_addr};
}

}  // namespace warpsim
