#include "checks/listeners/undefined/follower.h"

#include <algorithm>

#include "checks/listeners/undefined/non_finite.h"
#include "checks/listeners/undefined/propagation.h"

namespace warpsim::checks::undefined {

using machine::Frame;
using machine::Op;
using machine::Warp;
using ptx::Dependence;

namespace {

bool is_collective(const Flow& flow) {
    const Dependence dependence = flow.effects.dependence;
    return dependence == Dependence::shuffle || dependence == Dependence::ballot || dependence == Dependence::warp;
}

/// In the reader's kernels too, CUB compares and gathers the unset slots of a partial tile, and then drops them.
bool is_libraries_own(const Origin& origin) {
    const bool is_slot = origin.cause == Cause::unset_variable || origin.is_on_chip_memory();
    return is_slot && origin.site != nullptr && origin.site->from_library;
}

Marks undefined_among(const Step& step, std::span<const Value> values) {
    Marks marks;
    for_each_lane(step.marked(values), [&](int lane) {
        if (const Mark mark = step.use(values, lane); mark.bits != 0) marks.set(lane, mark);
    });
    return marks;
}

}  // namespace

Follower::Follower(Shared& shared)
    : shared_(shared),
      taints_(shared.origins, shared.catalog, shared.launch),
      warps_((shared.launch->block.count() + kWarpSize - 1) / kWarpSize) {
    for (const machine::Region* region : shared.shared_variables) {
        shared_memory_.emplace_back(region->size, MemoryShadow::Start::written, false);
    }
}

void Follower::begin_block(std::uint64_t number) {
    taints_.block = number;
    if (taints_.in_library_kernel()) return;
    for (const machine::Region* variable : shared_.shared_variables) {
        // Cooperative groups make barriers of the driver's own shared memory, which work whatever it held.
        if (!variable->name.starts_with('%')) shared_memory_[variable->number].forget(0, variable->size);
    }
}

/// Lanes that are still in a loop that garbage steers have been stopped there.
void Follower::end_block() {
    for (WarpState& state : warps_) {
        for (const Detour& detour : state.detours) {
            if (detour.fork != nullptr && detour.fork->has_loop)
                report(detour.start, detour.conditions, Matter::branch);
        }
        state.detours.clear();
    }
}

void Follower::on_barrier(const machine::Barrier& /*barrier*/) {
    if (!std::exchange(shared_memory_has_grown_, false)) return;
    for (MemoryShadow& variable : shared_memory_) variable.look_for_completion();
}

Step Follower::step_at(Warp& warp, Frame& frame, const Flow& flow, const machine::Actor& actor) {
    return {warp, frame, flow, frames_[frame.number].registers, taints_, actor};
}

void Follower::on_enter(Warp& warp, const Frame& entered, Mask lanes) {
    WarpState& state = warps_[warp.index];
    if (entered.caller == nullptr) {
        state.warp = &warp;
        state.entry = &entered;
        if (std::exchange(warp.watched, false)) {
            if (state.stack) state.stack->forget_marks(0, state.stack->size());
            state.detours.clear();
            state.copying.clear();
            state.sources.clear(machine::kAllLanes);
        }
    }
    if (entered.number >= frames_.size()) frames_.resize(entered.number + 1);
    FrameState& frame = frames_[entered.number];
    frame.registers.clear();
    if (frame.flows == nullptr || &frame.flows->code != entered.code) {
        const CodeFlows*& known = flows_[entered.code];
        if (known == nullptr) known = &shared_.flows[*entered.code];
        frame.flows = known;
    }
    prepare_stack(state, entered, *frame.flows, lanes);

    for (const std::uint32_t reg : entered.code->unset_registers) {
        const Value value = frame.flows->value_of(reg);
        Marks marks;
        for_each_lane(lanes, [&](int lane) { marks.set(lane, {value.all_bits(), {Taint::kUnset, Grade::copied}}); });
        frame.registers.assign(value, lanes, marks);
        warp.watch();
    }
}

void Follower::on_return(Warp& warp, const Frame& left, Mask lanes) {
    WarpState& state = warps_[warp.index];
    const auto& results = static_cast<const machine::Call*>(left.call->more)->results;
    for (std::size_t i = 0; i < results.size(); ++i) {
        const machine::StackSpan from = left.code->variables[i];
        const std::uint32_t to = left.caller->stack_base + results[i].offset,
                            bytes = std::min(results[i].size, from.size);
        copy_on_stack(state, lanes, to, left.stack_base + from.offset, bytes);
        for (const Detour& detour : state.detours) {
            for_each_lane(detour.frame == &left ? detour.conditions.lanes() & lanes : 0, [&](int lane) {
                for (std::uint32_t at = 0; at < bytes; ++at) {
                    stack_of(state).store(lane * warp.stack_stride + to + at, 1,
                                          detour.conditions[lane].computed(0xff));
                }
            });
        }
    }
    std::erase_if(state.detours, [&](Detour& detour) {
        if (detour.frame == &left) detour.conditions.clear(lanes);
        return detour.conditions.lanes() == 0;
    });
}

bool Follower::has_marks(const WarpState& state) const {
    if (state.sources.lanes() != 0 || !state.detours.empty() || !state.copying.empty()) return true;
    if (state.stack && state.stack->has_marks()) return true;
    const auto has_marked_registers = [&](const Frame* frame) {
        while (frame != nullptr && frames_[frame->number].registers.is_empty()) frame = frame->caller;
        return frame != nullptr;
    };
    return has_marked_registers(state.warp->frame) ||
           std::ranges::any_of(state.warp->paths(), has_marked_registers, &machine::Path::frame);
}

void Follower::before_op(Warp& warp, const Op& op, Mask lanes, Mask executing) {
    WarpState& state = warps_[warp.index];
    if (!state.detours.empty()) end_detours(state, op, lanes);
    const FrameState& frame = frames_[warp.frame->number];
    const Flow* flow = frame.flows->starting_at(op);
    if (flow == nullptr) return;
    Mask marked = state.sources.lanes();
    for (const Value& value : flow->registers) marked |= frame.registers.marked(value);
    if (marked == 0 && !flow->is_special) return;
    state.sources.clear(machine::kAllLanes);

    Step step = step_at(warp, *warp.frame, *flow, warp.actor(op, lanes));
    Marks conditions;
    if (frame.registers.marked(flow->guard) != 0 && flow->effects.is_pure()) {
        conditions = undefined_among(step, {&flow->guard, 1});
    } else {
        steer(state, step, {&flow->guard, 1}, Matter::branch);
    }
    step.actor.lanes = executing;
    if (executing != 0) execute(state, step);
    if (conditions.lanes() != 0) step.spoil_results(conditions);
    warp.watched = flow->has_stand_in || !frame.registers.is_empty() || has_marks(state);
}

void Follower::execute(WarpState& state, const Step& step) {
    const Flow& flow = step.flow;
    const ptx::Effects& effects = flow.effects;
    if (is_collective(flow)) return;
    if (effects.float_result != ptx::Type::none || effects.is_atomic()) {
        // An infinity or a NaN is never whole.
        for_each_lane(effects.is_atomic() ? step.marked(flow.sources) : step.marked_in_part(flow.sources),
                      [&](int lane) { state.sources.set(lane, step.use(flow.sources, lane)); });
    }
    if (effects.transfer != ptx::Transfer::call && !flow.parameters.empty()) return move_parameter(state, step);
    if (!flow.address.empty()) {
        // The rest is done once the access has been made.
        if (!flow.reads_math_table) {
            steer(state, step, flow.address, Matter::address);
            return step.clear_results();
        }
        const Marks index = undefined_among(step, flow.address);
        step.clear_results();
        return step.spoil_results(index);
    }
    if (effects.has_result && effects.order != ptx::Order::block) return propagate(step);
    steer(state, step, flow.sources, Matter::branch);
    step.clear_results();
    // malloc, free and assert, which have no code to follow their arguments into.
    if (effects.transfer == ptx::Transfer::call && flow.ops.back().control != machine::Control::call && state.stack) {
        Marks arguments;
        for_each_lane(step.actor.lanes, [&](int lane) {
            for (const machine::StackSpan& argument : flow.parameters) {
                const Mark mark =
                    stack_of(state).mark_at(lane * step.warp.stack_stride + step.frame.stack_base + argument.offset,
                                            std::min(argument.size, 8U));
                if (mark.bits != 0) arguments.set(lane, mark);
            }
        });
        report(step.actor, arguments, Matter::address);
    }
}

void Follower::steer(WarpState& state, const Step& step, std::span<const Value> values, Matter matter) {
    if (step.marked(values) == 0) return;
    Marks marks = undefined_among(step, values);
    const CodeFlows& flows = *frames_[step.frame.number].flows;
    const bool is_routine = flows.is_math_routine(*step.actor.site);
    for (const Detour& detour : state.detours) {
        const bool hides_all = detour.fork == nullptr || detour.fork->is_mathematics(step.flow.instruction);
        if ((hides_all || matter == Matter::branch) && (detour.frame == &step.frame || !is_routine)) {
            marks.clear(detour.conditions.lanes());
        }
    }
    if (marks.lanes() == 0) return;
    if (is_routine) return state.detours.push_back({&step.frame, nullptr, step.actor, marks});
    if (const Fork* fork = matter == Matter::branch ? flows.fork_at(*step.flow.instruction) : nullptr)
        marks.clear(start_detour(state, step, *fork, marks));
    report(step.actor, marks, matter);
}

/// Returns the lanes for which the branch only chooses values.
Mask Follower::start_detour(WarpState& state, const Step& step, const Fork& fork, Marks conditions) {
    BothWays ways;
    if (fork.has_second_test) {
        ways = try_both_ways(
            step, *frames_[step.frame.number].flows, fork, conditions.lanes(),
            [&](const ptx::Instruction& load, machine::Address address) { return peek(step.warp, load, address); });
    }
    if (!fork.only_chooses) conditions.clear(~ways.only_compute);
    if (conditions.lanes() != 0)
        state.detours.push_back({&step.frame, &fork, step.actor, conditions, std::move(ways.agreed)});
    return conditions.lanes();
}

void Follower::end_detours(WarpState& state, const Op& op, Mask lanes) {
    Warp& warp = *state.warp;
    std::erase_if(state.detours, [&](Detour& detour) {
        if (detour.frame != warp.frame || detour.fork == nullptr || (detour.conditions.lanes() & lanes) == 0 ||
            detour.fork->holds(op.site->instruction)) {
            return false;
        }
        FrameState& frame = frames_[warp.frame->number];
        for (std::size_t i = 0; i < detour.fork->decided.size(); ++i) {
            Marks arrived = detour.conditions;
            arrived.clear(~lanes | (detour.agreed.empty() ? 0 : detour.agreed[i]));
            spoil(frame.registers, frame.flows->value_of(detour.fork->decided[i]), arrived);
        }
        detour.conditions.clear(lanes);
        return detour.conditions.lanes() == 0;
    });
}

void Follower::report(const machine::Actor& actor, const Marks& marks, Matter matter) {
    for (Mask rest = marks.lanes(); rest != 0;) {
        const Taint taint = marks[machine::first_lane(rest)].taint;
        Mask alike = 0;
        for_each_lane(rest, [&](int lane) { alike |= Mask{marks[lane].taint.origin == taint.origin} << lane; });
        rest &= ~alike;
        const Origin& origin = shared_.origins[taint.origin];
        if (is_libraries_own(origin) && shared_.catalog[*actor.site].in_library) continue;
        if (matter == Matter::print || !origin.is_unfilled_input()) shared_.has_done_harm = true;
        sightings_.add(fault_of(origin),
                       {{taints_.block, first_thread(actor.warp, alike)}, actor.reader_site, matter, taint},
                       taints_.block, actor.warp, alike);
    }
}

void Follower::on_collective(Warp& warp, std::span<const machine::Path> parts) {
    std::vector<Step>& steps = collective_;
    steps.clear();
    for (const machine::Path& part : parts) {
        const Flow& flow = *frames_[part.frame->number].flows->of(*part.next->site);
        if (!is_collective(flow)) return;
        steps.push_back(step_at(warp, *part.frame, flow, warp.actor(*part.next, part.lanes, *part.frame)));
    }
    propagate_across_lanes(steps);
}

void Follower::on_non_finite(Warp& warp, const Op& op, Mask lanes) {
    const Flow& flow = *frames_[warp.frame->number].flows->of(*op.site);
    const auto result = std::ranges::find(flow.results, op.slots[0], &Value::slot);
    if (flow.effects.float_result == ptx::Type::none || result == flow.results.end()) return;
    const Step step = step_at(warp, *warp.frame, flow, warp.actor(op, lanes));
    if ((lanes & ~step.registers.whole(*result)) == 0) return;
    mark_non_finite(step, *result, warps_[warp.index].sources);
    if (!step.registers.is_empty()) warp.watch();
}

}  // namespace warpsim::checks::undefined
