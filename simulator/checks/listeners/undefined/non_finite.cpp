#include "checks/listeners/undefined/non_finite.h"

#include <algorithm>

#include "machine/arithmetic/formats.h"

namespace warpsim::checks::undefined {
namespace {

using ptx::Type;

/// The graver of a pair.
enum class Class : std::uint8_t { finite, infinite, nan };

class Classifier {
public:
    explicit Classifier(Type type) : format_(type), is_pair_(is_pair(type)) {}

    Class operator()(std::uint64_t bits) const { return is_pair_ ? std::max(of(bits), of(bits >> 16)) : of(bits); }
    bool is_zero(std::uint64_t bits) const { return (bits & format_.nan()) == 0; }

private:
    Class of(std::uint64_t bits) const {
        const std::uint64_t size = bits & format_.nan();
        return size < format_.infinity() ? Class::finite : size == format_.infinity() ? Class::infinite : Class::nan;
    }

    machine::arithmetic::Format format_;
    bool is_pair_;
};

/// What can still be seen of one lane's operands.
struct Operands {
    Class gravest = Class::finite;
    bool one_is_overwritten = false, has_zero = false;
};

Operands look_at_operands(const Step& step, const Value& result, int lane) {
    Operands seen;
    const Type type = step.flow.instruction->types.back();
    if (!ptx::is_float(type)) return seen;
    // A tensor core's operands are in other lanes.
    if (step.flow.effects.dependence == ptx::Dependence::matrix) return {.one_is_overwritten = true};
    const Classifier classify(type);
    for (const Value& source : step.flow.sources) {
        if (source.slot == result.slot) {
            seen.one_is_overwritten = true;
        } else {
            seen.gravest = std::max(seen.gravest, classify(source.read(step.warp, lane)));
            seen.has_zero |= classify.is_zero(source.read(step.warp, lane));
        }
    }
    return seen;
}

}  // namespace

void mark_non_finite(const Step& step, const Value& result, const Marks& earlier) {
    const Classifier classify(step.flow.effects.float_result);
    Mark in_any_lane;
    if (step.flow.effects.dependence == ptx::Dependence::matrix) {
        for_each_lane(earlier.lanes(), [&](int lane) { in_any_lane.merge(earlier[lane]); });
    }
    Marks marks;
    for_each_lane(step.actor.lanes, [&](int lane) {
        const Class made = classify(result.read(step.warp, lane));
        if (made == Class::finite || step.registers.at(result, lane).bits != 0) return;
        const Mark source = in_any_lane ? in_any_lane : earlier[lane];
        if (source.bits != 0) return;
        const Grade grade = made == Class::nan ? Grade::nan : Grade::infinity;
        if (source && source.taint.grade == grade) return marks.set(lane, source);

        const Operands operands = look_at_operands(step, result, lane);
        if (operands.gravest >= made) return;
        const bool has_cause = source || operands.gravest == Class::infinite ||
                               (operands.has_zero && step.flow.instruction->opcode == "div");
        if (made == Class::nan && operands.one_is_overwritten && !has_cause) return;
        const std::uint32_t infinity = made == Class::nan && source ? step.taints.origin_of(source.taint).root : 0;
        marks.set(lane, {0, step.taints.arise(made == Class::nan ? Cause::nan : Cause::infinity, step.actor, lane,
                                              grade, 0, infinity)});
    });
    step.registers.assign(result, marks.lanes(), marks);
}

bool may_be_non_finite(std::uint64_t bits, std::uint32_t bytes) {
    // The top five bits of the exponent lie at the same place in every format.
    for (std::uint32_t at = 0; at + 2 <= bytes; at += 2) {
        if ((bits >> 8 * at & 0x7c00) == 0x7c00) return true;
    }
    return false;
}

}  // namespace warpsim::checks::undefined
