// missing-sync: the host uses pinned or managed memory that work it has not waited for uses too.
//
// Queuing work closes the pages it may use. A host access to them faults, is noted, and goes on. Once the work has
// run, the notes are compared with the bytes it really used. So the verdict does not depend on which came first.
//
// A page has one protection, so the pages that other checks ask about through HostAccesses are closed here too.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "checks/host/footprint.h"
#include "checks/host/host_accesses.h"
#include "machine/memory.h"
#include "platform/host_pages.h"
#include "report/finding.h"

namespace warpsim::checks::host {

class EarlyAccess final : public HostAccesses {
    struct Buffer;

public:
    /// The host's access to some bytes.
    struct Touch {
        machine::Address begin = 0, end = 0;
        bool is_write = false;
        machine::HostStack made_at;
        machine::HostStack queued_at;  ///< of the stream's host function that made the access, if one did
        bool settled = false;          ///< reported or forgiven
    };

    /// While one exists, its thread's accesses are those of a host function, and have this place among the streams.
    struct HostFunction {
        HostFunction(const machine::StreamOrder& place, const machine::HostStack& call);
        ~HostFunction();
        HostFunction(const HostFunction&) = delete;
        HostFunction& operator=(const HostFunction&) = delete;

        const machine::StreamOrder& order;
        const machine::HostStack& queued_at;
    };

    /// Work that the host has not waited for, and that may use watched memory.
    struct Claim {
        machine::StreamOrder order;
        std::string kernel;  ///< mangled; empty for a copy or set
        const char* call = "";
        machine::HostStack made_at;
        Footprint footprint;  ///< the runner's until finish()

    private:
        friend class EarlyAccess;
        bool finished = false;
        std::vector<std::shared_ptr<Buffer>> buffers;
        std::vector<std::shared_ptr<Touch>> touches;
    };

    /// Memory that a claim may use.
    struct Extent {
        machine::Address begin = 0, end = 0;
        bool may_write = true;
    };

    /// How the platform lets a faulting instruction through.
    enum class Resume : std::uint8_t {
        not_ours,
        go_on,
        one_step,  ///< call close_again() after the instruction, so that the next access is seen too
        polling,   ///< go on, and let the device run: the host is waiting for it
    };

    EarlyAccess(machine::Memory& memory, report::Sink& sink) : memory_(memory), sink_(sink) {}

    void add_buffer(const machine::Region& region);
    void remove_buffer(const machine::Region& region);
    bool watches_anything() const { return watched_ != 0; }
    bool may_have_closed_pages() const { return claimed_ != 0 || has_observed_; }

    void watch(const machine::Region& region, std::uint64_t offset, std::uint64_t bytes,
               HostObserver& observer) override;

    /// The watched memory that a kernel could reach from its arguments or by name, also through other memory.
    std::vector<Extent> reachable(std::span<const std::byte> arguments);
    /// Closes the pages. Returns false, and forgets the claim, if none of the extents is watched.
    bool add(const std::shared_ptr<Claim>& claim, std::span<const Extent> extents);
    /// Bracket everything the device does, since it reaches registered memory through the host's own pages.
    void set_device_busy(bool busy);
    bool is_touched(const Claim& claim);
    void finish(Claim& claim);
    /// Drops the claims that the host has now waited for.
    void retire(const std::function<bool(const machine::StreamOrder&)>& is_over);
    bool has_unjudged_touches();

    Resume on_fault(machine::Address address, bool is_write, std::uintptr_t instruction);
    void close_again(machine::Address address);
    /// A system call does not fault on a closed page, it fails. So it is announced beforehand.
    void before_system_call(const void* data, std::size_t bytes, bool is_write);

private:
    struct Buffer {
        const machine::Region* region = nullptr;
        machine::Address first_page = 0, end_page = 0;  ///< what may be closed: no page shared with other data
        bool is_registered = false;
        std::optional<platform::HostUse> protection;  ///< the strictest that any of its pages has, if some are closed
        unsigned claims = 0, faults = 0;
        std::uint64_t closings = 0;

        HostObserver* observer = nullptr;
        std::vector<bool> observed;                             ///< by page
        machine::Address observed_begin = 0, observed_end = 0;  ///< closed as one range, with the pages in between
        unsigned observed_steps = 0;

        bool is_observed(machine::Address address) const {
            return observer != nullptr && observed[(address - first_page) / platform::kPageSize];
        }
    };

    std::shared_ptr<Buffer> find(machine::Address address) const;
    static bool close(Buffer& buffer, machine::Address begin, machine::Address end, platform::HostUse protection);
    static void open(Buffer& buffer);
    static void stop_observing(Buffer& buffer);
    void tell_observer(machine::Address address, std::uint64_t bytes, bool is_write);
    Resume on_observed_fault(Buffer& buffer, machine::Address address);
    /// Returns whether any work that may use the buffer is unordered with the access.
    bool note(const std::shared_ptr<Buffer>& buffer, machine::Address begin, machine::Address end, bool is_write);
    void judge(Claim& claim, Touch& touch);
    void drop_if(const std::function<bool(const Claim&)>& should_drop);

    machine::Memory& memory_;
    report::Sink& sink_;
    std::mutex mutex_;
    std::map<machine::Address, std::shared_ptr<Buffer>> buffers_;
    std::vector<const machine::Region*> variables_;  ///< __managed__, which any kernel may name
    std::deque<std::shared_ptr<Claim>> claims_;
    std::atomic<std::size_t> watched_ = 0, claimed_ = 0;
    std::atomic<bool> has_observed_ = false;
    std::uint64_t total_faults_ = 0, observed_faults_ = 0;
    bool device_busy_ = false;
};

}  // namespace warpsim::checks::host
