// Stream capture. Call::issue makes the nodes; events.cpp lets other streams join.
#include <set>
#include <utility>

#include "runtime/api/arguments.h"

using namespace warpsim::runtime;

namespace {

void begin_capture(Call& call, Stream& stream, cudaGraph_t graph, cudaStreamCaptureMode mode) {
    Runtime& runtime = call.runtime;
    require(mode <= cudaStreamCaptureModeRelaxed);
    if (&stream == runtime.legacy_stream.get()) {
        fail(cudaErrorStreamCaptureUnsupported,
             {{"the default stream cannot be captured", "默认流不能被捕获"},
              {"capture a stream made with cudaStreamCreate.", "改为捕获一个用 cudaStreamCreate 创建的流。"}});
    }
    if (stream.capture) fail(cudaErrorIllegalState, {{"the stream is being captured already", "这个流已经在捕获了"}});
    stream.capture = runtime.captures.emplace_back(std::make_shared<Capture>(
        Capture{.id = ++runtime.captures_begun,
                .graph = graph != nullptr ? graph : runtime.publish(std::make_shared<Graph>()),
                .owns_graph = graph == nullptr,
                .mode = mode,
                .thread = warpsim::platform::this_thread(),
                .begun_at = call.stack(),
                .streams = {stream.shared_from_this()}}));
}

/// Whether the first stream has waited for all that the others were given.
bool is_joined(Runtime& runtime, const Capture& capture) {
    std::set<const Node*> reached;
    std::vector<const Node*> next;
    for (cudaGraphNode_t handle : capture.streams.front()->dependencies) next.push_back(&runtime.nodes.at(handle));
    while (!next.empty()) {
        const Node* node = next.back();
        next.pop_back();
        if (reached.insert(node).second) next.insert(next.end(), node->dependencies.begin(), node->dependencies.end());
    }
    return std::ranges::all_of(capture.streams, [&](const auto& stream) {
        return std::ranges::all_of(stream->dependencies,
                                   [&](cudaGraphNode_t handle) { return reached.contains(&runtime.nodes.at(handle)); });
    });
}

cudaStreamCaptureStatus status_of(const Stream& stream) {
    if (!stream.capture) return cudaStreamCaptureStatusNone;
    return stream.capture->is_invalidated ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return api([&](Call& call) { begin_capture(call, call.stream(stream), nullptr, mode); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t handle, cudaGraph_t graph, const cudaGraphNode_t* dependencies,
                                          const cudaGraphEdgeData* edges, size_t count, cudaStreamCaptureMode mode) {
    return api([&](Call& call) {
        call.runtime.graphs.at(graph);
        const auto nodes = node_list(dependencies, edges, count);
        Stream& stream = call.stream(handle);
        begin_capture(call, stream, graph, mode);
        stream.dependencies = nodes;
    });
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* graph) {
    return api([&](Call& call) {
        Runtime& runtime = call.runtime;
        const Stream& origin = call.stream(handle);
        const std::shared_ptr<Capture> capture = origin.capture;
        if (graph != nullptr) deref(graph) = nullptr;
        if (!capture) fail(cudaErrorIllegalState, {{"the stream is not being captured", "这个流并没有在捕获"}});
        require(capture->streams.front().get() == &origin, cudaErrorStreamCaptureUnmatched);
        require(capture->mode == cudaStreamCaptureModeRelaxed || capture->thread == warpsim::platform::this_thread(),
                cudaErrorStreamCaptureWrongThread);
        const bool is_whole = !capture->is_invalidated && is_joined(runtime, *capture);
        for (const auto& stream : std::exchange(capture->streams, {})) {
            stream->capture.reset();
            stream->dependencies.clear();
        }
        std::erase(runtime.captures, capture);
        if (is_whole && graph != nullptr) deref(graph) = capture->graph;
        if (is_whole) return;
        if (capture->owns_graph) runtime.withdraw(runtime.graphs.at(capture->graph));
        require(!capture->is_invalidated, cudaErrorStreamCaptureInvalidated);
        fail(cudaErrorStreamCaptureUnjoined,
             {{"another stream was given work that this one never waits for",
               "另一个流领到了任务，而这个流始终没有等待它"},
              {"record an event in that stream, and wait for it in this one before line {0}.",
               "在那个流里记录一个事件，并在第 {0} 行之前让这个流等待它。"}});
    });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
    return api([&](Call& call) { deref(status) = status_of(call.stream(stream)); });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, cudaStreamCaptureStatus* status, unsigned long long* id,
                                     cudaGraph_t* graph, const cudaGraphNode_t** dependencies,
                                     const cudaGraphEdgeData** edges, size_t* count) {
    return api([&](Call& call) {
        Stream& stream = call.stream(handle);
        deref(status) = status_of(stream);
        if (*status != cudaStreamCaptureStatusActive) return;
        stream.plain_edges.resize(stream.dependencies.size());
        if (id != nullptr) deref(id) = stream.capture->id;
        if (graph != nullptr) deref(graph) = stream.capture->graph;
        if (dependencies != nullptr) deref(dependencies) = stream.dependencies.data();
        if (edges != nullptr) deref(edges) = stream.plain_edges.data();
        if (count != nullptr) deref(count) = stream.dependencies.size();
    });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t handle, cudaGraphNode_t* dependencies,
                                                const cudaGraphEdgeData* edges, size_t count, unsigned flags) {
    return api([&](Call& call) {
        Stream& stream = call.stream_for_work(handle);
        require(stream.capture != nullptr, cudaErrorIllegalState);
        require(flags <= cudaStreamSetCaptureDependencies);
        const auto nodes = node_list(dependencies, edges, count);
        if (flags == cudaStreamSetCaptureDependencies) stream.dependencies.clear();
        for (cudaGraphNode_t node : nodes) {
            require(call.runtime.nodes.at(node).graph->handle == stream.capture->graph);
            if (std::ranges::count(stream.dependencies, node) == 0) stream.dependencies.push_back(node);
        }
    });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
    return api_without_context([&](Call&) {
        require(deref(mode) <= cudaStreamCaptureModeRelaxed);
        std::swap(*mode, thread_state().capture_mode);
    });
}
