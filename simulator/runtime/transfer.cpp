#include "runtime/transfer.h"

#include <cstring>
#include <limits>

#include "checks/host/bad_copy.h"
#include "machine/registered.h"
#include "runtime/failure.h"

namespace warpsim::runtime {
namespace {

/// One end of a transfer, at the time it runs.
struct End {
    Place place;
    const Region* region = nullptr;

    std::uint64_t offset(Address address) const { return region != nullptr ? address - region->base : 0; }
    std::byte* bytes(Address address) const {
        return region != nullptr ? region->data + offset(address) : static_cast<std::byte*>(pointer_to(address));
    }
    std::uint64_t room(Address address) const {
        return region != nullptr ? region->size - offset(address) : UINT64_MAX;
    }
    /// This end as the machine's listeners know it.
    End part_at(machine::Memory& memory, Address address) const {
        return {place, region != nullptr ? memory.find_part(address) : nullptr};
    }
    bool is_programs_own() const { return bytes(place.address) == pointer_to(place.address); }
};

/// The memory was there at the call, but another stream may have freed it since, or a graph may have outlived it.
std::optional<End> resolve(machine::Memory& memory, report::Sink& sink, const Operation& operation, const Place& place,
                           const Box& box) {
    if (place.is_pageable) return End{place};
    const Region* region = memory.find(place.address);
    if (region != nullptr && !region->freed && region->holds(place.address, place.span(box))) return End{place, region};
    report::Finding finding{.kind = report::Kind::use_after_free,
                            .message = say("by the time {} runs, its memory has been freed",
                                           "轮到 {} 执行时，它要用的内存已经释放", operation.call),
                            .locations = {at(operation.made_at, {"queued here", "在这里排入队列"})},
                            .help = {"free the memory only after the work from line {0} has finished.",
                                     "等第 {0} 行的任务完成之后再释放这块内存。"},
                            .counts_threads = false};
    if (region != nullptr) finding.locations.push_back(at(region->freed_at, {"freed here", "在这里释放"}));
    sink.add(std::move(finding));
    return std::nullopt;
}

template <typename Visit>
void for_each_row(const Box& box, Visit visit) {
    for (std::uint64_t z = 0; z < box.slices; ++z) {
        for (std::uint64_t y = 0; y < box.rows; ++y) visit(y, z);
    }
}

void fill_row(std::byte* row, const Fill& fill) {
    if (fill.element_bytes == 1) {
        std::memset(row, static_cast<int>(fill.value), fill.box.bytes);
        return;
    }
    for (std::uint64_t at = 0; at < fill.box.bytes; at += fill.element_bytes) {
        std::memcpy(row + at, &fill.value, fill.element_bytes);
    }
}

}  // namespace

std::uint64_t Place::span(const Box& box) const {
    using Wide = unsigned __int128;
    const Wide limit = std::numeric_limits<std::uint64_t>::max();
    const Wide slices = std::min(Wide{box.slices - 1} * slice_pitch, limit);
    const Wide rows = std::min(Wide{box.rows - 1} * row_pitch, limit);
    return std::min(slices + rows + box.bytes, limit);
}

bool is_still_there(report::Sink& sink, const Operation& operation, const std::shared_ptr<HostObject>& object) {
    if (!object || !platform::is_gone(*object)) return true;
    checks::host::report_gone_object({sink, operation.call, operation.made_at}, *object, true);
    return false;
}

bool Staging::stage(Copy& copy) {
    const Box& box = copy.box;
    const std::uint64_t size = box.bytes * box.rows * box.slices;
    if (*held_ + size > (size <= kSmallCopy ? 2 * kRoom : kRoom)) return false;
    *held_ += size;
    const std::shared_ptr<std::byte[]> bytes(new std::byte[size](), [held = held_, size](const std::byte* done) {
        delete[] done;
        *held -= size;
    });
    const Place staged{address_of(bytes.get()), box.bytes, box.bytes * box.rows, true};
    for_each_row(box, [&](std::uint64_t y, std::uint64_t z) {
        const Address row = copy.from.row(y, z);
        std::memcpy(pointer_to(staged.row(y, z)), pointer_to(row), copy.from.usable(row, box.bytes));
    });
    copy.from = staged;
    copy.staged = bytes;
    return true;
}

void transfer(machine::Machine& machine, report::Sink& sink, const Operation& operation,
              const machine::StreamOrder& order, checks::host::Footprint* footprint, bool may_use_host_memory) {
    const auto* copy = std::get_if<Copy>(&operation.what);
    const auto* fill = std::get_if<Fill>(&operation.what);
    const Box& box = copy != nullptr ? copy->box : fill->box;
    if (box.is_empty()) return;
    const auto to = resolve(machine.memory(), sink, operation, copy != nullptr ? copy->to : fill->to, box);
    const auto from = copy != nullptr ? resolve(machine.memory(), sink, operation, copy->from, box) : End{};
    if (!to || !from) return;
    // The host may well write its own memory, and a copy from host to host is the host's.
    const bool is_by_device = fill != nullptr || machine.memory().is_device_address(from->place.address);
    if (is_by_device && to->region != nullptr && machine::is_registered_read_only(*to->region)) {
        return checks::host::report_read_only_destination({sink, operation.call, operation.made_at},
                                                          to->region->made_at);
    }
    const bool uses_host_memory =
        to->is_programs_own() || (copy != nullptr && !copy->staged && from->is_programs_own());
    const bool moves_bytes = may_use_host_memory ? is_still_there(sink, operation, to->place.owner) &&
                                                       is_still_there(sink, operation, from->place.owner)
                                                 : !uses_host_memory;

    for_each_row(box, [&](std::uint64_t y, std::uint64_t z) {
        const Address target = to->place.row(y, z), source = from->place.row(y, z);
        const std::uint64_t usable = to->place.usable(target, from->place.usable(source, box.bytes));
        if (moves_bytes && copy != nullptr) std::memmove(to->bytes(target), from->bytes(source), usable);
        if (moves_bytes && fill != nullptr) fill_row(to->bytes(target), *fill);
        if (footprint != nullptr) footprint->writes.add(target, target + box.bytes);
        if (footprint != nullptr && copy != nullptr) footprint->reads.add(source, source + box.bytes);
        if (to->region == nullptr && from->region == nullptr) return;
        for (std::uint64_t done = 0, bytes = 0; done < box.bytes; done += bytes) {
            const End written = to->part_at(machine.memory(), target + done);
            const End read = from->part_at(machine.memory(), source + done);
            bytes = std::min({box.bytes - done, written.room(target + done), read.room(source + done)});
            machine.announce({.to = written.region,
                              .from = read.region,
                              .to_offset = written.offset(target + done),
                              .from_offset = read.offset(source + done),
                              .bytes = bytes,
                              .call = operation.call,
                              .order = &order,
                              .made_at = &operation.made_at});
        }
    });
}

}  // namespace warpsim::runtime
