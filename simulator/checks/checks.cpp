#include "checks/checks.h"

#include "checks/listeners/access/bad_access.h"
#include "checks/listeners/access/misuse.h"
#include "checks/listeners/access/shared_alias.h"
#include "checks/listeners/barrier_divergence.h"
#include "checks/listeners/printf/printf_check.h"
#include "checks/listeners/race/race_check.h"
#include "checks/listeners/race/stream_races.h"
#include "checks/listeners/stops.h"
#include "checks/listeners/undefined/undefined_check.h"
#include "checks/recorders/recorders.h"
#include "report/session.h"

namespace warpsim::checks {

Listeners add_checks(machine::Machine& machine, report::Session& session, host::HostAccesses& host_accesses) {
    report::Sink& sink = session.findings;
    Listeners listeners;
    if (session.settings.checks) {
        listeners.push_back(make_printf_check(machine.settings, sink));
        listeners.push_back(make_misuse_check(machine.memory(), sink));
        const auto catalog = std::make_shared<Catalog>();
        listeners.push_back(make_undefined_check(machine, catalog, host_accesses, sink));
        listeners.push_back(make_bad_access_check(machine.memory(), sink));
        listeners.push_back(make_shared_alias_check(sink));
        listeners.push_back(make_barrier_check(sink));
        listeners.push_back(make_race_check(machine, catalog, sink));
        listeners.push_back(make_stream_race_check(machine.settings, sink));
    }
    listeners.push_back(make_stop_check(machine.settings, sink));
    for (auto& recorder : make_recorders(session)) listeners.push_back(std::move(recorder));
    for (const auto& listener : listeners) machine.add_listener(listener.get());
    return listeners;
}

}  // namespace warpsim::checks
