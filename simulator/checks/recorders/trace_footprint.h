// Which elements of an array a launch read and wrote. It is exact for every thread, sampled or not.
#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "machine/events.h"

namespace warpsim::checks {

class Footprint {
public:
    explicit Footprint(std::uint64_t bytes);

    /// Safe to call from several threads.
    void add(const machine::Access& access);
    /// The narrowest value that was moved, so that a float4 is four floats.
    std::uint32_t element_bytes() const { return element_bytes_; }

    /// Totals, and a map of at most `most_cells` cells, each a tile of elements where there are more than that.
    /// `row_bytes` is the length of a row if the array is known to be a matrix, and otherwise 0.
    nlohmann::json summary(std::uint64_t row_bytes, std::uint64_t most_cells) const;

private:
    std::uint64_t bytes_;
    /// A CellMark for each byte. From calloc, so that the pages of a large array cost nothing until they are touched.
    std::unique_ptr<std::uint64_t, decltype(&std::free)> marks_;
    std::atomic<std::uint32_t> element_bytes_ = 8;
    std::atomic<bool> is_float_ = false;
};

}  // namespace warpsim::checks
