// The marks on the registers of one frame.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "checks/listeners/undefined/mark.h"
#include "machine/op.h"

namespace warpsim::checks::undefined {

/// One scalar operand.
struct Value {
    static constexpr machine::Slot kNoSlot = ~0U;

    machine::Slot slot = kNoSlot;  ///< none for a literal, a symbol or _
    std::uint8_t width = 64;       ///< in bits; 1 for a predicate
    bool is_stand_in = false;      ///< the constant that the compiler has made of a variable with no value
    std::uint64_t literal = 0;

    bool is_in_frame() const { return (slot & 3U) == machine::kFrameBank; }
    std::uint64_t all_bits() const { return low_bits(width); }
    /// Of all its lanes together.
    std::size_t row_bytes() const { return width == 1 ? sizeof(Mask) : std::max(width / 8, 4) * kWarpSize; }
    std::uint64_t read(const machine::Registers& registers, int lane) const {
        if (slot == kNoSlot) return literal;
        if (width == 1) return registers.predicate(slot) >> lane & 1U;
        return width == 64 ? registers.lanes<std::uint64_t>(slot)[lane]
                           : registers.lanes<std::uint32_t>(slot)[lane] & all_bits();
    }
    void write(machine::Registers& registers, int lane, std::uint64_t bits) const {
        if (width == 1) {
            Mask& predicate = registers.predicate(slot);
            predicate = (predicate & ~(Mask{1} << lane)) | static_cast<Mask>(bits & 1U) << lane;
        } else if (width == 64) {
            registers.lanes<std::uint64_t>(slot)[lane] = bits;
        } else {
            registers.lanes<std::uint32_t>(slot)[lane] = bits;
        }
    }
};

/// A program that times a kernel on garbage marks every lane of nearly every register, with all its bits. Such lanes
/// are called whole, and are handled a warp at a time.
class RegisterMarks {
public:
    /// Only a frame's own slots can be marked. A stand-in always is.
    Mask marked(const Value& value) const { return cell(value).lanes; }
    Mask whole(const Value& value) const { return cell(value).whole; }
    /// Valid for the marked lanes.
    const Taints& taints(const Value& value) const { return cell(value).taints; }
    Mark at(const Value& value, int lane) const {
        const Cell& found = cell(value);
        if (!machine::has_lane(found.lanes, lane)) return {};
        if (value.is_stand_in) return {value.all_bits(), {Taint::kUnset, Grade::computed}};
        return {machine::has_lane(found.whole, lane) ? value.all_bits() : found.bits[lane], found.taints[lane]};
    }
    bool is_empty() const { return marked_cells_ == 0; }

    /// Gives the lanes the marks, or the lack of them, that they have in `from`.
    void assign(const Value& value, Mask lanes, const Marks& from) {
        const Mask marked = from.lanes() & lanes;
        clear(value, lanes & ~marked);
        Cell* to = open(value, marked);
        if (to == nullptr) return;
        for_each_lane(marked, [&](int lane) {
            const Mark mark = from[lane];
            to->bits[lane] = mark.bits;
            to->taints[lane] = mark.taint;
            to->whole |= Mask{mark.bits == value.all_bits() && mark.taint.origin != Taint::kUnset} << lane;
        });
    }
    /// Makes the lanes whole, and leaves the others. With `computed`, that becomes their grade.
    void assign_whole(const Value& value, Mask lanes, const Taints& from, bool computed) {
        Cell* to = open(value, lanes);
        if (to == nullptr) return;
        to->whole |= lanes;
        const std::uint64_t grade =
            std::bit_cast<std::uint64_t>(Taint(0, computed ? Grade::computed : Grade::infinity));
        const auto copy = [&](int lane) {
            to->taints[lane] = std::bit_cast<Taint>(std::bit_cast<std::uint64_t>(from[lane]) | grade);
        };
        if (to->lanes != lanes) return for_each_lane(lanes, copy);
        for (int lane = 0; lane < kWarpSize; ++lane) copy(lane);
    }
    void clear(const Value& value, Mask lanes) {
        if ((marked(value) & lanes) == 0) return;
        Cell& found = *cells_[value.slot / 4];
        found.lanes &= ~lanes;
        found.whole &= ~lanes;
        marked_cells_ -= found.lanes == 0 ? 1 : 0;
    }
    void clear() {
        for (machine::Slot slot = 0; !is_empty(); slot += 4) clear({slot}, machine::kAllLanes);
    }

private:
    struct Cell {
        Mask lanes, whole;
        Taints taints;
        std::array<std::uint64_t, kWarpSize> bits;  ///< of lanes that are not whole
    };
    static inline const Cell kUnmarked{}, kStandIn{.lanes = machine::kAllLanes};

    const Cell& cell(const Value& value) const {
        const bool exists = value.is_in_frame() && value.slot / 4 < cells_.size() && cells_[value.slot / 4];
        return exists ? *cells_[value.slot / 4] : value.is_stand_in ? kStandIn : kUnmarked;
    }
    /// Marks the lanes, as not whole. Null if there is nothing to mark.
    Cell* open(const Value& value, Mask lanes) {
        if (lanes == 0 || !value.is_in_frame()) return nullptr;
        if (value.slot / 4 >= cells_.size()) cells_.resize(value.slot / 4 + 1);
        std::unique_ptr<Cell>& found = cells_[value.slot / 4];
        if (!found) found = std::make_unique<Cell>();
        marked_cells_ += found->lanes == 0 ? 1 : 0;
        found->lanes |= lanes;
        found->whole &= ~lanes;
        return found.get();
    }

    std::vector<std::unique_ptr<Cell>> cells_;  ///< by slot
    std::uint32_t marked_cells_ = 0;
};

}  // namespace warpsim::checks::undefined
