// Counts the events that name a warp's lanes: bad accesses and misuses.
#pragma once

#include <tuple>

#include "checks/common/tally.h"
#include "checks/common/wording.h"
#include "machine/events.h"

namespace warpsim::checks {

template <typename Event>
struct Occurrence {
    Event event;
    ThreadId by;
    std::uint64_t serial = 0;  ///< orders one thread's events

    auto rank() const { return std::tuple(by, serial); }
};

template <typename Key, typename Event>
using EventTally = Tally<Key, Occurrence<Event>>;

/// Keeps a tally of its own, and adds it to the launch's when it ends.
template <typename Key, typename Event>
class TallyingListener : public machine::BlockListener {
public:
    explicit TallyingListener(EventTally<Key, Event>& of_launch) : of_launch_(of_launch) {}
    ~TallyingListener() override { of_launch_.merge(own_); }

    void begin_block(std::uint64_t number) override { block_ = number; }

protected:
    void count(const Key& key, const Event& event) {
        own_.add(key, {event, {block_, first_thread(event.warp, event.lanes)}, serial_++}, block_, event.warp,
                 event.lanes);
    }

private:
    EventTally<Key, Event>& of_launch_;
    EventTally<Key, Event> own_;
    std::uint64_t block_ = 0;
    std::uint64_t serial_ = 0;
};

}  // namespace warpsim::checks
