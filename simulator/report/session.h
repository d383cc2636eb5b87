// The ends of one run: settings come in; findings, records and progress go out.
#pragma once

#include "report/finding_log.h"
#include "report/journal.h"
#include "report/progress.h"
#include "report/settings.h"

namespace warpsim::report {

struct Session {
    const Settings settings;
    Journal& journal;
    ProgressDisplay& progress;
    FindingLog findings{journal, settings.checks};
};

}  // namespace warpsim::report
