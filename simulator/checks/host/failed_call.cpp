#include "checks/host/failed_call.h"

#include "checks/common/wording.h"
#include "report/finding_log.h"

namespace warpsim::checks::host {
namespace {

report::Finding describe(const FailedCall& failed) {
    const Cause& cause = failed.cause;
    const report::Text reason = cause.reason.en.empty() ? say("{}", "{}", failed.error_text) : cause.reason;
    report::Finding finding{.kind = cause.kind, .help = cause.help, .counts_threads = false};
    if (cause.kind == report::Kind::invalid_launch) {
        finding.message = say("the kernel never runs: {}", "核函数根本没有运行：{}", reason);
        finding.locations = {at(failed.made_at, say("fails with {}", "失败，错误为 {}", failed.error_name))};
        finding.notes = {{"A launch fails in silence unless cudaGetLastError() is checked after it.",
                          "启动失败时没有任何提示，除非随后检查 cudaGetLastError()。"}};
    } else {
        finding.message = say("{} failed: {}", "{} 调用失败：{}", failed.call, reason);
        finding.locations = {at(failed.made_at, say("returns {}", "返回 {}", failed.error_name))};
    }
    finding.locations.insert(finding.locations.end(), cause.related.begin(), cause.related.end());
    if (finding.help.en.empty()) {
        finding.help = {"check the arguments on line {0}; a call that fails does nothing.",
                        "检查第 {0} 行的参数；失败的调用什么也不会做。"};
    }
    if (failed.may_be_a_probe) {
        finding.help = say("{} If the program expects this failure, cudaGetLastError() clears it.",
                           "{}如果程序本来就预料到这次失败，请用 cudaGetLastError() 把它清除。", finding.help);
    }
    return finding;
}

report::Finding as_cleared(report::Finding finding, const Cause& cause, bool is_cleared_late) {
    finding.severity = report::Severity::warning;
    finding.notes = {
        {"The program then clears the error, so it may well expect it.", "程序随后清除了这个错误，看来是有所准备的。"}};
    if (is_cleared_late) {
        finding.notes = {{"The error is cleared only after a launch, whose check then gets the blame for it.",
                          "这个错误直到一次启动之后才被清除，检查那次启动时，就会把它算到启动头上。"}};
        finding.help = {
            "test what this call returns. If the failure is expected, call cudaGetLastError() straight after it.",
            "检查这个调用的返回值。如果本来就预料到它会失败，请紧接着调用 cudaGetLastError()。"};
    } else if (cause.fails_on_any_gpu) {
        finding.help = say("if it does not, {}", "如果并非如此，就请{}", cause.help);
    } else {
        finding.help = {"if it does, there is nothing to fix; on a GPU the call may succeed, so try that path too.",
                        "如果确实如此，就不必修改；这个调用在 GPU 上也可能成功，那条路径也要测一测。"};
    }
    return finding;
}

}  // namespace

void FailedCalls::report(const FailedCall& failed) {
    const report::Finding finding = describe(failed);
    findings_.add(finding);
    if (!failed.may_be_a_probe) return;
    const std::lock_guard lock(mutex_);
    const auto [probe, is_new] =
        probes_[platform::this_thread()].try_emplace({failed.made_at, failed.error_name}, finding, failed.cause);
    if (!is_new) ++probe->second.finding.count;
}

void FailedCalls::note_launch() {
    const std::lock_guard lock(mutex_);
    for (auto& [place, probe] : probes_[platform::this_thread()]) probe.has_outlasted_a_launch = true;
}

void FailedCalls::clear() {
    const std::lock_guard lock(mutex_);
    const auto own = probes_.extract(platform::this_thread());
    if (own.empty()) return;
    for (const auto& [place, probe] : own.mapped()) {
        findings_.retract(probe.finding);
        findings_.add(as_cleared(probe.finding, probe.cause, probe.has_outlasted_a_launch));
    }
}

}  // namespace warpsim::checks::host
