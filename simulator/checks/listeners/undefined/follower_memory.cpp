// The part of Follower that carries marks between registers and memory.
#include <cstring>

#include "checks/listeners/undefined/follower.h"
#include "checks/listeners/undefined/non_finite.h"
#include "machine/block.h"
#include "machine/matrix/placement.h"
#include "machine/windows.h"

namespace warpsim::checks::undefined {

using machine::Access;
using machine::AccessKind;
using machine::Region;

namespace {

constexpr std::uint32_t kAccessesPerLook = 16;

/// The mark of a value of `bytes`, once it is in a register.
Mark widened(Mark mark, std::uint32_t bytes, const Flow& flow, const Value& result) {
    const bool extends_sign = ptx::is_signed(flow.instruction->types.front());
    if (extends_sign && (mark.bits >> (8 * bytes - 1) & 1U) != 0) mark.bits |= ~low_bits(8 * bytes);
    return mark.part(0, result.width);
}

}  // namespace

/// Only local variables are ever unwritten in it.
MemoryShadow& Follower::stack_of(WarpState& state) {
    const machine::Warp& warp = *state.warp;
    if (state.stack && state.stack->size() == warp.stack.size()) return *state.stack;
    const std::unique_ptr<MemoryShadow> old = std::exchange(
        state.stack, std::make_unique<MemoryShadow>(warp.stack.size(), MemoryShadow::Start::written, false));
    if (!old) forget_locals(state, *state.entry, warp.live);
    const std::uint64_t stride = old ? old->size() / kWarpSize : 0;
    for (int lane = 0; lane < kWarpSize && stride != 0; ++lane)
        state.stack->copy(lane * warp.stack_stride, *old, lane * stride, stride);
    return *state.stack;
}

void Follower::forget_locals(WarpState& state, const machine::Frame& frame, Mask lanes) {
    for (const machine::StackSpan& local : frames_[frame.number].flows->locals) {
        MemoryShadow& stack = stack_of(state);
        for_each_lane(lanes, [&](int lane) {
            stack.forget(lane * state.warp->stack_stride + frame.stack_base + local.offset, local.size);
        });
    }
}

void Follower::prepare_stack(WarpState& state, const machine::Frame& entered, const CodeFlows& flows, Mask lanes) {
    const std::size_t stride = state.warp->stack_stride;
    // A kernel's first frame is made before the stack that holds it, and stack_of() catches up.
    if (entered.caller == nullptr && !state.stack) return;
    forget_locals(state, entered, lanes);
    if (entered.caller == nullptr) return;
    const auto& arguments = static_cast<const machine::Call*>(entered.call->more)->arguments;
    for (const machine::StackSpan& parameter : flows.addressed_parameters) {
        MemoryShadow& stack = stack_of(state);
        for_each_lane(lanes, [&](int lane) {
            stack.store_plain(lane * stride + entered.stack_base + parameter.offset, parameter.size);
        });
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const machine::StackSpan to = entered.code->variables[entered.code->function->result_count + i];
        copy_on_stack(state, lanes, entered.stack_base + to.offset, entered.caller->stack_base + arguments[i].offset,
                      std::min(to.size, arguments[i].size));
    }
}

/// Parameters have marks, but are never unwritten.
void Follower::copy_on_stack(WarpState& state, Mask lanes, std::uint32_t to, std::uint32_t from, std::uint32_t bytes) {
    if (!state.stack || !state.stack->has_marks()) return;
    MemoryShadow& stack = stack_of(state);
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t start = lane * state.warp->stack_stride;
        for (std::uint32_t at = 0; at < bytes; at += 4) {
            const std::uint32_t count = std::min(bytes - at, 4U);
            stack.store(start + to + at, count, stack.mark_at(start + from + at, count));
        }
    });
}

