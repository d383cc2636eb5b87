// api-error and invalid-launch: a call of the runtime returned an error.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "machine/basics.h"
#include "platform/host_threads.h"
#include "report/finding.h"

namespace warpsim::report {
class FindingLog;
}

namespace warpsim::checks::host {

/// What the runtime knows about a failure beyond its code. Every part may be empty.
struct Cause {
    report::Text reason;
    report::Text help;
    std::vector<report::Location> related;
    report::Kind kind = report::Kind::api_error;
    bool fails_on_any_gpu = false;  ///< so the help holds even if the program expects the failure
};

struct FailedCall {
    std::string_view call, error_name, error_text;
    machine::HostStack made_at;
    Cause cause;
    bool may_be_a_probe = false;  ///< correct programs provoke this failure too
};

/// Safe to call from any thread.
class FailedCalls {
public:
    explicit FailedCalls(report::FindingLog& findings) : findings_(findings) {}

    /// Always an error at first, since the program may crash before it looks.
    void report(const FailedCall& failed);
    /// This thread has cleared its last error, and so its probes become warnings.
    void clear();
    /// This thread launches without having cleared it, so what clears it later may be only the launch's check.
    void note_launch();

private:
    struct Probe {
        report::Finding finding;
        Cause cause;
        bool has_outlasted_a_launch = false;
    };

    report::FindingLog& findings_;
    std::mutex mutex_;
    /// By thread, then by the call's stack and its error.
    std::map<platform::ThreadId, std::map<std::pair<machine::HostStack, std::string_view>, Probe>> probes_;
};

}  // namespace warpsim::checks::host
