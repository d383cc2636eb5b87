#include "checks/recorders/trace.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <unordered_map>

#include "checks/recorders/trace_index.h"
#include "checks/recorders/trace_marks.h"
#include "checks/recorders/trace_sample.h"
#include "machine/program.h"
#include "report/names.h"

namespace warpsim::checks {
namespace {

using namespace machine;
using nlohmann::json;

constexpr int kMostLaunches = 12, kMostOfOneKernel = 3;
constexpr std::uint64_t kMostArrays = 12, kMostCells = 16384, kMostSharedCells = 4096, kMostBlocksDrawn = 4096;

/// The latest cudaMemset of a region, if nothing has written to the region since.
struct Fill {
    std::byte value{};
    std::string call;
    HostStack made_at;
};

struct LaunchTrace {
    std::mutex mutex;
    std::map<const Region*, Footprint> footprints;
    std::map<std::uint64_t, BlockSample> samples;
    std::string block_states;
    std::atomic<std::uint64_t> idle_blocks = 0;
};

class BlockTracer final : public BlockListener {
public:
    explicit BlockTracer(LaunchTrace& trace) : trace_(trace) {}

    void begin_block(std::uint64_t number) override {
        const auto sample = trace_.samples.find(number);
        sample_ = sample != trace_.samples.end() ? &sample->second : nullptr;
        number_ = number;
        is_active_ = false;
    }

    void on_access(const Access& access) override {
        const Region::Kind kind = access.region->kind;
        if (kind != Region::Kind::shared) is_active_ = true;
        if (kind == Region::Kind::heap) return;  // it may be gone before the launch ends
        if (sample_ != nullptr) sample_->add(access);
        if (kind != Region::Kind::shared) footprint_of(access).add(access);
    }

    void on_bad_access(const BadAccess&) override { is_active_ = true; }

    void end_block() override {
        if (!is_active_) ++trace_.idle_blocks;
        if (number_ < trace_.block_states.size())
            trace_.block_states[number_] = map_character(is_active_ ? kActive : kIdle);
    }

private:
    Footprint& footprint_of(const Access& access) {
        Footprint*& known = footprints_[access.region];
        if (known == nullptr) {
            const std::lock_guard lock(trace_.mutex);
            known = &trace_.footprints.try_emplace(access.region, access.region->size).first->second;
        }
        return *known;
    }

    LaunchTrace& trace_;
    std::unordered_map<const Region*, Footprint*> footprints_;
    BlockSample* sample_ = nullptr;
    std::uint64_t number_ = 0;
    bool is_active_ = false;
};

json at(const HostStack& stack) { return {{"stack", report::portable_stack(stack)}}; }

/// Unique within a launch: shared variables are numbered apart from the rest.
std::string key_of(const Region& region) {
    return region.kind == Region::Kind::shared ? "s" + std::to_string(region.base)
                                               : "g" + std::to_string(region.number);
}

json describe(const Region& region, const Footprint& footprint, std::uint64_t row_bytes) {
    using enum Region::Kind;
    json array = footprint.summary(row_bytes, region.kind == shared ? kMostSharedCells : kMostCells);
    array["key"] = key_of(region);
    array["name"] = report::readable_name(region.name);
    array["space"] = region.kind == shared ? "shared" : region.kind == constant ? "constant" : "global";
    array["skew"] = region.base % 128;
    array["at"] = at(region.made_at);
    if (region.data != nullptr && array["tile"] == json{1, 1}) array["values"] = hexadecimal(region.data, region.size);
    return array;
}

class Trace final : public Listener {
public:
    explicit Trace(report::Session& session) : session_(session) {}

    unsigned interests() const override { return kGlobalAccesses | kSharedAccesses; }

    void on_transfer(const Transfer& transfer) override {
        if (transfer.to == nullptr || transfer.bytes == 0) return;
        const std::lock_guard lock(fills_mutex_);
        fills_.erase(transfer.to->number);
        if (std::string_view(transfer.call).find("Memset") == std::string_view::npos) return;
        fills_[transfer.to->number] = {transfer.to->data[transfer.to_offset], transfer.call,
                                       transfer.made_at != nullptr ? *transfer.made_at : HostStack()};
    }

    void on_free(const Region& region) override {
        const std::lock_guard lock(fills_mutex_);
        fills_.erase(region.number);
    }

