#include "checks/listeners/undefined/both_ways.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace warpsim::checks::undefined {
namespace {

/// Instructions, on all ways together.
constexpr int kLongestTrial = 128;

class Explorer {
public:
    Explorer(const Step& step, const CodeFlows& flows, const Fork& fork, const Peek& peek)
        : step_(step), flows_(flows), fork_(fork), peek_(peek), first_values_(fork.decided.size()) {}

    BothWays run(Mask lanes) {
        found_ = {lanes, std::vector<Mask>(fork_.decided.size(), lanes)};
        const auto on_non_finite = std::exchange(step_.warp.on_non_finite, nullptr);
        follow(step_.flow.instruction - flows_.code.function->instructions.data(), lanes);
        step_.warp.on_non_finite = on_non_finite;
        for (Mask& agreed : found_.agreed) agreed &= found_.only_compute;
        return std::move(found_);
    }

private:
    /// A register that the trial has written.
    struct Change {
        Value value;
        Mask undefined = 0;
        std::array<std::byte, sizeof(std::uint64_t) * kWarpSize> before;
    };

    void follow(std::size_t position, Mask lanes) {
        const std::size_t changes_before = changes_.size();
        while ((lanes &= found_.only_compute) != 0) {
            const std::span all = flows_.all();
            if (position == all.size() || !fork_.holds(all[position].instruction)) {
                arrive(lanes);
                break;
            }
            const Flow& flow = all[position];
            const std::span next = flows_.control().successors(*flow.instruction);
            const bool is_jump = flow.instruction->opcode == "bra";
            if (--steps_left_ < 0 || (!is_jump && !compute(flow, lanes))) found_.only_compute &= ~lanes;
            if (is_jump && flow.instruction->guard) {
                const Mask either = undefined(flow.guard), set = step_.warp.predicate(flow.guard.slot);
                const Mask taken = flow.instruction->guard->negated ? ~set : set;
                follow(next.front(), lanes & (taken | either));
                lanes &= ~taken | either;
            }
            position = next.back();
        }
        for (; changes_.size() > changes_before; changes_.pop_back()) {
            const Change& change = changes_.back();
            std::memcpy(step_.warp.lanes<std::byte>(change.value.slot), change.before.data(), change.value.row_bytes());
        }
    }

    /// False if the instruction does more than that.
    bool compute(const Flow& flow, Mask lanes) {
        const ptx::Instruction& instruction = *flow.instruction;
        const bool loads = instruction.opcode == "ld" && is_plain_load(instruction);
        if (instruction.guard || instruction.opcode == "alloca" || (!loads && !flow.effects.is_pure())) return false;
        Mask unknown = 0;
        for (const Value& source : loads ? flow.address : flow.sources) unknown |= undefined(source) & lanes;
        if (loads && unknown != 0) return false;
        for (const Value& result : flow.results) {
            if (!result.is_in_frame()) continue;
            changes_.push_back({result, unknown});
            std::memcpy(changes_.back().before.data(), step_.warp.lanes<std::byte>(result.slot), result.row_bytes());
        }
        if (loads) {
            load(flow, lanes);
        } else {
            for (const machine::Op& op : flow.ops) op.run(step_.warp, op, lanes);
        }
        return true;
    }

    void load(const Flow& flow, Mask lanes) {
        const ptx::Instruction& instruction = *flow.instruction;
        const std::span results = std::span(changes_).last(std::ranges::count_if(flow.results, &Value::is_in_frame));
        if (results.size() != 1 || flow.results.size() != 1 || flow.address[0].slot == Value::kNoSlot) {
            for (Change& result : results) result.undefined = lanes;
            return;
        }
        const std::int64_t displacement = ptx::address_operand(instruction)->value;
        const ptx::Type type = instruction.types.front();
        const std::uint64_t sign = ptx::is_signed(type) ? std::uint64_t{1} << (8 * ptx::size_of(type) - 1) : 0;
        for_each_lane(lanes, [&](int lane) {
            const auto bits = peek_(instruction, flow.address[0].read(step_.warp, lane) + displacement);
            if (bits) results[0].value.write(step_.warp, lane, ((*bits ^ sign) - sign) & results[0].value.all_bits());
            results[0].undefined |= Mask{!bits} << lane;
        });
    }

    void arrive(Mask lanes) {
        for (std::size_t i = 0; i < fork_.decided.size(); ++i) {
            const Value value = flows_.value_of(fork_.decided[i]);
            found_.agreed[i] &= ~(undefined(value) & lanes);
            for_each_lane(lanes, [&](int lane) {
                const std::uint64_t bits = value.read(step_.warp, lane);
                if (!machine::has_lane(arrived_, lane)) first_values_[i][lane] = bits;
                found_.agreed[i] &= ~(Mask{bits != first_values_[i][lane]} << lane);
            });
        }
        arrived_ |= lanes;
    }

    Mask undefined(const Value& value) const {
        const auto change = std::find_if(changes_.rbegin(), changes_.rend(),
                                         [&](const Change& one) { return one.value.slot == value.slot; });
        return change != changes_.rend() ? change->undefined : step_.undefined(value);
    }

    const Step& step_;
    const CodeFlows& flows_;
    const Fork& fork_;
    const Peek& peek_;
    int steps_left_ = kLongestTrial;
    std::vector<Change> changes_;
    Mask arrived_ = 0;
    std::vector<std::array<std::uint64_t, kWarpSize>> first_values_;  ///< by Fork::decided
    BothWays found_;
};

}  // namespace

BothWays try_both_ways(const Step& step, const CodeFlows& flows, const Fork& fork, Mask lanes, const Peek& peek) {
    return Explorer(step, flows, fork, peek).run(lanes);
}

}  // namespace warpsim::checks::undefined
