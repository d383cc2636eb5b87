#pragma once

#include <dlfcn.h>

#include <cstdint>

/// The C library's function, where this library exports one of the same name.
#define NEXT(name)                                                                             \
    [] {                                                                                       \
        static const auto next = reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name)); \
        return next;                                                                           \
    }()

// The bounds of this library's code, from the linker.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" __attribute__((visibility("hidden"))) const char __ehdr_start[], __etext[];

namespace warpsim::native {

inline bool is_simulators_own(const void* code) { return code >= __ehdr_start && code < __etext; }
inline bool is_simulators_own(std::uintptr_t code) { return is_simulators_own(reinterpret_cast<const void*>(code)); }

}  // namespace warpsim::native