    void begin_launch(const Launch& launch, std::span<const Region* const>) override {
        if (launches_ == kMostLaunches || launches_of_[launch.kernel->name] == kMostOfOneKernel) return;
        ++launches_;
        ++launches_of_[launch.kernel->name];
        trace_.emplace();
        trace_->samples = choose_samples(launch);
        if (launch.grid.count() <= kMostBlocksDrawn)
            trace_->block_states.assign(launch.grid.count(), map_character(kNotRun));
    }

    std::unique_ptr<BlockListener> make_block_listener() override {
        return trace_ ? std::make_unique<BlockTracer>(*trace_) : nullptr;
    }

    void end_launch(const Launch& launch, const Outcome& outcome) override {
        const std::lock_guard lock(fills_mutex_);
        if (!trace_) {
            fills_.clear();  // who knows what it wrote
            return;
        }
        session_.journal.append({{"record", "trace"},
                                 {"at", at(launch.made_at)},
                                 {"finished", outcome.ending == Ending::finished},
                                 {"block_states", trace_->block_states},
                                 {"idle_blocks", trace_->idle_blocks.load()},
                                 {"indices", indices(launch)},
                                 {"array_count", trace_->footprints.size()},
                                 {"arrays", arrays(launch)},
                                 {"samples", samples(launch)}});
        trace_.reset();
    }

private:
    static json indices(const Launch& launch) {
        json all = json::array();
        for (const ThreadIndex& index : find_thread_indices(*launch.kernel->module, launch)) {
            all.push_back({{"dimension", index.dimension},
                           {"per_block", index.per_block},
                           {"per_thread", index.per_thread},
                           {"constant", index.constant},
                           {"at", {{"file", index.file}, {"line", index.line}}}});
        }
        return all;
    }

    json arrays(const Launch& launch) {
        std::map<std::uint64_t, const Region*> by_age;
        for (const auto& [region, footprint] : trace_->footprints) by_age[region->number] = region;
        json all = json::array();
        for (const auto& [number, region] : by_age) {
            if (all.size() == kMostArrays) break;
            const Footprint& footprint = trace_->footprints.at(region);
            json array = describe(*region, footprint, row_bytes(*region, footprint, launch));
            if (const auto fill = fills_.find(number); fill != fills_.end()) {
                array["fill"] = {{"byte", std::to_integer<int>(fill->second.value)},
                                 {"call", fill->second.call},
                                 {"at", at(fill->second.made_at)}};
                if (array["unwritten"]["count"] != array["elements"]) fills_.erase(fill);
            }
            all.push_back(std::move(array));
        }
        return all;
    }

    /// Failing a pattern of access that shows the rows, a square array under a two-dimensional launch is a matrix.
    std::uint64_t row_bytes(const Region& region, const Footprint& footprint, const Launch& launch) const {
        for (const auto& [number, sample] : trace_->samples) {
            if (const std::uint64_t row = sample.row_bytes(region, launch.block); row != 0) return row;
        }
        const std::uint64_t elements = region.size / footprint.element_bytes(),
                            side = std::llround(std::sqrt(elements));
        return launch.block.y > 1 && side > 1 && side * side == elements ? side * footprint.element_bytes() : 0;
    }

    json samples(const Launch& launch) const {
        json all = json::array();
        for (const auto& [number, sample] : trace_->samples) {
            std::map<std::string, json> shared;
            for (const auto& [region, footprint] : sample.shared) {
                shared[key_of(*region)] = describe(*region, footprint, sample.row_bytes(*region, launch.block));
            }
            json accesses = json::array();
            for (const SampledAccess& access : sample.accesses) {
                accesses.push_back({{"array", key_of(*access.region)},
                                    {"at", {{"file", access.site->file}, {"line", access.site->line}}},
                                    {"warp", access.warp},
                                    {"lanes", access.lanes},
                                    {"kind", std::array{"load", "store", "atomic"}[static_cast<int>(access.kind)]},
                                    {"bytes", access.bytes},
                                    {"cost", access.cost},
                                    {"offsets", access.offsets},
                                    {"values", access.values}});
            }
            all.push_back({{"block", number}, {"made", sample.made}, {"shared", shared}, {"accesses", accesses}});
        }
        return all;
    }

    report::Session& session_;
    std::optional<LaunchTrace> trace_;
    std::mutex fills_mutex_;
    std::map<std::uint64_t, Fill> fills_;  ///< by Region::number
    std::map<std::string, int> launches_of_;
    int launches_ = 0;
};

}  // namespace

std::unique_ptr<Listener> make_trace(report::Session& session) { return std::make_unique<Trace>(session); }

}  // namespace warpsim::checks
