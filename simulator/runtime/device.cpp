#include "runtime/device.h"

#include <cstdio>
#include <unordered_map>
#include <utility>

#include "checks/host/lost_output.h"
#include "platform/host_watch.h"
#include "runtime/transfer.h"

namespace warpsim::runtime {
namespace {

using Extent = checks::host::EarlyAccess::Extent;

machine::Settings machine_settings(const report::Settings& settings) {
    return {.threads = settings.threads,
            .seed = settings.seed,
            .timeout_seconds = settings.timeout_seconds,
            .overtime_seconds = settings.overtime_seconds};
}

cudaError_t error_for(machine::Ending ending) {
    switch (ending) {
        case machine::Ending::finished: return cudaSuccess;
        case machine::Ending::illegal_address:
        case machine::Ending::stack_overflow: return cudaErrorIllegalAddress;
        case machine::Ending::misaligned_address: return cudaErrorMisalignedAddress;
        case machine::Ending::assertion: return cudaErrorAssert;
        case machine::Ending::trap: return cudaErrorLaunchFailure;
        case machine::Ending::deadlock:
        case machine::Ending::timeout: return cudaErrorLaunchTimeout;
        case machine::Ending::unsupported: return cudaErrorNotSupported;
    }
    return cudaErrorUnknown;
}

Extent extent_of(const Place& place, const Box& box, bool is_written) {
    return {place.address, place.address + place.span(box), is_written};
}

}  // namespace

Device::Device(report::Session& current)
    : session(current),
      machine(machine_settings(current.settings)),
      watch(machine.memory(), current.findings),
      allocations(machine.memory(), current.settings.checks ? &watch : nullptr, current.findings),
      listeners_(checks::add_checks(machine, current, watch)) {
    if (current.settings.checks) machine.add_listener(&footprints_);
}

bool Device::enqueue(const Operation& operation, Lane lane, Clock& clock) {
    if (const auto* wait = std::get_if<WaitForEvent>(&operation.what)) {
        if (wait->event->mark) clock.join(wait->event->mark->clock);
        return false;
    }
    if (std::holds_alternative<Nothing>(operation.what)) return false;

    const machine::StreamOrder order = scheduler.place(lane, clock);
    auto runner = Scheduler::Runner::device;
    Scheduler::Task task;
    if (const auto* record = std::get_if<RecordEvent>(&operation.what)) {
        const auto mark = std::make_shared<Mark>(Mark{++marks_, clock, operation.made_at});
        record->event->mark = mark;
        record->event->is_captured = false;
        task = [this, mark] { mark->time = scheduler.device_time(); };
    } else if (const auto* allocate = std::get_if<Allocate>(&operation.what)) {
        allocations.hand_out(allocate->allocation);
        const machine::Lifetime lifetime{allocate->allocation->region, true, order, operation.made_at};
        // Work in another stream may run first, and must be judged. A graph's memory may still be in an earlier use.
        if (allocate->allocation->pool) machine.announce(lifetime);
        task = [this, lifetime, owner = allocate->allocation] { machine.announce(lifetime); };
    } else if (const auto* free = std::get_if<Free>(&operation.what)) {
        allocations.take_back(free->allocation->region->base, operation.made_at);
        const machine::Lifetime lifetime{free->allocation->region, false, order, operation.made_at};
        // The memory goes with its last owner.
        task = [this, lifetime, owner = free->allocation] { machine.announce(lifetime); };
    } else if (const auto* host = std::get_if<HostCall>(&operation.what)) {
        runner = Scheduler::Runner::callbacks;
        if (host->data) platform::look_for_frame(*host->data);
        ++host_calls_pending_;
        task = [this, operation, order] {
            const auto& call = std::get<HostCall>(operation.what);
            // The function may tell any host thread that the stream has got this far.
            observe(order.after);
            flush_output();
            if (fault_ == cudaSuccess || call.parameters.fn == nullptr) {
                is_still_there(session.findings, operation, call.data);
                const checks::host::EarlyAccess::HostFunction running(order, operation.made_at);
                call.function(fault_);
            }
            --host_calls_pending_;
        };
    } else {
        if (const auto* copy = std::get_if<Copy>(&operation.what)) {
            if (copy->to.owner) platform::look_for_frame(*copy->to.owner);
            if (copy->from.owner) platform::look_for_frame(*copy->from.owner);
            allocations.note_write(copy->to.address);
        } else if (const auto* fill = std::get_if<Fill>(&operation.what)) {
            allocations.note_write(fill->to.address);
        } else if (std::holds_alternative<KernelCall>(operation.what)) {
            allocations.note_launch();
            allocations.registrations.look_for_frames();
        }
        task = [this, operation, order, claim = claim_memory(operation, order)] { run(operation, order, claim.get()); };
    }
    scheduler.submit(order, runner, std::move(task));
    return true;
}

void Device::enqueue(GraphExec& exec, Lane lane, Clock& clock) {
    std::size_t lanes_used = 0;
    clock.join(exec.last_launch);
    clock.join(scheduler.known());  // here, so that the nodes share the result
    enqueue(*exec.graph, exec, lanes_used, lane, clock);
    exec.last_launch = clock;
}

// A node carries on the lane of a dependency that no other node has carried on. So a lane orders only what the
// graph's edges order, and races between branches are found like those between streams.
void Device::enqueue(const Graph& graph, GraphExec& exec, std::size_t& lanes_used, Lane lane, Clock& clock) {
    struct End {
        Clock clock;
        std::optional<Lane> spare_lane;
    };
    std::unordered_map<const Node*, End> ends;
    End start{clock, lane};
    for (const Node* node : graph.sorted()) {
        End end{start.clock, std::exchange(start.spare_lane, std::nullopt)};
        for (const Node* dependency : node->dependencies) {
            End& before = ends.at(dependency);
            end.clock.join(before.clock);
            if (!end.spare_lane) end.spare_lane = std::exchange(before.spare_lane, std::nullopt);
        }
        if (!end.spare_lane) {
            if (lanes_used == exec.lanes.size()) exec.lanes.push_back(scheduler.add_lane());
            end.spare_lane = exec.lanes[lanes_used++];
        }
        if (const auto* child = std::get_if<ChildGraph>(&node->operation.what)) {
            enqueue(*child->graph, exec, lanes_used, *end.spare_lane, end.clock);
        } else if (node->is_enabled) {
            enqueue(node->operation, *end.spare_lane, end.clock);
        }
        clock.join(end.clock);
        ends.emplace(node, std::move(end));
    }
}

std::shared_ptr<Device::Claim> Device::claim_memory(const Operation& operation, const machine::StreamOrder& order) {
    if (!watch.watches_anything()) return nullptr;
    auto claim = std::make_shared<Claim>();
    claim->order = order;
    claim->call = operation.call;
    claim->made_at = operation.made_at;
    std::vector<Extent> extents;
    if (const auto* call = std::get_if<KernelCall>(&operation.what)) {
        claim->kernel = call->function->name;
        extents = watch.reachable(call->arguments);
    } else if (const auto* copy = std::get_if<Copy>(&operation.what)) {
        extents = {extent_of(copy->from, copy->box, false), extent_of(copy->to, copy->box, true)};
    } else if (const auto* fill = std::get_if<Fill>(&operation.what)) {
        extents = {extent_of(fill->to, fill->box, true)};
    }
    if (extents.empty()) return nullptr;
    platform::catch_host_accesses();
    return watch.add(claim, extents) ? claim : nullptr;
}

void Device::run(const Operation& operation, const machine::StreamOrder& order, Claim* claim) {
    if (fault_ != cudaSuccess) return;
    const std::lock_guard lock(machine_mutex);
    watch.set_device_busy(true);
    if (const auto* call = std::get_if<KernelCall>(&operation.what)) {
        run_kernel(*call, operation, order, claim);
    } else {
        // At exit the host's buffers may be gone, and nobody is left to look.
        transfer(machine, session.findings, operation, order, claim != nullptr ? &claim->footprint : nullptr,
                 !exiting_);
    }
    watch.set_device_busy(false);
    if (claim != nullptr) watch.finish(*claim);
}

void Device::run_kernel(const KernelCall& call, const Operation& operation, const machine::StreamOrder& order,
                        Claim* claim) {
    const std::uint32_t occupancy = call.function->occupancy(call.block.count(), call.dynamic_shared);
    const machine::Launch launch{.kernel = call.function->kernel,
                                 .grid = call.grid,
                                 .block = call.block,
                                 .dynamic_shared_bytes = call.dynamic_shared,
                                 .arguments = call.arguments,
                                 .resident_blocks = std::max(occupancy, 1U) * machine::kMultiprocessors,
                                 .cooperative = call.cooperative,
                                 .number = launches_++,
                                 .order = order,
                                 .made_at = operation.made_at};
    // In the usual case the host has touched nothing and now waits, so the footprint would never be looked at.
    const bool needs_footprint =
        claim != nullptr && (host_calls_pending_ != 0 || watch.is_touched(*claim) || !scheduler.is_awaited(order));
    footprints_.target = needs_footprint ? &claim->footprint : nullptr;
    allocations.registrations.begin_launch();
    machine::Outcome outcome = machine.run(launch);
    allocations.registrations.end_launch();
    const machine::Ending ending = outcome.ending;
    if (!outcome.printed.empty() || !outcome.assertions.empty()) {
        const std::lock_guard lock(output_mutex_);
        output_.push_back({order, launch.kernel, operation.made_at, std::move(outcome)});
    }
    refused_ = ending == machine::Ending::unsupported;
    fault_ = error_for(ending);
}

void Device::print(const Clock& clock) {
    const std::lock_guard lock(output_mutex_);
    std::erase_if(output_, [&](const Output& output) {
        if (!clock.covers(output.order)) return false;
        std::fwrite(output.outcome.printed.data(), 1, output.outcome.printed.size(), stdout);
        std::fwrite(output.outcome.assertions.data(), 1, output.outcome.assertions.size(), stderr);
        return true;
    });
}

void Device::observe(const Clock& clock) {
    scheduler.learn(clock);
    // A fault ends all streams at once.
    watch.retire([&](const machine::StreamOrder& order) { return clock.covers(order) || fault_ != cudaSuccess; });
}

void Device::flush_output() { print(fault_ == cudaSuccess ? scheduler.known() : scheduler.everything()); }

void Device::finish() {
    std::vector<std::pair<const machine::Kernel*, HostStack>> not_waited_for;
    const auto take_note = [&] {
        const std::lock_guard lock(output_mutex_);
        for (const Output& output : output_) {
            if (!output.outcome.printed.empty()) not_waited_for.emplace_back(output.kernel, output.launched_at);
        }
    };
    print(scheduler.known());
    // What a kernel printed while the host slept does appear on a GPU, by luck. The rest is lost.
    take_note();
    print(scheduler.everything());
    exiting_ = true;
    scheduler.drain_at_exit();
    take_note();
    for (const auto& [kernel, stack] : not_waited_for)
        checks::host::report_lost_output(session.findings, kernel->name, stack);
}

}  // namespace warpsim::runtime
