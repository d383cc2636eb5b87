#include "checks/analysis/catalog.h"

#include <algorithm>

namespace warpsim::checks {

Catalog::Catalog() {
    places_.front() = {.in_library = true, .purpose = &no_purpose_};
    places_.back() = {.purpose = &no_purpose_, .number = static_cast<std::uint32_t>(places_.size() - 1)};
}

const WrittenArguments& Catalog::written_arguments(const machine::Kernel& kernel) {
    const std::scoped_lock lock(mutex_);
    const auto [found, is_new] = written_arguments_.try_emplace(&kernel);
    if (is_new) found->second = find_written_arguments(kernel, code(*kernel.module, *kernel.function).values);
    return found->second;
}

const Catalog::Entry& Catalog::study(const machine::Site& site) {
    const std::scoped_lock lock(mutex_);
    auto& chunk = chunks_[site.id / kChunkSize];
    if (chunk == nullptr) chunk = &chunk_storage_.emplace_back();
    auto& slot = (*chunk)[site.id % kChunkSize];
    if (slot == nullptr) {
        SiteTraits traits = study_site(site, code(site));
        if (!site.from_library && traits.purpose.repeats_at.empty())
            traits.purpose.repeats_at = helper_loads_.repeats_at(code(site), *site.instruction);
        slot = &entries_.emplace_back(Entry{traits, number_place(site, traits)});
    }
    return *slot;
}

const FunctionCode& Catalog::code(const ptx::Module& module, const ptx::Function& function) {
    return code_.try_emplace(&function, module, function).first->second;
}

std::uint32_t Catalog::number_place(const machine::Site& site, const SiteTraits& traits) {
    if (!site.in_reader_code) return 0;
    // A load that was moved out of its loop has lost its line, and takes the loop's.
    const machine::Site* shown = &site;
    const std::vector<SourceLine>& loop = traits.purpose.emptied_loop;
    if (const auto line = std::ranges::find(loop, site.file, &SourceLine::first); line != loop.end()) {
        shown = &moved_sites_.emplace_back(site);
        moved_sites_.back().line = line->second;
    }
    const auto number = std::min(static_cast<std::uint32_t>(place_numbers_.size() + 1), places_.back().number);
    const auto [found, is_new] =
        place_numbers_.try_emplace({line_of(*shown), traits.in_library, traits.relaxes, traits.purpose}, number);
    if (is_new && number != places_.back().number) {
        places_[number] = {shown, traits.in_library, &std::get<LoadPurpose>(found->first), number, traits.relaxes};
    }
    return found->second;
}

}  // namespace warpsim::checks
