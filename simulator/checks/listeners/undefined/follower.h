// Follows marked values through one block at a time. Its part for accesses to memory is in follower_memory.cpp.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "checks/analysis/catalog.h"
#include "checks/listeners/undefined/both_ways.h"
#include "checks/listeners/undefined/explanation.h"
#include "checks/listeners/undefined/ignored_pitch.h"
#include "checks/listeners/undefined/memory_shadow.h"
#include "checks/listeners/undefined/step.h"
#include "machine/value_listener.h"

namespace warpsim::checks::undefined {

/// What the check keeps with each region of global memory.
struct RegionState {
    static constexpr std::uint64_t kNever = ~std::uint64_t{0};

    template <typename... Arguments>
    explicit RegionState(Arguments&&... arguments) : shadow(std::forward<Arguments>(arguments)...) {}

    MemoryShadow shadow;
    /// 0 if a copy or a set has written to it, or else one more than the number of the first launch that has.
    std::atomic<std::uint64_t> first_written = kNever;
    std::atomic<unsigned> host_writes = 0;                       ///< near its marks, since those were last cleared
    std::atomic<std::uint64_t> last_read = 0, last_written = 0;  ///< by a launch, numbered in the same way
    PitchedUse pitched;
    std::atomic<bool> is_listed = false;                ///< in Shared::host_visible
    std::shared_ptr<const machine::Launch> ignored_by;  ///< was given it in an argument that the kernel never uses
};

inline RegionState* state_of(const machine::Region* region, std::size_t listener_index) {
    return region != nullptr ? static_cast<RegionState*>(region->shadows[listener_index].get()) : nullptr;
}

/// One line's mistake gives one finding, in however many places it matters.
using Fault = std::pair<SourceLine, Cause>;
inline Fault fault_of(const Origin& origin) {
    return {origin.site != nullptr ? line_of(*origin.site) : SourceLine{}, origin.cause};
}

using Sightings = Tally<Fault, Sighting>;

/// What the followers of a launch share.
struct Shared {
    std::size_t listener_index = 0;
    Catalog& catalog;
    Origins origins;
    Flows flows;
    std::shared_ptr<const machine::Launch> launch;
    std::vector<const machine::Region*> shared_variables;
    Sightings sightings;
    /// The launch has acted on other garbage than an unfilled input, has printed some, or has had an access refused.
    std::atomic<bool> has_done_harm = false;
    std::mutex mutex;
    /// The managed and pinned regions that marked values were stored in.
    std::vector<const machine::Region*> host_visible;
    std::vector<const machine::Region*> pitched;  ///< that the launch has used
};

class Follower final : public machine::ValueListener {
public:
    explicit Follower(Shared& shared);
    ~Follower() override { shared_.sightings.merge(sightings_); }

