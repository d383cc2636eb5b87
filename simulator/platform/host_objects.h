// What a pointer into the program's own memory points to: a heap block, a stack frame or a static variable.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace warpsim::platform {

enum class ThreadId : std::uintptr_t;

/// A piece of the program's own memory, as far as the platform can tell where it ends and how long it lives.
struct HostObject {
    enum class Kind : std::uint8_t {
        heap,      ///< from malloc or new
        frame,     ///< all the local variables of one call
        local,     ///< one of those
        variable,  ///< global or static
    };
    Kind kind = Kind::heap;
    std::uint64_t begin = 0, end = 0;
    std::string name;                               ///< a variable's; mangled, unless it is local
    std::vector<std::uintptr_t> made_at, freed_at;  ///< of a heap block; either may be empty
    ThreadId thread{};                              ///< a frame's
    std::uintptr_t return_address = 0;              ///< a frame's, which lies at `end`
    std::uintptr_t function = 0;                    ///< a frame's: where its code begins
    const void* allocator_caller = nullptr;         ///< a heap block's: the code that called malloc
    bool was_reallocated = false;                   ///< a heap block that realloc has freed
    bool is_handle = false;                         ///< a local pointer or std::vector
    std::atomic<bool> is_gone = false;
};

/// Null where it cannot be told, as for another thread's stack or a mapped file. Called inside an API call.
std::shared_ptr<HostObject> find_host_object(std::uint64_t address);
/// Marks a frame of the calling thread as gone if its function has returned.
void look_for_frame(HostObject& object);
/// From any thread. A frame whose function has returned passes until something overwrites its return address.
bool is_gone(const HostObject& object);

/// The variable at `address`, if a copy of so many bytes for certain overruns it, or mistakes a pointer or a
/// std::vector for its data. Null unless `frame` is a live frame. Called inside an API call.
std::unique_ptr<HostObject> find_misused_local(const HostObject& frame, std::uint64_t address, std::uint64_t bytes);

/// Whether a pointer to a heap block lies at the address, which need not be readable.
bool holds_heap_pointer(std::uint64_t address);
/// How many live blocks have this one's size and were made by the same calls, itself included.
std::size_t count_blocks_like(const HostObject& block);
/// Whether operator new asked for it, as it does for a std::vector too.
bool is_from_new(const HostObject& block);

}  // namespace warpsim::platform