void Follower::move_parameter(WarpState& state, const Step& step) {
    const Flow& flow = step.flow;
    if (step.marked(flow.sources) == 0 && !(state.stack && state.stack->has_marks())) return step.clear_results();
    MemoryShadow& stack = stack_of(state);
    const machine::StackSpan first = flow.parameters.front();
    const std::vector<Value>& elements = flow.effects.has_result ? flow.results : flow.sources;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        Marks loaded;
        for_each_lane(step.actor.lanes, [&](int lane) {
            const std::uint64_t offset =
                lane * step.warp.stack_stride + step.frame.stack_base + first.offset + i * first.size;
            if (flow.effects.has_result)
                return loaded.set(lane, widened(stack.mark_at(offset, first.size), first.size, flow, elements[i]));
            stack.store(offset, first.size, step.use(elements[i], lane).part(0, 8 * first.size));
        });
        if (flow.effects.has_result) step.registers.assign(elements[i], step.actor.lanes, loaded);
    }
}

void Follower::on_access(const Access& access) {
    WarpState& state = warps_[access.warp];
    const auto pass = [&](const Access& in_shadow, MemoryShadow& shadow, RegionState* region) {
        const bool is_marked = state.warp->watched && access.kind != AccessKind::load;
        if (access.kind == AccessKind::store && !is_marked) return shadow.store_plain(in_shadow);
        if (is_marked || !shadow.is_plain(in_shadow)) follow_access(state, {access, shadow, in_shadow, region});
    };
    if (access.region->kind == Region::Kind::shared) {
        shared_memory_has_grown_ |= access.kind != AccessKind::load;
        pass(access, shared_memory_[access.region->number], nullptr);
    } else if (access.region->kind == Region::Kind::local) {
        MemoryShadow& stack = stack_of(state);
        if (stack.is_all_plain() && !state.warp->watched) return;
        if (state.accesses_until_look-- == 0) {
            state.accesses_until_look = kAccessesPerLook + stack.size() / 1024;
            stack.look_for_completion();
        }
        std::array<std::uint32_t, kWarpSize> offsets;
        const auto start = static_cast<std::uint32_t>(access.data - state.warp->stack.data());
        for (int lane = 0; lane < kWarpSize; ++lane)
            offsets[lane] = start + lane * access.lane_stride + access.offsets[lane];
        Access on_stack = access;
        on_stack.offsets = offsets.data();
        pass(on_stack, stack, nullptr);
    } else if (RegionState* region = state_of(access.region, shared_.listener_index)) {
        note_access(access, *region);
        pass(access, region->shadow, region);
    }
}

void Follower::note_access(const Access& access, RegionState& region) {
    const std::uint64_t now = shared_.launch->number + 1;
    if (access.kind != AccessKind::load && region.first_written.load(std::memory_order_relaxed) > now)
        region.first_written = now;
    std::atomic<std::uint64_t>& last_use = access.kind == AccessKind::load ? region.last_read : region.last_written;
    if (last_use.load(std::memory_order_relaxed) != now) last_use = now;
    if (access.region->pitch != 0 && region.pitched.note(access)) {
        const std::scoped_lock lock(shared_.mutex);
        shared_.pitched.push_back(access.region);
    }
}

void Follower::follow_access(WarpState& state, const Target& target) {
    const Access& access = target.access;
    machine::Warp& warp = *state.warp;
    const FrameState& frame = frames_[warp.frame->number];
    // A cp.async may land in another function than the one that started it.
    const Flow* flow = frame.flows->of(*access.site);
    if (flow == nullptr || flow->effects.dependence == ptx::Dependence::copy) return copy_asynchronously(state, target);

    const Step step = step_at(warp, *warp.frame, *flow, access);
    if (flow->effects.transfer == ptx::Transfer::call) return;
    if (flow->effects.order == ptx::Order::lanes) {
        move_matrix(target, step);
    } else if (access.kind == AccessKind::load) {
        load(target, step);
    } else if (access.kind == AccessKind::store) {
        store(target, step);
    } else {
        update(target, step, state.sources);
    }
    if (!step.registers.is_empty()) warp.watch();
}

