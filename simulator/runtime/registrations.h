// Registered memory stays the program's own, which may free it, or return from its frame, and leave it registered.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "machine/memory.h"
#include "platform/host_objects.h"

namespace warpsim::runtime {

class Registrations {
public:
    void add(machine::Region& region);
    void remove(machine::Region& region);
    /// On a host thread, which alone can tell that a frame of its own has returned.
    void look_for_frames();
    /// For the length of a launch, a region whose memory is gone counts as freed. A use of it is then explained like
    /// any other, and cannot damage what lies there now.
    void begin_launch();
    void end_launch();

private:
    std::mutex mutex_;
    std::map<machine::Region*, std::shared_ptr<platform::HostObject>> owners_;
};

}  // namespace warpsim::runtime
