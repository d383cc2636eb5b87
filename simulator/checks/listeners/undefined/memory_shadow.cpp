#include "checks/listeners/undefined/memory_shadow.h"

#include <cstring>
#include <utility>
#include <vector>

namespace warpsim::checks::undefined {
namespace {

/// Each of the low eight bits, as a whole byte.
std::uint64_t as_bytes(std::uint64_t bits) {
    constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
    const std::uint64_t apart = (bits * kOnes & 0x8040'2010'0804'0201) + 0x7f * kOnes;
    return (apart >> 7 & kOnes) * 0xff;
}

}  // namespace

MemoryShadow::Stored::Stored(std::uint64_t size, bool concurrent)
    : marked(size, concurrent),
      taints(make_zeroed<Taint>(size / kWord + 1)),
      defined_bits(make_zeroed<std::uint8_t>(size + 1)) {}

MemoryShadow::MemoryShadow(std::uint64_t size, Start start, bool concurrent)
    : size_(size), concurrent_(concurrent), complete_(start == Start::written), written_(size, concurrent) {}

MemoryShadow::MemoryShadow(const machine::Region& managed, bool concurrent)
    : size_(managed.size), concurrent_(concurrent), managed_data_(managed.data), written_(0, false) {}

MemoryShadow::Stored& MemoryShadow::stored() {
    if (!has_marks()) {
        const std::scoped_lock lock(mutex_);
        if (!stored_) stored_ = std::make_unique<Stored>(size_, concurrent_);
        has_marks_.store(true, std::memory_order_release);
    }
    return *stored_;
}

bool MemoryShadow::is_filling(std::uint64_t word) const {
    return word < size_ / kWord && std::memcmp(managed_data_ + word * kWord, &machine::kManagedFilling, kWord) == 0;
}

/// Random data holds the filling once in four billion words, but not twice running.
bool MemoryShadow::is_unwritten_word(std::uint64_t word) const {
    return is_filling(word) && (word == 0 || word + 1 == size_ / kWord || is_filling(word - 1) || is_filling(word + 1));
}

bool MemoryShadow::has_no_filling(const machine::Access& access) const {
    if (access.replaced != nullptr) return false;  // an atomic has overwritten the evidence
    bool found = false;
    const auto look = [&](std::uint64_t offset, std::uint64_t bytes) {
        const auto* words = reinterpret_cast<const std::uint32_t*>(managed_data_);
        const std::uint64_t end = std::min((offset + bytes + kWord - 1) / kWord, size_ / kWord);
        for (std::uint64_t word = offset / kWord; word < end; ++word) found |= words[word] == machine::kManagedFilling;
    };
    for_each_run(access, look);
    return !found;
}

std::uint64_t MemoryShadow::unwritten_bits(std::uint64_t offset, std::uint32_t bytes) const {
    if (complete_) return 0;
    if (!is_managed()) return as_bytes(~written_.bits(offset, bytes) & low_bits(bytes));
    std::uint64_t bits = 0;
    for (std::uint32_t at = 0; at < bytes; at += kWord) {
        if (is_unwritten_word((offset + at) / kWord)) bits |= low_bits(32) << 8 * at;
    }
    return bits & low_bits(8 * bytes) & ~(has_marks() ? as_bytes(stored_->marked.bits(offset, bytes)) : 0);
}

Mark MemoryShadow::mark_at(std::uint64_t offset, std::uint32_t bytes) const {
    Mark mark;
    const std::uint64_t marked = has_marks() ? stored_->marked.bits(offset, bytes) : 0;
    if (marked == 0) return mark;
    std::uint64_t defined = 0;
    std::memcpy(&defined, &stored_->defined_bits[offset], bytes);
    for (std::uint32_t at = 0; at < bytes; at += kWord) {
        const std::uint64_t here = marked & low_bits(kWord) << at;
        const Taint taint = stored_->taints[(offset + at) / kWord];
        if (here != 0 && taint.origin != 0)
            mark.merge({taint.grade > Grade::nan ? as_bytes(here) & ~defined : 0, taint});
    }
    return mark;
}

MemoryShadow::Survey MemoryShadow::survey(const std::uint32_t* offsets, Mask lanes, std::uint32_t at,
                                          std::uint32_t bytes, Taints& taints) const {
    const Stored* stored = has_marks() ? stored_.get() : nullptr;
    if (stored != nullptr && stored->is_irregular) return {.mixed = lanes};
    Survey found;
    const std::uint64_t all = low_bits(bytes);
    for_each_lane(lanes, [&](int lane) {
        const std::uint64_t offset = std::uint64_t{offsets[lane]} + at;
        const std::uint64_t marked = stored != nullptr ? stored->marked.bits(offset, bytes) : 0;
        if (marked == all) {
            taints[lane] = stored->taints[offset / kWord];
            // A race between blocks may show the mark before its taint.
            found.whole |= Mask{taints[lane].origin != 0} << lane;
        } else if (const std::uint64_t unwritten = unwritten_bits(offset, bytes);
                   marked == 0 && unwritten == low_bits(8 * bytes)) {
            found.unwritten |= Mask{1} << lane;
        } else if ((marked | unwritten) != 0) {
            found.mixed |= Mask{1} << lane;
        }
    });
    return found;
}

bool MemoryShadow::has_values_near(std::uint64_t offset, Neighbours reach) const {
    const std::uint64_t end = std::min(offset + reach.after, size_);
    const bool is_regular = !is_managed() && !(has_marks() && stored_->is_irregular);
    for (std::uint64_t at = offset - std::min<std::uint64_t>(offset, reach.before); at < end;) {
        if (is_regular) {
            const auto bytes = static_cast<std::uint32_t>(std::min<std::uint64_t>(32, end - at));
            const std::uint64_t written = complete_ ? low_bits(bytes) : written_.bits(at, bytes);
            if ((written & ~(has_marks() ? stored_->marked.bits(at, bytes) : 0)) != 0) return true;
            at += bytes;
            continue;
        }
        const auto bytes = static_cast<std::uint32_t>(std::min(kWord - at % kWord, end - at));
        if ((unwritten_bits(at, bytes) | mark_at(at, bytes).bits) != low_bits(8 * bytes)) return true;
        at += bytes;
    }
    return false;
}

void MemoryShadow::store_plain(std::uint64_t offset, std::uint64_t bytes) {
    if (tracks_writes()) written_.add(offset, bytes);
    if (has_marks()) stored_->marked.remove(offset, bytes);
}

void MemoryShadow::fill(std::uint64_t offset, std::uint64_t bytes) {
    complete_ = complete_ || (bytes == size_ && !is_managed());
    if (tracks_writes()) written_.add(offset, bytes);
    forget_marks(offset, bytes);
}

void MemoryShadow::store(std::uint64_t offset, std::uint32_t bytes, const Mark& mark) {
    if (!mark) return store_plain(offset, bytes);
    if (tracks_writes()) written_.add(offset, bytes);
    Stored& to = stored();
    std::uint64_t marked = 0;
    for (std::uint32_t at = 0; at < bytes; ++at) {
        const auto undefined = static_cast<std::uint8_t>(mark.bits == 0 ? 0xff : mark.bits >> 8 * at);
        if (undefined == 0) continue;
        marked |= 1U << at;
        to.taints[(offset + at) / kWord] = mark.taint;
        // Nearly always zero already, and then its page is never touched.
        const auto defined = static_cast<std::uint8_t>(~undefined);
        if (to.defined_bits[offset + at] != defined) to.defined_bits[offset + at] = defined;
        if ((defined != 0 || mark.bits == 0) && !to.is_irregular) to.is_irregular = true;
    }
    to.marked.set_bits(offset, bytes, marked);
}

void MemoryShadow::store_whole(const machine::Access& access) {
    if (tracks_writes()) written_.add(access);
    Stored& to = stored();
    to.marked.add(access);
    if (!to.is_irregular) return;
    for_each_run(access,
                 [&](std::uint64_t offset, std::uint64_t bytes) { std::fill_n(&to.defined_bits[offset], bytes, 0); });
}

void MemoryShadow::mark_all(Taint taint) {
    complete_ = !is_managed();
    Stored& to = stored();
    to.marked.add(0, size_);
    std::fill_n(&to.taints[0], size_ / kWord + 1, taint);
    if (to.is_irregular) std::fill_n(&to.defined_bits[0], size_, 0);
}

void MemoryShadow::copy(std::uint64_t offset, const MemoryShadow& from, std::uint64_t from_offset,
                        std::uint64_t bytes) {
    // The two ranges may overlap, so the marks are gathered first.
    struct Piece {
        std::uint64_t at;
        std::uint32_t bytes;
        Mark mark;
    };
    std::vector<Piece> overlapping;
    const std::uint64_t end = from_offset + bytes;
    const auto for_each_piece = [&](auto visit) {
        for (std::uint64_t at = from.next_marked(from_offset, end); at < end;) {
            const auto count = static_cast<std::uint32_t>(std::min(kWord - at % kWord, end - at));
            visit(Piece{at - from_offset + offset, count, from.mark_at(at, count)});
            at = from.next_marked(at + count, end);
        }
    };
    if (&from == this) for_each_piece([&](const Piece& piece) { overlapping.push_back(piece); });

    if (is_managed() || (!from.is_managed() && from.is_written(from_offset, bytes))) {
        fill(offset, bytes);
    } else if (from.is_managed()) {
        fill(offset, bytes);
        for (std::uint64_t word = machine::align_up(from_offset, kWord) / kWord; word < end / kWord; ++word) {
            if (from.is_unwritten_word(word)) forget(word * kWord - from_offset + offset, kWord);
        }
    } else {
        if (std::exchange(complete_, false)) written_.add(0, size_);
        written_.copy(offset, from.written_, from_offset, bytes);
        forget_marks(offset, bytes);
    }

    const auto put = [&](const Piece& piece) {
        if (piece.mark) store(piece.at, piece.bytes, piece.mark);
    };
    if (&from != this) for_each_piece(put);
    for (const Piece& piece : overlapping) put(piece);
}

void MemoryShadow::forget(std::uint64_t offset, std::uint64_t bytes) {
    if (std::exchange(complete_, false) && bytes != size_) written_.add(0, size_);
    written_.remove(offset, bytes);
    forget_marks(offset, bytes);
}

void MemoryShadow::forget_marks(std::uint64_t offset, std::uint64_t bytes) {
    if (!has_marks()) return;
    stored_->marked.remove(offset, bytes);
    if (bytes == size_) has_marks_ = false;
}

}  // namespace warpsim::checks::undefined
