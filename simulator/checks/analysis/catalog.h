// What has been worked out about the program's code, each part on first use. Safe to call from several threads.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <tuple>

#include "checks/analysis/helper_loads.h"
#include "checks/analysis/site_traits.h"
#include "checks/analysis/written_arguments.h"
#include "checks/common/tally.h"

namespace warpsim::checks {

/// A source line, numbered so that shadow memory can name it in a few bits. Number 0 stands for all the lines that
/// are not the reader's, and the last for those past the limit.
struct Place {
    static constexpr int kBits = 12;

    const machine::Site* site = nullptr;  ///< the first that was seen there
    bool in_library = false;
    const LoadPurpose* purpose = nullptr;  ///< never null; loads of one line that differ in this are places apart
    std::uint32_t number = 0;
    bool relaxes = false;
};

class Catalog {
public:
    struct Entry : SiteTraits {
        std::uint32_t place = 0;
    };

    Catalog();

    const Entry& operator[](const machine::Site& site) {
        const Chunk* chunk = chunks_[site.id / kChunkSize].load(std::memory_order_acquire);
        const Entry* entry =
            chunk != nullptr ? (*chunk)[site.id % kChunkSize].load(std::memory_order_acquire) : nullptr;
        return entry != nullptr ? *entry : study(site);
    }
    const Place& place(std::uint32_t number) const { return places_[number]; }
    const WrittenArguments& written_arguments(const machine::Kernel& kernel);
    /// Only between launches.
    const FunctionCode& code(const machine::Site& site) { return code(*site.module, *site.function); }

private:
    static constexpr std::size_t kChunkSize = 1 << 14;
    using Chunk = std::array<std::atomic<const Entry*>, kChunkSize>;

    const Entry& study(const machine::Site& site);
    const FunctionCode& code(const ptx::Module& module, const ptx::Function& function);
    std::uint32_t number_place(const machine::Site& site, const SiteTraits& traits);

    std::array<std::atomic<Chunk*>, kChunkSize> chunks_{};  ///< by Site::id, read without the lock
    const LoadPurpose no_purpose_;
    std::array<Place, 1 << Place::kBits> places_{};
    std::mutex mutex_;
    std::deque<Chunk> chunk_storage_;
    std::deque<Entry> entries_;
    std::map<std::tuple<SourceLine, bool, bool, LoadPurpose>, std::uint32_t> place_numbers_;
    std::deque<machine::Site> moved_sites_;
    std::map<const ptx::Function*, FunctionCode> code_;
    HelperLoads helper_loads_;
    std::map<const machine::Kernel*, WrittenArguments> written_arguments_;
};

}  // namespace warpsim::checks
