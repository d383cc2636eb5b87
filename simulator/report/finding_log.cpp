#include "report/finding_log.h"

#include <algorithm>
#include <atomic>
#include <utility>

namespace warpsim::report {
namespace {

std::string identity_of(const Finding& finding) {
    std::string key(name_of(finding.kind));
    key += finding.severity == Severity::error ? 'E' : 'W';
    for (const Location& location : finding.locations) {
        key += location.file;
        key += '\0';
        key.append(reinterpret_cast<const char*>(&location.line), sizeof location.line);
        key.append(reinterpret_cast<const char*>(location.host_stack.data()),
                   location.host_stack.size() * sizeof(std::uintptr_t));
    }
    return key + (finding.locations.empty() ? finding.message.en : cause_of_failure(finding.kind, finding.message.en));
}

bool is_kept_without_checks(Kind kind) {
    return kind == Kind::unsupported || kind == Kind::timeout || kind == Kind::deadlock || kind == Kind::stack_overflow;
}

}  // namespace

void FindingLog::add(Finding finding) {
    if (!checks_ && !is_kept_without_checks(finding.kind)) return;
    std::string key = identity_of(finding);
    const std::lock_guard lock(mutex_);
    // The tallies are atomic because a program that forks shares them with its child.
    if (const auto known = slots_.find(key); known != slots_.end()) {
        std::atomic_ref(tallies_.counts[known->second]) += finding.count;
        tallies_.last_launches[known->second] = std::atomic_ref(tallies_.launches);
        return;
    }
    const std::atomic_ref used(tallies_.used);
    const std::uint64_t limit = finding.severity == Severity::error ? Tallies::kSlots : Tallies::kSlots / 2;
    const std::uint64_t slot = used < limit ? used++ : limit;
    if (slot >= limit) {
        ++std::atomic_ref(tallies_.dropped);
        return;
    }
    tallies_.counts[slot] = std::max<std::uint64_t>(finding.count, 1);
    slots_.emplace(std::move(key), slot);
    journal_.append_finding(finding, slot);
}

void FindingLog::retract(const Finding& finding) {
    const std::lock_guard lock(mutex_);
    const auto known = slots_.find(identity_of(finding));
    if (known == slots_.end()) return;
    const std::atomic_ref count(tallies_.counts[known->second]);
    count -= std::min<std::uint64_t>(count, finding.count);
}

std::string cause_of_failure(Kind kind, std::string message) {
    if (kind != Kind::api_error && kind != Kind::invalid_launch) return {};
    std::erase_if(message, [](char c) { return c >= '0' && c <= '9'; });
    return message;
}

}  // namespace warpsim::report
