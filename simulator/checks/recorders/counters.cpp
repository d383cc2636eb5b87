#include "checks/recorders/counters.h"

#include <map>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "checks/recorders/counters_traffic.h"
#include "report/counts.h"

namespace warpsim::checks {
namespace {

using namespace machine;
using report::Counter;
using report::Counts;

struct LaunchCounts {
    std::map<std::pair<std::string_view, std::uint32_t>, Counts> lines;
    /// A thread may store at several lines, so threads are counted for the launch only.
    Counts threads;
};

class BlockCounter final : public BlockListener {
public:
    explicit BlockCounter(LaunchCounts& launch) : launch_(launch) {}

    ~BlockCounter() override {
        for (const auto& [site, counts] : sites_) launch_.lines[{site->file, site->line}] += counts;
        launch_.threads += threads_;
    }

    void on_access(const Access& access) override {
        if (!access.continues) request_ = {};
        if (access.region->kind == Region::Kind::shared) {
            count_shared(access, sites_[access.reader_site]);
        } else if (access.region->kind != Region::Kind::constant) {
            count_global(access, sites_[access.reader_site]);
        }
    }

    void on_branch(const Actor& actor, Mask taken) override {
        Counts& counts = sites_[actor.reader_site];
        ++counts[Counter::branches];
        if (taken != 0 && taken != actor.lanes) ++counts[Counter::divergent_branches];
    }

    void on_barrier(const Barrier& barrier) override {
        if (!barrier.arrivals.empty()) ++sites_[barrier.arrivals.front().reader_site][Counter::barriers];
    }

    void end_block() override {
        for (Mask& lanes : loaded_) threads_[Counter::loading_threads] += std::popcount(std::exchange(lanes, 0));
        for (Mask& lanes : stored_) threads_[Counter::storing_threads] += std::popcount(std::exchange(lanes, 0));
    }

private:
    void count_global(const Access& access, Counts& counts) {
        const bool is_load = access.kind == AccessKind::load;
        (is_load ? loaded_ : stored_)[access.warp] |= access.lanes;
        if (access.kind == AccessKind::atomic) {
            counts[Counter::global_atomics] += std::popcount(access.lanes);
            return;
        }
        if (!std::exchange(request_.reached_global, true)) {
            ++counts[is_load ? Counter::global_load_requests : Counter::global_store_requests];
        }
        counts[is_load ? Counter::global_load_sectors : Counter::global_store_sectors] += count_sectors(access);
    }

    void count_shared(const Access& access, Counts& counts) {
        if (access.kind == AccessKind::atomic) {
            counts[Counter::shared_atomics] += std::popcount(access.lanes);
            return;
        }
        const bool is_load = access.kind == AccessKind::load;
        if (!std::exchange(request_.reached_shared, true)) {
            ++counts[is_load ? Counter::shared_load_requests : Counter::shared_store_requests];
        }
        // The conflicts are those of the whole instruction: replace what its earlier events counted.
        std::uint64_t& conflicts = counts[is_load ? Counter::shared_load_conflicts : Counter::shared_store_conflicts];
        conflicts -= request_.banks.conflicts();
        request_.banks.add(access);
        conflicts += request_.banks.conflicts();
    }

    struct Request {
        bool reached_global = false, reached_shared = false;
        BankRequest banks;
    };

    LaunchCounts& launch_;
    std::unordered_map<const Site*, Counts> sites_;
    Counts threads_;
    Request request_;
    std::array<Mask, 32> loaded_{}, stored_{};  ///< for each warp of the block
};

class Counters final : public Listener {
public:
    explicit Counters(report::Session& session) : session_(session) {}

    unsigned interests() const override { return kGlobalAccesses | kSharedAccesses | kBranches; }
    std::unique_ptr<BlockListener> make_block_listener() override { return std::make_unique<BlockCounter>(launch_); }

    void end_launch(const Launch&, const Outcome&) override {
        Counts total = launch_.threads;
        nlohmann::json lines = nlohmann::json::array();
        for (const auto& [place, counts] : launch_.lines) {
            total += counts;
            lines.push_back({{"file", place.first}, {"line", place.second}, {"counts", counts.values}});
        }
        session_.journal.append({{"record", "counters"}, {"total", total.values}, {"lines", lines}});
        launch_ = {};
    }

private:
    report::Session& session_;
    LaunchCounts launch_;
};

}  // namespace

std::unique_ptr<Listener> make_counters(report::Session& session) { return std::make_unique<Counters>(session); }

}  // namespace warpsim::checks