    void begin_block(std::uint64_t number) override;
    void end_block() override;
    void on_bad_access(const machine::BadAccess& /*access*/) override { shared_.has_done_harm = true; }
    void on_barrier(const machine::Barrier& barrier) override;
    void on_enter(machine::Warp& warp, const machine::Frame& entered, Mask lanes) override;
    void on_return(machine::Warp& warp, const machine::Frame& left, Mask lanes) override;
    void before_op(machine::Warp& warp, const machine::Op& op, Mask lanes, Mask executing) override;
    void on_collective(machine::Warp& warp, std::span<const machine::Path> parts) override;
    void on_non_finite(machine::Warp& warp, const machine::Op& op, Mask lanes) override;
    void on_access(const machine::Access& access) override;
    void on_copy_start(const machine::CopyStart& start) override;
    void on_print(const machine::Actor& actor, const machine::Region& region, std::uint64_t offset,
                  std::span<const std::byte> bytes) override;

private:
    /// Lanes that an undefined condition has sent one way or the other, in a Fork or in a routine of mathematics.
    struct Detour {
        const machine::Frame* frame = nullptr;
        const Fork* fork = nullptr;  ///< null in a routine, where it lasts until the return
        machine::Actor start;
        Marks conditions;
        std::vector<Mask> agreed;  ///< as in BothWays; empty if they have not been tried
    };
    struct CopiedPiece {
        int lane = 0;
        std::uint32_t at = 0, bytes = 0;  ///< within the lane's copy
        Mark mark;
    };
    struct WarpState {
        machine::Warp* warp = nullptr;
        std::unique_ptr<MemoryShadow> stack;  ///< laid out as Warp::stack is
        const machine::Frame* entry = nullptr;
        std::uint32_t accesses_until_look = 0;  ///< at whether all of the stack has been written
        std::vector<Detour> detours;
        Marks sources;  ///< of the instruction that is running, merged, if it is an atomic or computes a float
        std::map<std::uint32_t, CopiedPiece> copying;  ///< by cp.async, to this address in shared memory
    };
    struct FrameState {
        const CodeFlows* flows = nullptr;
        RegisterMarks registers;
    };
    /// An access with the shadow that it falls in.
    struct Target {
        const machine::Access& access;
        MemoryShadow& shadow;
        const machine::Access& in_shadow;  ///< the same, with the offsets that it has there
        RegionState* region;               ///< null on the chip
    };

    Step step_at(machine::Warp& warp, machine::Frame& frame, const Flow& flow, const machine::Actor& actor);
    bool has_marks(const WarpState& state) const;
    void execute(WarpState& state, const Step& step);
    void steer(WarpState& state, const Step& step, std::span<const Value> values, Matter matter);
    Mask start_detour(WarpState& state, const Step& step, const Fork& fork, Marks conditions);
    void end_detours(WarpState& state, const machine::Op& op, Mask lanes);
    void report(const machine::Actor& actor, const Marks& marks, Matter matter);

    // In follower_memory.cpp.
    MemoryShadow& stack_of(WarpState& state);
    void prepare_stack(WarpState& state, const machine::Frame& entered, const CodeFlows& flows, Mask lanes);
    void copy_on_stack(WarpState& state, Mask lanes, std::uint32_t to, std::uint32_t from, std::uint32_t bytes);
    void move_parameter(WarpState& state, const Step& step);
    void follow_access(WarpState& state, const Target& target);
    Mark inspect(const Target& target, Neighbours neighbours, int lane, std::uint32_t at, std::uint32_t bytes);
    std::uint32_t origin_of_read(const Target& target, std::uint32_t offset);
    static bool is_beside_values(const Target& target, Neighbours neighbours, int lane);
    void note_marks(const Target& target);
    bool store_whole(const Target& target, const Step& step, std::span<const Value> elements);
    void forget_locals(WarpState& state, const machine::Frame& frame, Mask lanes);
    void put(const Target& target, Neighbours neighbours, int lane, std::uint32_t at, std::uint32_t bytes, Mark mark);
    void load(const Target& target, const Step& step);
    void store(const Target& target, const Step& step);
    void update(const Target& target, const Step& step, const Marks& operands);
    Mark updated(const machine::Access& access, const Flow& flow, int lane, const Mark& old, const Mark& operand) const;
    void move_matrix(const Target& target, const Step& step);
    void copy_asynchronously(WarpState& state, const Target& target);
    std::optional<std::uint64_t> peek(machine::Warp& warp, const ptx::Instruction& load, machine::Address address);
    void note_access(const machine::Access& access, RegionState& region);

    Shared& shared_;
    TaintMaker taints_;
    Sightings sightings_;
    std::deque<MemoryShadow> shared_memory_;
    std::vector<CopiedPiece> read_for_copy_;  ///< by the cp.async that is starting
    bool shared_memory_has_grown_ = false;
    std::vector<Step> collective_;
    std::vector<WarpState> warps_;
    std::vector<FrameState> frames_;  ///< by Frame::number
    std::unordered_map<const machine::Code*, const CodeFlows*> flows_;
};

}  // namespace warpsim::checks::undefined
