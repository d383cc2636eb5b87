// One instruction, as some lanes of a warp carry it out.
#pragma once

#include "checks/listeners/undefined/flow.h"
#include "checks/listeners/undefined/register_marks.h"
#include "machine/warp.h"

namespace warpsim::checks::undefined {

/// Makes the whole value undefined in those lanes where `causes` is, and leaves the others as they are.
inline void spoil(RegisterMarks& registers, const Value& value, const Marks& causes) {
    Marks marks;
    for_each_lane(causes.lanes(), [&](int lane) {
        if (causes[lane].bits != 0) marks.set(lane, causes[lane].computed(value.all_bits()));
    });
    registers.assign(value, marks.lanes(), marks);
}

struct Step {
    machine::Warp& warp;
    machine::Frame& frame;
    const Flow& flow;
    RegisterMarks& registers;
    TaintMaker& taints;
    machine::Actor actor;

    /// The lanes of the actor in which any of the values is marked.
    Mask marked(std::span<const Value> values) const {
        Mask lanes = 0;
        for (const Value& value : values) lanes |= registers.marked(value);
        return lanes & actor.lanes;
    }
    /// Those in which one is marked, and not whole.
    Mask marked_in_part(std::span<const Value> values) const {
        Mask lanes = 0;
        for (const Value& value : values) lanes |= registers.marked(value) & ~registers.whole(value);
        return lanes & actor.lanes;
    }
    /// Those in which the value has undefined bits.
    Mask undefined(const Value& value) const {
        Mask lanes = registers.whole(value) & actor.lanes;
        for_each_lane(marked_in_part({&value, 1}),
                      [&](int lane) { lanes |= Mask{registers.at(value, lane).bits != 0} << lane; });
        return lanes;
    }
    /// A variable that was never set has its origin at the first line that uses it.
    Mark use(const Value& value, int lane) const {
        Mark mark = registers.at(value, lane);
        if (mark.taint.origin == Taint::kUnset && taints.excuses_unset(*actor.site)) return {};
        if (mark.taint.origin == Taint::kUnset)
            mark.taint = taints.arise(Cause::unset_variable, actor, lane, mark.taint.grade);
        return mark;
    }
    /// All the values' marks, merged.
    Mark use(std::span<const Value> values, int lane) const {
        Mark mark;
        for (const Value& value : values) mark.merge(use(value, lane));
        return mark;
    }
    void clear_results() const {
        for (const Value& result : flow.results) registers.clear(result, actor.lanes);
    }
    void spoil_results(const Marks& causes) const {
        for (const Value& result : flow.results) spoil(registers, result, causes);
    }
};

}  // namespace warpsim::checks::undefined
