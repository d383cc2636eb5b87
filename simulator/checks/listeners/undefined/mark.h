// What the check knows of a value that is undefined, or that is an infinity or a NaN made from numbers.
#pragma once

#include <array>
#include <cstdint>

#include "machine/arithmetic/emit.h"

namespace warpsim::checks::undefined {

using machine::for_each_lane;
using machine::kWarpSize;
using machine::Mask;
using machine::arithmetic::is_pair;
using machine::arithmetic::low_bits;

enum class Grade : std::uint8_t {
    infinity,       ///< only followed in order to explain a NaN
    converted_nan,  ///< an integer that was made from one
    nan,
    padding,       ///< undefined, but copied along with bytes that have a value, as the gaps in a struct are
    copied,        ///< undefined, and so far only moved about
    computed = 7,  ///< all ones, so that an `or` raises any other to it
};

/// Where a value came from, small enough to keep for each word of memory.
struct Taint {
    static constexpr int kOriginBits = 15;
    /// The origin of a register that nothing has written. It gets one of its own at the first line that uses it.
    static constexpr std::uint32_t kUnset = 1;
    static constexpr std::uint32_t kUnknownBlock = (1U << 17) - 1;

    /// In global memory, the offset that was read. Elsewhere see local_detail() and block().
    std::uint64_t detail : 36;
    std::uint64_t thread : 10;
    std::uint64_t origin : kOriginBits;  ///< in Origins; 0 for a value with nothing wrong
    Grade grade : 3;

    constexpr Taint() : Taint(0, Grade::infinity) {}
    constexpr Taint(std::uint32_t from, Grade how, std::uint32_t by = 0, std::uint64_t where = 0)
        : detail(where), thread(by), origin(from), grade(how) {}

    static std::uint64_t within_block(std::uint64_t block, std::uint32_t local_detail) {
        return (block < kUnknownBlock ? block : kUnknownBlock) << kLocalBits | (local_detail & kLocalMask);
    }
    std::uint32_t block() const { return detail >> kLocalBits; }
    /// The offset in a shared or local variable, or the lane that a shuffle read, plus 32 if that was still running.
    std::uint32_t local_detail() const { return detail & kLocalMask; }

private:
    static constexpr int kLocalBits = 19;
    static constexpr std::uint32_t kLocalMask = (1U << kLocalBits) - 1;
};
static_assert(sizeof(Taint) == 8);
using Taints = std::array<Taint, kWarpSize>;

/// Of one value of up to 64 bits.
struct Mark {
    std::uint64_t bits = 0;  ///< those that are undefined; none in an infinity or a NaN
    Taint taint;

    explicit operator bool() const { return taint.origin != 0; }

    /// The mark of a result that depends on this undefined value.
    Mark computed(std::uint64_t result_bits) const {
        Mark result{result_bits, taint};
        result.taint.grade = Grade::computed;
        return result;
    }
    /// The mark of `width` bits from `first` up.
    Mark part(unsigned first, unsigned width) const {
        const std::uint64_t kept = bits >> first & low_bits(width);
        return kept == 0 && bits != 0 ? Mark{} : Mark{kept, taint};
    }
    /// Adds another part of the same value. The graver one gives the origin.
    void merge(const Mark& other, unsigned shift = 0) {
        if (other && (!*this || other.taint.grade > taint.grade)) taint = other.taint;
        bits |= other.bits << shift;
    }
};

/// Of one register.
class Marks {
public:
    Marks() {}  // NOLINT(modernize-use-equals-default): that would fill the array each time

    Mask lanes() const { return lanes_; }
    Mark operator[](int lane) const { return machine::has_lane(lanes_, lane) ? of_[lane] : Mark{}; }
    void set(int lane, const Mark& mark) {
        of_[lane] = mark;
        lanes_ = (lanes_ & ~(Mask{1} << lane)) | Mask{static_cast<bool>(mark)} << lane;
    }
    void clear(Mask lanes) { lanes_ &= ~lanes; }

private:
    Mask lanes_ = 0;
    union {
        std::array<Mark, kWarpSize> of_;  ///< valid for `lanes_` only
    };
};

}  // namespace warpsim::checks::undefined
