// The kinds of finding. Readers see their names, in messages and in the report.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace warpsim::report {

enum class Kind : std::uint8_t {
    unsupported,  ///< no finding but a refusal, which makes the exit status 2
    out_of_bounds,
    misaligned,
    use_after_free,
    uninitialized_read,
    division_by_zero,
    nan,
    printf_format,
    shared_alias,
    warp_mask,
    race,
    barrier_divergence,
    host_pointer_on_device,
    device_pointer_on_host,
    missing_sync,
    invalid_launch,
    api_error,
    leak,
    assertion,
    deadlock,
    timeout,
    stack_overflow,
};

/// In the order of Kind.
inline constexpr auto kKindNames = std::to_array<std::string_view>({
    "unsupported",
    "out-of-bounds",
    "misaligned",
    "use-after-free",
    "uninitialized-read",
    "division-by-zero",
    "nan",
    "printf-format",
    "shared-alias",
    "warp-mask",
    "race",
    "barrier-divergence",
    "host-pointer-on-device",
    "device-pointer-on-host",
    "missing-sync",
    "invalid-launch",
    "api-error",
    "leak",
    "assertion",
    "deadlock",
    "timeout",
    "stack-overflow",
});
static_assert(kKindNames.size() == static_cast<std::size_t>(Kind::stack_overflow) + 1);

constexpr std::string_view name_of(Kind kind) { return kKindNames[static_cast<std::size_t>(kind)]; }

constexpr std::optional<Kind> kind_named(std::string_view name) {
    for (std::size_t index = 0; index < kKindNames.size(); ++index) {
        if (kKindNames[index] == name) return static_cast<Kind>(index);
    }
    return std::nullopt;
}

}  // namespace warpsim::report
