#include "checks/listeners/undefined/propagation.h"

#include <algorithm>
#include <cstring>
#include <memory_resource>

namespace warpsim::checks::undefined {
namespace {

using ptx::Dependence;

/// Runs an instruction on trial, to see which bits of its results follow the undefined bits of its sources. That needs
/// no second account of what prmt, lop3 or a tensor core does.
class Trial {
public:
    Trial(const Step& step, Mask lanes)
        : step_(step), lanes_(lanes), saved_(&storage_), differences_(step.flow.results.size(), &storage_) {
        saved_.reserve(step.flow.registers.size());
        for (const auto* values : {&step.flow.sources, &step.flow.results}) {
            for (const Value& value : *values) {
                if (!value.is_in_frame()) continue;
                Saved& saved = saved_.emplace_back(step.warp.lanes<std::byte>(value.slot), value.row_bytes());
                std::memcpy(saved.bytes.data(), saved.place, saved.size);
            }
        }
    }

    /// Bit i of `ones` says whether the undefined bits of source i are set or cleared.
    void run(std::uint64_t ones) {
        const Flow& flow = step_.flow;
        for (std::size_t i = 0; i < flow.sources.size(); ++i) {
            const Value& source = flow.sources[i];
            for_each_lane(source.is_in_frame() ? step_.registers.marked(source) & lanes_ : 0, [&](int lane) {
                const std::uint64_t bits = step_.registers.at(source, lane).bits, value = source.read(step_.warp, lane);
                source.write(step_.warp, lane, (ones >> i % 64 & 1U) != 0 ? value | bits : value & ~bits);
            });
        }
        for (const machine::Op& op : flow.ops) op.run(step_.warp, op, lanes_);
        for (std::size_t i = 0; i < flow.results.size(); ++i) {
            for_each_lane(lanes_, [&](int lane) {
                const std::uint64_t value = flow.results[i].read(step_.warp, lane);
                auto& [first, differing] = differences_[i][lane];
                if (runs_ == 0) first = value;
                differing |= first ^ value;
            });
        }
        for (const Saved& saved : saved_) std::memcpy(saved.place, saved.bytes.data(), saved.size);
        ++runs_;
    }

    std::uint64_t differing(std::size_t result, int lane) const { return differences_[result][lane].second; }

private:
    struct Saved {
        Saved(std::byte* where, std::size_t count) : place(where), size(count) {}
        std::byte* place;
        std::size_t size;
        std::array<std::byte, sizeof(std::uint64_t) * kWarpSize> bytes;
    };

