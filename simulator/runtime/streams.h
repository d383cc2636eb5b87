// Streams, events, and the captures that turn their work into graphs.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runtime/cuda_api.h"
#include "runtime/scheduler.h"

namespace warpsim::runtime {

struct Stream;

struct Capture {
    unsigned long long id = 0;
    cudaGraph_t graph = nullptr;
    bool owns_graph = true;
    cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
    platform::ThreadId thread;
    machine::HostStack begun_at;
    std::vector<std::shared_ptr<Stream>> streams;  ///< the one it began on, then those that joined
    bool is_invalidated = false;
};

using Attributes = std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue>;

struct Stream : std::enable_shared_from_this<Stream> {
    Lane lane = 0;
    Clock clock;                    ///< all that its next work comes after
    bool ends_in_own_work = false;  ///< `clock` is just its last piece of work, with all that that comes after
    unsigned flags = cudaStreamDefault;
    int priority = 0;
    Attributes attributes;
    std::shared_ptr<Capture> capture;
    std::vector<cudaGraphNode_t> dependencies;   ///< of the next node that is captured
    std::vector<cudaGraphEdgeData> plain_edges;  ///< lent out by cudaStreamGetCaptureInfo

    bool is_blocking() const { return (flags & cudaStreamNonBlocking) == 0; }
};

/// One recording of an event.
struct Mark {
    std::uint64_t number = 0;
    Clock clock;
    machine::HostStack made_at;
    Scheduler::Time::time_point time;  ///< set when the stream gets there
};

struct Event {
    cudaEvent_t handle = nullptr;
    unsigned flags = 0;
    std::shared_ptr<Mark> mark;  ///< null until it is first recorded
    bool is_captured = false;    ///< last recorded during a capture, where it only stands for `dependencies`
    std::weak_ptr<Capture> capture;
    std::vector<cudaGraphNode_t> dependencies;
};

}  // namespace warpsim::runtime