std::uint32_t Follower::origin_of_read(const Target& target, std::uint32_t offset) {
    using Reason = UnwrittenRead::Reason;
    const Access& access = target.access;
    const Region& region = *access.region;
    UnwrittenRead how{region.kind, access.kind, Reason::never_filled, access.bytes,
                      access.kind == AccessKind::atomic || shared_.catalog[*access.site].stored_back};
    if (target.region != nullptr && target.region->first_written <= shared_.launch->number)
        how.reason = Reason::partly_filled;
    if (region.pitch != 0 && offset % region.pitch >= region.row_bytes) how.reason = Reason::row_padding;
    return taints_.origin_of_read(access, how);
}

/// Whether the line that makes a lane's access reads any defined bytes with it.
bool Follower::is_beside_values(const Target& target, Neighbours neighbours, int lane) {
    return target.shadow.has_values_near(target.in_shadow.offsets[lane],
                                         {neighbours.before, neighbours.after + target.access.bytes});
}

/// The mark of `bytes` that lie `at` bytes into a lane's access.
Mark Follower::inspect(const Target& target, Neighbours neighbours, int lane, std::uint32_t at, std::uint32_t bytes) {
    const std::uint64_t offset = std::uint64_t{target.in_shadow.offsets[lane]} + at;
    Mark mark = target.shadow.mark_at(offset, bytes);
    if (const std::uint64_t bits = target.shadow.unwritten_bits(offset, bytes)) {
        mark.merge({bits, taints_.read(origin_of_read(target, target.access.offsets[lane] + at), target.access, lane)});
    }
    if (mark.taint.grade == Grade::copied && is_beside_values(target, neighbours, lane))
        mark.taint.grade = Grade::padding;
    return mark;
}

void Follower::note_marks(const Target& target) {
    const Region& region = *target.access.region;
    if (!region.is_host_visible() || target.region->is_listed || target.region->is_listed.exchange(true)) return;
    const std::scoped_lock lock(shared_.mutex);
    shared_.host_visible.push_back(&region);
}

void Follower::put(const Target& target, Neighbours neighbours, int lane, std::uint32_t at, std::uint32_t bytes,
                   Mark mark) {
    const Access& access = target.access;
    mark = mark.part(0, 8 * bytes);
    std::uint64_t value = 0;
    if (mark) std::memcpy(&value, access.memory(lane) + at, bytes);
    if (mark.bits == 0 && mark.taint.grade != Grade::converted_nan && !may_be_non_finite(value, bytes)) mark = {};
    // A narrow number that was widened, and not a struct with a gap.
    if (mark.taint.grade == Grade::copied && (mark.bits & 1U) != 0 && mark.bits != low_bits(8 * bytes) &&
        (value & ~mark.bits) == 0) {
        mark.taint.grade = Grade::computed;
    }
    if (mark && target.region != nullptr) {
        mark.taint = taints_.stored(mark.taint, access, neighbours);
        note_marks(target);
    }
    target.shadow.store(target.in_shadow.offsets[lane] + at, bytes, mark);
}

void Follower::load(const Target& target, const Step& step) {
    const Access& access = target.access;
    const Flow& flow = step.flow;
    if (flow.effects.dependence != ptx::Dependence::memory) {  // a texel, or a barrier's state
        Marks causes;
        const std::uint32_t piece = std::min(access.bytes, 8U);
        for_each_lane(access.lanes, [&](int lane) {
            Mark mark;
            for (std::uint32_t at = 0; at < access.bytes; at += piece) mark.merge(inspect(target, {}, lane, at, piece));
            causes.set(lane, mark);
        });
        return step.spoil_results(causes);
    }
    const auto bytes = static_cast<std::uint32_t>(access.bytes / flow.results.size());
    for (std::uint32_t i = 0; i < flow.results.size(); ++i) {
        const Value& result = flow.results[i];
        Taints taints;
        auto [unwritten, whole, mixed] =
            target.shadow.survey(target.in_shadow.offsets, access.lanes, i * bytes, bytes, taints);
        // A pitched allocation's lanes may differ in their origins.
        if (access.region->pitch != 0) mixed |= std::exchange(unwritten, 0);
        const std::uint32_t origin = unwritten != 0 ? origin_of_read(target, 0) : 0;
        for_each_lane(unwritten, [&](int lane) { taints[lane] = taints_.read(origin, access, lane); });
        whole |= unwritten;
        const bool is_alone = flow.neighbours.before + flow.neighbours.after == 0 && bytes == access.bytes;
        for_each_lane(flow.may_be_copied && !is_alone ? whole : 0, [&](int lane) {
            if (taints[lane].grade == Grade::copied && is_beside_values(target, flow.neighbours, lane))
                taints[lane].grade = Grade::padding;
        });

        Marks others;
        for_each_lane(mixed, [&](int lane) {
            others.set(lane, widened(inspect(target, flow.neighbours, lane, i * bytes, bytes), bytes, flow, result));
        });
        for_each_lane(result.width > 8 * bytes ? std::exchange(whole, 0) : 0, [&](int lane) {
            others.set(lane, widened({low_bits(8 * bytes), taints[lane]}, bytes, flow, result));
        });
        step.registers.assign(result, others.lanes(), others);
        step.registers.assign_whole(result, whole, taints, false);
    }
}

