// The findings about marked values: where each arose, and where it mattered.
#pragma once

#include "checks/listeners/undefined/origins.h"

namespace warpsim::checks::undefined {

enum class Matter : std::uint8_t { branch, address, print, host };

/// A thread that has acted on a marked value.
struct Sighting {
    ThreadId by;
    const machine::Site* site = nullptr;
    Matter matter = Matter::branch;
    Taint taint;

    ThreadId rank() const { return by; }
};

/// A marked value that the host has been given.
struct Arrival {
    Taint taint;
    std::uint64_t offset = 0;
    const char* call = nullptr;  ///< that copied it; null where the host has read it in place
    machine::HostStack at;
    bool is_tail = false;  ///< of a copy that starts with values
};

report::Finding explain(const Origins& origins, const machine::Launch& launch, const Sighting& sighting,
                        std::uint64_t threads);
report::Finding explain(const Origins& origins, const Arrival& arrival);
/// Adds that a result of the launch that the finding is about has reached the host.
report::Finding with_arrival(report::Finding finding, const Arrival& arrival);
/// Makes it a warning, which goes if the error follows after all.
report::Finding as_unused_so_far(report::Finding finding);
/// A copy has fetched memory that nothing wrote, after a launch that was given it and never uses that argument.
report::Finding explain_unused_argument(const machine::Region& region, const machine::Launch& launch,
                                        const machine::HostStack& copied_at);
/// The launch has used the padding of a pitched allocation at `site`, and none of its bytes from `end` on.
report::Finding explain_ignored_pitch(const machine::Region& region, const machine::Launch& launch,
                                      const machine::Site& site, std::uint64_t end);

}  // namespace warpsim::checks::undefined