    const Step& step_;
    Mask lanes_;
    int runs_ = 0;
    std::array<std::byte, 4096> room_;  ///< enough for all but a tensor core
    std::pmr::monotonic_buffer_resource storage_{room_.data(), room_.size()};
    std::pmr::vector<Saved> saved_;
    std::pmr::vector<std::array<std::pair<std::uint64_t, std::uint64_t>, kWarpSize>> differences_;
};

/// The two halves of a pair have nothing to do with each other.
std::uint64_t whole_halves(std::uint64_t bits) {
    return ((bits & 0xffff) != 0 ? 0xffff : 0) | (bits >> 16 != 0 ? 0xffff'0000 : 0);
}

/// Gives each result the marks that mark_of(result, lane) returns for the `marked` lanes, and none in the others.
template <typename MarkOf>
void set_results(const Step& step, Mask marked, MarkOf mark_of) {
    const std::vector<Value>& results = step.flow.results;
    if (results.size() == 1) {
        Marks marks;
        for_each_lane(marked, [&](int lane) { marks.set(lane, mark_of(0, lane)); });
        return step.registers.assign(results[0], step.actor.lanes, marks);
    }
    // A result may be a source of the next one.
    if (marked == 0) return step.clear_results();
    std::vector<Marks> all(results.size());
    for (std::size_t i = 0; i < all.size(); ++i)
        for_each_lane(marked, [&](int lane) { all[i].set(lane, mark_of(i, lane)); });
    for (std::size_t i = 0; i < all.size(); ++i) step.registers.assign(results[i], step.actor.lanes, all[i]);
}

/// The compiler moves a struct's fields about with some of the instructions that work on bits, and the rest compute.
Taint after_picking(const Step& step, Taint taint) {
    if (taint.grade != Grade::copied) return taint;
    const std::string& opcode = step.flow.instruction->opcode;
    if (opcode == "mov" || opcode == "cvt" || opcode == "prmt" || opcode == "bfi") return taint;
    // Setting a bit-field loads its word, masks it with a constant, and stores it back.
    const bool sets_field = (opcode == "and" || opcode == "or") && step.flow.sources[1].slot == Value::kNoSlot &&
                            step.taints.origin_of(taint).read.accumulates;
    taint.grade = sets_field ? Grade::padding : Grade::computed;
    return taint;
}

void pick_bits(const Step& step, Mask marked) {
    const Flow& flow = step.flow;
    std::uint64_t varied = 0;
    for (std::size_t i = 0; i < flow.sources.size(); ++i)
        varied |= std::uint64_t{step.undefined(flow.sources[i]) != 0} << i;
    // With one register, which is whole, all lanes fare alike.
    const bool is_uniform =
        step.marked_in_part(flow.sources) == 0 &&
        std::ranges::count(flow.sources, Value::kNoSlot, &Value::slot) + 1 == std::ssize(flow.sources);
    Trial trial(step, is_uniform ? marked & -marked : marked);
    if (varied != 0) {
        trial.run(0);
        for (std::uint64_t ones = varied; ones != 0; ones = (ones - 1) & varied) trial.run(ones);
    }
    const std::size_t data_count = flow.effects.data_sources != 0 ? flow.effects.data_sources : flow.sources.size();
    const std::span data = std::span(flow.sources).first(data_count),
                    choices = std::span(flow.sources).subspan(data_count);
    set_results(step, marked, [&](std::size_t result, int lane) {
        if (const Mark choice = step.use(choices, lane); choice.bits != 0)
            return choice.computed(flow.results[result].all_bits());
        const Mark source = step.use(data, lane);
        const std::uint64_t bits = trial.differing(result, is_uniform ? machine::first_lane(marked) : lane);
        return bits == 0 && source.bits != 0 ? Mark{} : Mark{bits, after_picking(step, source.taint)};
    });
}

/// A tensor core's product, or movmatrix. All ones is a NaN in every format, so it shows even beside a zero.
void mix_across_warp(const Step& step, Mask marked) {
    const Flow& flow = step.flow;
    Mark source;
    for_each_lane(marked, [&](int lane) { source.merge(step.use(flow.sources, lane)); });
    if (source.bits == 0) return step.clear_results();
    Trial trial(step, step.actor.lanes);
    trial.run(0);
    trial.run(~std::uint64_t{0});
    set_results(step, step.actor.lanes, [&](std::size_t result, int lane) {
        const std::uint64_t bits = trial.differing(result, lane);
        if (bits == 0) return Mark{};
        if (flow.effects.dependence == Dependence::bits) return Mark{bits, source.taint};
        if (flow.effects.float_result != ptx::Type::f16x2) return source.computed(flow.results[result].all_bits());
        return source.computed(whole_halves(bits));
    });
}

Mark choose(const Step& step, int lane) {
    const std::vector<Value>& sources = step.flow.sources;
    const Mark condition = step.use(sources[2], lane);
    if (condition.bits != 0) return condition.computed(step.flow.results[0].all_bits());
    return step.registers.at(sources[sources[2].read(step.warp, lane) != 0 ? 0 : 1], lane);
}

/// A library's scan takes each thread's own part off an inclusive sum, and so cancels the unset slots of a tile.
bool may_cancel(const Step& step) {
    return step.actor.site->from_library && step.flow.effects.dependence == Dependence::upward &&
           step.flow.instruction->opcode == "sub";
}

/// The marks of those sources that the result depends on.
Mark relevant_sources(const Step& step, int lane) {
    const std::span sources(step.flow.sources);
    const auto undefined_in = [&](std::size_t i) { return step.registers.at(sources[i], lane).bits; };
    const auto is_zero = [&](std::size_t i) { return undefined_in(i) == 0 && sources[i].read(step.warp, lane) == 0; };
    const Dependence dependence = step.flow.effects.dependence;
    if (dependence == Dependence::product && (is_zero(0) || is_zero(1))) return step.use(sources.subspan(2), lane);
    if (may_cancel(step) && undefined_in(0) != 0 && undefined_in(1) != 0 &&
        step.use(sources[0], lane).taint.grade == Grade::computed)
        return {};
    if (dependence == Dependence::compare && sources.size() == 2) {
        const std::uint64_t differing = sources[0].read(step.warp, lane) ^ sources[1].read(step.warp, lane);
        const std::uint64_t defined =
            sources[0].all_bits() & sources[1].all_bits() & ~(undefined_in(0) | undefined_in(1));
        if ((differing & defined) != 0) return {};
        if (differing == 0 && defined != 0 &&
            step.taints.are_same_spare_bytes(step.use(sources[0], lane), step.use(sources[1], lane)))
            return {};
    }
    return step.use(sources, lane);
}

Mark compute(const Step& step, const Value& result, int lane) {
    const Mark source = relevant_sources(step, lane);
    const ptx::Effects& effects = step.flow.effects;
    if (source.taint.grade == Grade::nan && step.flow.converts_to_integer) {
        Mark converted = source;
        converted.taint.grade = Grade::converted_nan;
        return converted;
    }
    if (source.bits == 0) return {};
    if (effects.dependence == Dependence::upward || effects.dependence == Dependence::product) {
        return source.computed((source.bits | -source.bits) & result.all_bits());
    }
    if (is_pair(effects.float_result) && step.flow.instruction->types.size() == 1) {
        return source.computed(whole_halves(source.bits));
    }
    if (is_pair(effects.float_result) && step.flow.sources.size() == 2) {  // cvt from two floats, the upper one first
        const auto half = [&](std::size_t i) { return step.use(step.flow.sources[i], lane).bits != 0 ? 0xffffU : 0; };
        return source.computed(half(0) << 16 | half(1));
    }
    return source.computed(result.all_bits());
}

/// The quick way, for arithmetic whose marked lanes are all whole. False if it is not that.
bool spread_whole(const Step& step, Mask marked) {
    const Flow& flow = step.flow;
    const Dependence dependence = flow.effects.dependence;
    if (flow.results.size() != 1 || dependence == Dependence::bits || dependence == Dependence::choice ||
        (is_pair(flow.effects.float_result) && flow.instruction->types.size() > 1) || may_cancel(step) ||
        step.marked_in_part(flow.sources) != 0) {
        return false;
    }
    for (int factor = 0; factor < 2 && dependence == Dependence::product; ++factor) {
        bool has_zero = false;
        for_each_lane(marked & ~step.registers.marked(flow.sources[factor]),
                      [&](int lane) { has_zero |= flow.sources[factor].read(step.warp, lane) == 0; });
        if (has_zero) return false;
    }
    const Value& result = flow.results[0];
    const auto take_from = [&](const Value& source) {
        const Mask lanes = step.registers.whole(source) & marked;
        if (lanes != 0)
            step.registers.assign_whole(result, lanes, step.registers.taints(source), dependence != Dependence::copy);
        marked &= ~lanes;
    };
    step.registers.clear(result, step.actor.lanes & ~marked);
    // An accumulator goes first, while it is still as it was.
    if (std::ranges::count(flow.sources, result.slot, &Value::slot) != 0) take_from(result);
    for (const Value& source : flow.sources) take_from(source);
    return true;
}

/// The values that the instruction itself makes undefined.
Marks find_fresh(const Step& step) {
    const Flow& flow = step.flow;
    Marks fresh;
    const auto goes_wrong = [&](int lane) {
        const Value& operand = flow.sources[1];
        if (step.registers.at(operand, lane).bits != 0) return false;
        return flow.may_make == Cause::zero_divisor ? operand.read(step.warp, lane) == 0
                                                    : operand.read(step.warp, lane) > 31;
    };
    for_each_lane(flow.may_make ? step.actor.lanes : 0, [&](int lane) {
        if (goes_wrong(lane))
            fresh.set(lane, {~std::uint64_t{0}, step.taints.arise(*flow.may_make, step.actor, lane, Grade::computed)});
    });
    return fresh;
}

}  // namespace

void propagate(const Step& step) {
    const Flow& flow = step.flow;
    const Marks fresh = find_fresh(step);
    const Mask marked = step.marked(flow.sources);
    if (marked == 0) {
        step.clear_results();
    } else if (flow.effects.order == ptx::Order::lanes) {
        mix_across_warp(step, marked);
    } else if (spread_whole(step, marked)) {
    } else if (flow.effects.dependence == Dependence::bits) {
        pick_bits(step, marked);
    } else if (flow.effects.dependence == Dependence::copy) {
        set_results(step, marked,
                    [&](std::size_t result, int lane) { return step.registers.at(flow.sources[result], lane); });
    } else if (flow.effects.dependence == Dependence::choice) {
        set_results(step, marked, [&](std::size_t, int lane) { return choose(step, lane); });
    } else {
        set_results(step, marked,
                    [&](std::size_t result, int lane) { return compute(step, flow.results[result], lane); });
    }
    if (fresh.lanes() != 0) step.spoil_results(fresh);
}

void propagate_across_lanes(std::span<const Step> parts) {
    const machine::Warp& warp = parts.front().warp;
    Marks offered, choices;
    Mask undefined = 0;
    for (const Step& part : parts) {
        for_each_lane(part.marked(part.flow.sources), [&](int lane) {
            offered.set(lane, part.use(part.flow.sources[0], lane));
            undefined |= Mask{offered[lane].bits != 0} << lane;
        });
        const std::span others = std::span(part.flow.sources).subspan(1);
        for_each_lane(part.marked(others), [&](int lane) { choices.set(lane, part.use(others, lane)); });
    }
    for (const Step& part : parts) {
        const Flow& flow = part.flow;
        machine::Registers registers = warp;
        registers.banks[machine::kFrameBank] = machine::bytes_of(part.frame.registers);
        registers.banks[machine::kConstantBank] = const_cast<std::byte*>(part.frame.constants);
        const bool is_clean = (offered.lanes() | choices.lanes() | warp.shuffled_from_absent) == 0;
        set_results(part, is_clean ? 0 : part.actor.lanes, [&](std::size_t result, int lane) {
            const std::uint64_t all = flow.results[result].all_bits();
            if (choices[lane].bits != 0) return choices[lane].computed(all);
            if (flow.effects.dependence == Dependence::shuffle) {
                const std::uint32_t from = warp.shuffled_from[lane];
                if (result != 0) return Mark{};
                if (!machine::has_lane(warp.shuffled_from_absent, lane)) return offered[static_cast<int>(from)];
                return Mark{all, part.taints.arise(
                                     Cause::absent_lane, part.actor, lane, Grade::computed,
                                     from + (machine::has_lane(warp.live, static_cast<int>(from)) ? kWarpSize : 0))};
            }
            const Mask among = undefined & flow.sources.back().read(registers, lane);
            if (among == 0) return Mark{};
            return offered[machine::first_lane(among)].computed(flow.effects.dependence == Dependence::ballot ? among
                                                                                                              : all);
        });
    }
}

}  // namespace warpsim::checks::undefined