/// The quick way, for a store of which every lane is whole. False if it is not that.
bool Follower::store_whole(const Target& target, const Step& step, std::span<const Value> elements) {
    const Access& access = target.access;
    if (std::ranges::any_of(elements,
                            [&](const Value& element) { return (access.lanes & ~step.registers.whole(element)) != 0; }))
        return false;
    target.shadow.store_whole(target.in_shadow);
    if (target.region != nullptr) note_marks(target);
    const auto bytes = static_cast<std::uint32_t>(access.bytes / elements.size());
    for (std::uint32_t i = 0; i < elements.size(); ++i) {
        std::uint32_t from = 0, to = 0;
        for_each_lane(access.lanes, [&](int lane) {
            Taint taint = step.registers.taints(elements[i])[lane];
            if (std::exchange(from, std::uint32_t{taint.origin}) != taint.origin) {
                to = (target.region != nullptr ? taints_.stored(taint, access, step.flow.neighbours) : taint).origin;
            }
            taint.origin = to;
            target.shadow.set_taint(std::uint64_t{target.in_shadow.offsets[lane]} + i * bytes, bytes, taint);
        });
    }
    return true;
}

void Follower::store(const Target& target, const Step& step) {
    const Flow& flow = step.flow;
    if (flow.may_make == Cause::discarded) {
        // Like memory that was never written, it may be fetched as long as nothing is made of it.
        return for_each_lane(target.access.lanes, [&](int lane) {
            const Mark mark{~std::uint64_t{0}, taints_.arise(Cause::discarded, step.actor, lane, Grade::padding)};
            for (std::uint32_t at = 0; at < target.access.bytes; at += 8) put(target, {}, lane, at, 8, mark);
        });
    }
    if (flow.effects.dependence != ptx::Dependence::memory || step.marked(flow.sources) == 0)
        return target.shadow.store_plain(target.in_shadow);
    // A cache policy may follow the data.
    const std::span elements(flow.sources.data(),
                             flow.sources.size() - (flow.instruction->has("L2::cache_hint") ? 1 : 0));
    if (store_whole(target, step, elements)) return;
    target.shadow.store_plain(target.in_shadow);
    const auto bytes = static_cast<std::uint32_t>(target.access.bytes / elements.size());
    for_each_lane(step.marked(elements), [&](int lane) {
        for (std::uint32_t i = 0; i < elements.size(); ++i)
            put(target, flow.neighbours, lane, i * bytes, bytes, step.use(elements[i], lane));
    });
}

