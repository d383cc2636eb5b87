// Which bytes of a region hold no value: those that nothing has written, and those that a marked value was stored in.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "checks/common/byte_set.h"
#include "checks/common/zeroed_array.h"
#include "checks/listeners/undefined/origins.h"

namespace warpsim::checks::undefined {

inline constexpr std::uint64_t kWord = 4;

/// Costs a bit a byte, and two bytes more for each that is marked. Sizes of values are in bytes, and at most 8.
class MemoryShadow {
public:
    enum class Start : std::uint8_t { unwritten, written };

    MemoryShadow(std::uint64_t size, Start start, bool concurrent);
    /// For managed memory, where the host's writes cannot be seen: what still holds the filling is unwritten.
    MemoryShadow(const machine::Region& managed, bool concurrent);

    std::uint64_t size() const { return size_; }
    bool has_marks() const { return has_marks_.load(std::memory_order_acquire); }
    bool is_managed() const { return managed_data_ != nullptr; }
    /// Whether managed memory begins and ends with the filling.
    bool looks_untouched() const { return is_filling(0) && is_filling(size_ / 4 - 1); }
    bool is_all_plain() const { return complete_ && !has_marks(); }
    /// Whether every byte of the access has a value.
    bool is_plain(const machine::Access& access) const {
        if (!complete_ && !(is_managed() ? has_no_filling(access) : written_.has_all(access))) return false;
        return !has_marks() || !stored_->marked.has_any(access);
    }
    bool is_written(std::uint64_t offset, std::uint64_t bytes) const {
        return complete_ || written_.has_all(offset, bytes);
    }
    /// Whether any bit near the offset is defined.
    bool has_values_near(std::uint64_t offset, Neighbours reach) const;
    std::uint64_t unwritten_bits(std::uint64_t offset, std::uint32_t bytes) const;
    Mark mark_at(std::uint64_t offset, std::uint32_t bytes) const;
    /// Sorts lanes by the `bytes` that lie `at` bytes past their offsets. Those in none of the masks have a value.
    struct Survey {
        Mask unwritten = 0;
        Mask whole = 0;  ///< marked in all their bits, with these taints
        Mask mixed = 0;
    };
    Survey survey(const std::uint32_t* offsets, Mask lanes, std::uint32_t at, std::uint32_t bytes,
                  Taints& taints) const;
    /// The first marked byte in [offset, end), or `end`.
    std::uint64_t next_marked(std::uint64_t offset, std::uint64_t end) const {
        return has_marks() ? stored_->marked.next(offset, end) : end;
    }

    void store_plain(const machine::Access& access) {
        if (tracks_writes()) written_.add(access);
        if (has_marks()) stored_->marked.remove(access);
    }
    void store_plain(std::uint64_t offset, std::uint64_t bytes);
    /// The same, for a copy or a set, while no kernel runs.
    void fill(std::uint64_t offset, std::uint64_t bytes);
    void store(std::uint64_t offset, std::uint32_t bytes, const Mark& mark);
    /// Marks all bits of the access. Each of its elements of `bytes` then needs set_taint().
    void store_whole(const machine::Access& access);
    void set_taint(std::uint64_t offset, std::uint32_t bytes, Taint taint) {
        stored_->taints[offset / 4] = stored_->taints[(offset + bytes - 1) / 4] = taint;
    }
    /// Makes every bit undefined.
    void mark_all(Taint taint);
    void count_as_written() { complete_ = true; }
    /// Makes a range as one of `from` is, which may be this shadow. Not while other threads use either.
    void copy(std::uint64_t offset, const MemoryShadow& from, std::uint64_t from_offset, std::uint64_t bytes);
    /// Makes a range unwritten again.
    void forget(std::uint64_t offset, std::uint64_t bytes);
    void forget_marks(std::uint64_t offset, std::uint64_t bytes);
    /// Finds out whether all bytes have been written, after which accesses cost next to nothing.
    void look_for_completion() { complete_ = complete_ || (tracks_writes() && written_.is_full()); }

private:
    /// Made at the first store of a marked value. The arrays take up memory only where they are touched.
    struct Stored {
        Stored(std::uint64_t size, bool concurrent);

        ByteSet marked;
        std::atomic<bool> is_irregular = false;  ///< some marked byte has had defined bits, or been part of a number
        ZeroedArray<Taint> taints;               ///< one for each four bytes
        ZeroedArray<std::uint8_t> defined_bits;  ///< of each marked byte
    };

    bool tracks_writes() const { return !complete_ && !is_managed(); }
    bool has_no_filling(const machine::Access& access) const;
    bool is_filling(std::uint64_t word) const;
    bool is_unwritten_word(std::uint64_t word) const;
    Stored& stored();

    std::uint64_t size_;
    bool concurrent_;
    bool complete_ = false;  ///< all bytes count as written, whatever `written_` says
    const std::byte* managed_data_ = nullptr;
    ByteSet written_;
    std::atomic<bool> has_marks_ = false;
    std::mutex mutex_;
    std::unique_ptr<Stored> stored_;
};

}  // namespace warpsim::checks::undefined
