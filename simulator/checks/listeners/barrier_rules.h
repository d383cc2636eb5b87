// The rules of named barriers, mbarriers and asynchronous copies whose breach PTX leaves undefined.
#pragma once

#include <map>

#include "checks/common/tally.h"
#include "checks/common/wording.h"

namespace warpsim::checks {

struct Breach {
    enum class Rule : std::uint8_t {
        name_too_high,
        count_not_in_warps,
        counts_differ,
        reduction_mixed,
        warp_split,
        arrived_twice,
        object_not_shared,
        object_not_initialized,
        object_count_out_of_range,
        completed_against_promise,
        phase_not_waited_for,
        copy_oversized,
    };
    Rule rule = Rule::name_too_high;
    ThreadId thread;
    const machine::Site* site = nullptr;
    const machine::Site* other_site = nullptr;  ///< of an arrival that does not go with this one
    std::uint64_t number = 0;                   ///< the operand at fault

    auto rank() const { return thread; }
};

using Breaches = Tally<std::pair<Breach::Rule, SourceLine>, Breach>;

/// Follows one block at a time.
class BarrierRules {
public:
    explicit BarrierRules(Breaches& breaches) : breaches_(breaches) {}

    void begin_block(std::uint64_t number);
    void check(const machine::Barrier& barrier);
    void check(const machine::MbarrierStep& step);
    void check(const machine::CopyStart& start);

private:
    void note(Breach::Rule rule, const machine::Actor& actor, machine::Mask lanes, std::uint64_t number = 0,
              const machine::Site* other_site = nullptr);

    Breaches& breaches_;
    std::uint64_t block_ = 0;
    /// The valid objects, each with whether a phase has ended that no thread has found ended.
    std::map<machine::Address, bool> mbarriers_;
};

report::Finding explain(const machine::Launch& launch, const Breach& breach, std::uint64_t threads);

}  // namespace warpsim::checks
