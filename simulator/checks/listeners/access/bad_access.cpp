#include "checks/listeners/access/bad_access.h"

#include <map>
#include <tuple>

#include "checks/common/tally.h"
#include "checks/common/wording.h"
#include "checks/listeners/access/refusal_words.h"

namespace warpsim::checks {
namespace {

using machine::BadAccess;
using machine::Launch;

struct Fault {
    BadAccess access;
    ThreadId by;
    std::uint64_t serial = 0;  ///< orders one thread's faults

    auto rank() const { return std::tuple(by, serial); }
};

/// The last member tells an overrun from a pointer that is near no region.
using FaultKey = std::tuple<SourceLine, BadAccess::Reason, ptx::Space, bool>;

struct Faults {
    Tally<FaultKey, Fault> tally;
    std::map<FaultKey, std::int64_t> furthest;

    void reach(const FaultKey& key, std::int64_t offset) {
        std::int64_t& known = furthest.try_emplace(key, offset).first->second;
        known = std::max(known, offset);
    }
};

class BlockFaults final : public machine::BlockListener {
public:
    explicit BlockFaults(Faults& launch_faults) : launch_faults_(launch_faults) {}
    ~BlockFaults() override {
        launch_faults_.tally.merge(faults_.tally);
        for (const auto& [key, offset] : faults_.furthest) launch_faults_.reach(key, offset);
    }

    void begin_block(std::uint64_t number) override { block_ = number; }

    void on_bad_access(const BadAccess& access) override {
        const FaultKey key{line_of(*access.reader_site), access.reason, access.space, access.region == nullptr};
        faults_.tally.add(key, {access, {block_, first_thread(access.warp, access.lanes)}, serial_++}, block_,
                          access.warp, access.lanes);
        faults_.reach(key, access.offset);
    }

private:
    Faults& launch_faults_;
    Faults faults_;
    std::uint64_t block_ = 0;
    std::uint64_t serial_ = 0;
};

class BadAccessCheck final : public machine::Listener {
public:
    BadAccessCheck(const machine::Memory& memory, report::Sink& sink) : memory_(memory), sink_(sink) {}

    std::unique_ptr<machine::BlockListener> make_block_listener() override {
        return std::make_unique<BlockFaults>(faults_);
    }

    void end_launch(const Launch& launch, const machine::Outcome& /*outcome*/) override {
        auto faults = faults_.tally.take();
        const auto furthest = std::exchange(faults_.furthest, {});
        // An overrun that goes on until it is near no region is still the one mistake.
        for (auto stray = faults.begin(); stray != faults.end();) {
            const auto [line, reason, space, is_stray] = stray->first;
            const auto overrun = faults.find({line, reason, space, false});
            const bool is_same = is_stray && overrun != faults.end();
            if (is_same) overrun->second.threads += stray->second.threads;
            stray = is_same ? faults.erase(stray) : std::next(stray);
        }
        for (const auto& [key, entry] : faults) {
            const BadAccess& access = entry.example.access;
            Evidence evidence{memory_, launch, study_of(access), access, entry.threads, furthest.at(key)};
            trace_to_array(evidence);
            report::Finding finding = explain_refusal(evidence, entry.example.by);
            // An index that was read may have had no value.
            if ((evidence.code.varies_with & (kData | kResult)) != 0)
                finding.gives_way_to = {report::Kind::uninitialized_read};
            sink_.add(std::move(finding));
        }
    }

private:
    const IndexStudy& study_of(const BadAccess& access) {
        // A debug build calls a function for each atomic.
        const machine::Site& site = access.kind == machine::AccessKind::atomic ? *access.reader_site : *access.site;
        const auto [found, is_new] = studies_.try_emplace(site.instruction);
        if (is_new) found->second = study_index(site);
        return found->second;
    }

    const machine::Memory& memory_;
    report::Sink& sink_;
    Faults faults_;
    std::map<const ptx::Instruction*, IndexStudy> studies_;
};

}  // namespace

std::unique_ptr<machine::Listener> make_bad_access_check(const machine::Memory& memory, report::Sink& sink) {
    return std::make_unique<BadAccessCheck>(memory, sink);
}

}  // namespace warpsim::checks