/// The mark of what one lane's atomic leaves in memory. `operand` is of all its operands together.
Mark Follower::updated(const Access& access, const Flow& flow, int lane, const Mark& old, const Mark& operand) const {
    const ptx::Instruction& instruction = *flow.instruction;
    if (instruction.has("exch")) return operand;
    Mark next = old;
    next.merge(operand);
    if (next.bits == 0) return next;
    // An atomic on a byte is made of a swap of its word, which puts the word's spare bytes back as they were.
    if (instruction.has("cas") && taints_.are_same_spare_bytes(old, operand)) return next.computed(next.bits);
    if (instruction.has("xor")) return next.computed(next.bits);
    const std::uint64_t all = low_bits(8 * access.bytes);
    if (instruction.has("add") && !ptx::is_float(instruction.types.front()))
        return next.computed((next.bits | -next.bits) & all);
    if (!instruction.has("or") && !instruction.has("and")) return next.computed(all);

    // A defined one decides an `or`, and a defined zero an `and`.
    const auto deciding = [&](const std::byte* values, const Mark& mark) {
        std::uint64_t value = 0;
        std::memcpy(&value, values + lane * access.bytes, access.bytes);
        return (instruction.has("or") ? value : ~value) & ~mark.bits;
    };
    const std::uint64_t bits = next.bits & ~deciding(access.replaced, old) & ~deciding(access.stored, operand);
    return bits != 0 ? next.computed(bits) : Mark{};
}

void Follower::update(const Target& target, const Step& step, const Marks& operands) {
    const Access& access = target.access;
    const std::uint64_t all = low_bits(8 * access.bytes);
    Marks found;
    for_each_lane(access.lanes, [&](int lane) {
        Mark old = target.shadow.is_managed() ? target.shadow.mark_at(target.in_shadow.offsets[lane], access.bytes)
                                              : inspect(target, {}, lane, 0, access.bytes);
        if (target.shadow.is_managed() && !old && access.replaced != nullptr && access.bytes >= 4 &&
            std::memcmp(access.replaced + lane * access.bytes, &machine::kManagedFilling, 4) == 0) {
            old = {all, taints_.read(origin_of_read(target, 0), access, lane)};
        }
        found.set(lane, old);
        const Mark next = updated(access, step.flow, lane, old, operands[lane]);
        if (next || old || !target.shadow.is_managed()) put(target, {}, lane, 0, access.bytes, next);
    });
    if (!step.flow.results.empty()) step.registers.assign(step.flow.results[0], found.lanes(), found);
}

/// The lanes move pieces of a packed copy of the matrix, and the placement says which registers hold its parts.
void Follower::move_matrix(const Target& target, const Step& step) {
    const Access& access = target.access;
    const machine::matrix::Placement& placement = *step.warp.moved_matrix;
    const std::uint32_t bytes = placement.part_bytes, parts = std::max(4 / bytes, 1U);
    const std::uint16_t* offset = placement.offsets.data();
    for (const machine::Slot slot : placement.slots) {
        const Value held{slot, static_cast<std::uint8_t>(8 * bytes * parts)};
        Marks marks;
        for (std::uint32_t i = 0; i < kWarpSize * parts; ++i, ++offset) {
            const std::uint32_t mover = *offset / access.bytes - step.warp.first_piece, at = *offset % access.bytes;
            if (mover >= kWarpSize || !machine::has_lane(access.lanes, static_cast<int>(mover))) continue;
            const int holder = static_cast<int>(i / parts);
            const unsigned shift = 8 * bytes * (i % parts);
            if (access.kind == AccessKind::store) {
                Mark mark = step.use(held, holder).part(shift, 8 * bytes);
                if (mark.bits != 0) mark.taint.grade = Grade::computed;
                put(target, {}, static_cast<int>(mover), at, bytes, mark);
            } else if (const Mark loaded = inspect(target, {}, static_cast<int>(mover), at, bytes)) {
                Mark mark = marks[holder] ? marks[holder] : step.registers.at(held, holder);
                mark.merge(loaded, shift);
                marks.set(holder, mark);
            }
        }
        step.registers.assign(held, marks.lanes(), marks);
    }
}

