// What a stream can be asked to do. A graph's node holds the same thing.
#pragma once

#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "platform/host_objects.h"
#include "runtime/allocations.h"
#include "runtime/modules.h"

namespace warpsim::runtime {

using platform::HostObject;

struct Event;
struct Graph;

struct KernelCall {
    const Function* function = nullptr;
    machine::Dim3 grid, block;
    std::uint32_t dynamic_shared = 0;
    std::vector<std::byte> arguments;
    bool cooperative = false;
};

/// The shape of a copy or set: rows of bytes, in slices.
struct Box {
    std::uint64_t bytes = 0, rows = 1, slices = 1;

    bool is_empty() const { return bytes == 0 || rows == 0 || slices == 0; }
};

/// Where a box lies in memory.
struct Place {
    static constexpr Address kNoLimit = ~Address{0};

    Address address = 0;
    std::uint64_t row_pitch = 0, slice_pitch = 0;
    bool is_pageable = false;           ///< plain host memory, unknown to the device
    std::shared_ptr<HostObject> owner;  ///< for the program's own memory, which may be gone when the work runs
    Address limit = kNoLimit;           ///< bytes from here on are left alone: using them has been reported

    Address row(std::uint64_t y, std::uint64_t z) const { return address + z * slice_pitch + y * row_pitch; }
    /// How many of these bytes lie below the limit.
    std::uint64_t usable(Address start, std::uint64_t bytes) const {
        return start < limit ? std::min(bytes, limit - start) : 0;
    }
    /// From the box's first byte to just past its last; the largest number if that overflows.
    std::uint64_t span(const Box& box) const;
};

struct Copy {
    Place to, from;
    Box box;
    /// A pageable source as it was at the call. `from` then points into it.
    std::shared_ptr<const std::byte[]> staged;
    cudaMemcpy3DParms parameters{};  ///< as a graph's node gives them back
};

struct Fill {
    Place to;
    Box box;
    std::uint32_t value = 0, element_bytes = 1;
};

struct HostCall {
    std::function<void(cudaError_t)> function;
    cudaHostNodeParams parameters{};   ///< null for cudaStreamAddCallback, whose function runs after a fault too
    std::shared_ptr<HostObject> data;  ///< what the function is given a pointer to
};

struct RecordEvent {
    std::shared_ptr<Event> event;
};
struct WaitForEvent {
    std::shared_ptr<Event> event;
};
struct Allocate {
    std::shared_ptr<Allocation> allocation;
};
struct Free {
    std::shared_ptr<Allocation> allocation;
};
struct ChildGraph {
    std::shared_ptr<Graph> graph;
};
struct Nothing {};

struct Operation {
    /// In the order of cudaGraphNodeType, as far as that goes; see node_type().
    std::variant<KernelCall, Copy, Fill, HostCall, ChildGraph, Nothing, WaitForEvent, RecordEvent, Allocate, Free> what;
    const char* call = "";
    HostStack made_at;

    cudaGraphNodeType node_type() const {
        if (std::holds_alternative<Allocate>(what)) return cudaGraphNodeTypeMemAlloc;
        if (std::holds_alternative<Free>(what)) return cudaGraphNodeTypeMemFree;
        return static_cast<cudaGraphNodeType>(what.index());
    }
};

}  // namespace warpsim::runtime
