// What the characters in a trace's maps stand for. The trace lists these names and values, so that no reader repeats
// them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace warpsim::checks {

/// What a launch did to the elements of one cell of an array's map, which holds the sum of these.
enum CellMark : std::uint8_t {
    kRead = 1,
    kWritten = 2,
    kWrittenAgain = 4,
    kAtomic = 8,
    kSomeUnwritten = 16,
};

inline constexpr auto kCellMarkNames = std::to_array<std::pair<std::string_view, int>>({
    {"read", kRead},
    {"written", kWritten},
    {"written_again", kWrittenAgain},
    {"atomic", kAtomic},
    {"some_unwritten", kSomeUnwritten},
});

enum BlockMark : std::uint8_t { kNotRun, kIdle, kActive };

inline constexpr auto kBlockMarkNames = std::to_array<std::pair<std::string_view, int>>({
    {"not_run", kNotRun},
    {"idle", kIdle},
    {"active", kActive},
});

constexpr char map_character(int marks) { return static_cast<char>('0' + marks); }

}  // namespace warpsim::checks