void Follower::copy_asynchronously(WarpState& state, const Target& target) {
    const Access& access = target.access;
    for_each_lane(access.lanes, [&](int lane) {
        if (access.kind == AccessKind::load) {
            // A copy that reads less than it writes does so a byte at a time. Both ends are aligned to its size.
            const auto size = static_cast<std::uint32_t>(access.site->instruction->operands[2].value);
            const std::uint32_t start = (access.region->base + access.offsets[lane]) % size;
            const std::uint32_t piece = std::min(access.bytes, 4U);
            for (std::uint32_t at = 0; at < access.bytes; at += piece) {
                if (const Mark mark = inspect(target, {}, lane, at, piece))
                    read_for_copy_.push_back({lane, start + at, piece, mark});
            }
            return;
        }
        target.shadow.store_plain(target.in_shadow.offsets[lane], access.bytes);
        const std::uint32_t start = access.region->base + access.offsets[lane];
        for (auto piece = state.copying.lower_bound(start);
             piece != state.copying.end() && piece->first < start + access.bytes;) {
            target.shadow.store(target.in_shadow.offsets[lane] + piece->first - start, piece->second.bytes,
                                piece->second.mark);
            piece = state.copying.erase(piece);
        }
    });
}

std::optional<std::uint64_t> Follower::peek(machine::Warp& warp, const ptx::Instruction& load,
                                            machine::Address address) {
    const std::uint32_t bytes = ptx::size_of(load.types.front());
    const auto read = [&](const Region& region, const MemoryShadow& shadow,
                          const std::byte* data) -> std::optional<std::uint64_t> {
        const std::uint64_t offset = address - region.base;
        if (bytes > 8 || offset % bytes != 0 || !region.holds(address, bytes)) return std::nullopt;
        if ((shadow.unwritten_bits(offset, bytes) | shadow.mark_at(offset, bytes).bits) != 0) return std::nullopt;
        std::uint64_t value = 0;
        std::memcpy(&value, data + offset, bytes);
        return value;
    };
    if (load.has("shared") || machine::is_shared_address(address)) {
        address %= machine::kWindowSize;
        for (const Region* variable : shared_.shared_variables) {
            if (variable->holds(address, bytes))
                return read(*variable, shared_memory_[variable->number], warp.block->shared_memory() + variable->base);
        }
        return std::nullopt;
    }
    const Region* region = load.has("local") || load.has("param") ? nullptr : warp.block->find_region(address);
    const RegionState* state = state_of(region, shared_.listener_index);
    return state != nullptr ? read(*region, state->shadow, region->data) : std::nullopt;
}

void Follower::on_copy_start(const machine::CopyStart& start) {
    WarpState& state = warps_[start.warp];
    for (const CopiedPiece& piece : read_for_copy_) {
        state.copying[start.to[piece.lane] + piece.at] = piece;
        state.warp->watch();
    }
    read_for_copy_.clear();
}

void Follower::on_print(const machine::Actor& actor, const Region& region, std::uint64_t offset,
                        std::span<const std::byte> bytes) {
    WarpState& state = warps_[actor.warp];
    const int lane = machine::first_lane(actor.lanes);
    RegionState* global = is_on_chip(region.kind) ? nullptr : state_of(&region, shared_.listener_index);
    if (!is_on_chip(region.kind) && global == nullptr) return;
    const bool is_local = region.kind == Region::Kind::local;
    MemoryShadow& shadow = is_local            ? stack_of(state)
                           : global != nullptr ? global->shadow
                                               : shared_memory_[region.number];

    const std::uint64_t start = is_local ? bytes.data() - state.warp->stack.data() : offset;
    if (!shadow.has_marks() && !shadow.is_managed() && shadow.is_written(start, bytes.size())) return;

    std::array<std::uint32_t, kWarpSize> in_region{};
    Access access{actor};
    access.bytes = 1;
    access.region = &region;
    access.offsets = in_region.data();
    for (std::uint64_t at = 0; at < bytes.size(); ++at) {
        in_region[lane] = offset + at;
        Mark mark = shadow.mark_at(start + at, 1);
        // The compiler stores nothing for an argument that it knows to have no value.
        if (!mark && shadow.unwritten_bits(start + at, 1) != 0) {
            mark = {0xff, is_local ? taints_.arise(Cause::unset_variable, actor, lane, Grade::copied)
                                   : taints_.read(origin_of_read({access, shadow, access, global}, offset + at), access,
                                                  lane)};
        }
        if (!mark || mark.taint.grade == Grade::infinity) continue;
        Marks marks;
        marks.set(lane, mark);
        return report(actor, marks, Matter::print);
    }
}

}  // namespace warpsim::checks::undefined
