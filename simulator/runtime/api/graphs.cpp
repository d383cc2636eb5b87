// Graphs as a whole: their shape, and making and launching executables of them.
#include <iomanip>
#include <sstream>

#include "platform/output_files.h"
#include "report/names.h"
#include "runtime/api/arguments.h"

using namespace warpsim::runtime;

namespace {

/// The API's way with lists: with no array it gives the length, and it fills what it has no node for with null.
void give_nodes(const std::vector<Node*>& nodes, cudaGraphNode_t* array, cudaGraphEdgeData* edges, size_t* count) {
    const size_t room = deref(count);
    *count = array == nullptr ? nodes.size() : std::min(room, nodes.size());
    for (size_t i = 0; array != nullptr && i < room; ++i) {
        array[i] = i < nodes.size() ? nodes[i]->handle : nullptr;
        if (edges != nullptr) edges[i] = {};
    }
}

std::vector<Node*> nodes_of(const Graph& graph, bool roots_only) {
    std::vector<Node*> nodes;
    for (const auto& node : graph.nodes) {
        if (!roots_only || node->dependencies.empty()) nodes.push_back(node.get());
    }
    return nodes;
}

void change_edges(Call& call, cudaGraph_t handle, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                  const cudaGraphEdgeData* edges, size_t count, bool adds) {
    const Graph& graph = call.runtime.graphs.at(handle);
    const auto starts = node_list(from, edges, count), ends = node_list(to, edges, count);
    for (size_t i = 0; i < count; ++i) {
        Node& start = call.runtime.nodes.at(starts[i]);
        Node& end = call.runtime.nodes.at(ends[i]);
        require(start.graph == &graph && end.graph == &graph && &start != &end);
        require(start.dependents.contains(&end) != adds);
        if (adds) {
            end.depend_on(start);
        } else {
            end.stop_depending_on(start);
        }
    }
}

bool has_cycle(const Graph& graph) {
    return graph.sorted().size() != graph.nodes.size() || std::ranges::any_of(graph.nodes, [](const auto& node) {
               const auto* child = std::get_if<ChildGraph>(&node->operation.what);
               return child != nullptr && has_cycle(*child->graph);
           });
}

void instantiate(Call& call, cudaGraphExec_t* handle, cudaGraph_t graph_handle, unsigned long long flags) {
    const Graph& graph = call.runtime.graphs.at(graph_handle);
    if ((flags & cudaGraphInstantiateFlagDeviceLaunch) != 0) {
        refuse({"warpsim does not support launching graphs from the device", "warpsim 不支持从设备端启动图"});
    }
    if (has_cycle(graph)) fail(cudaErrorInvalidValue, {{"the graph has a cycle", "图中有环"}});
    require_resources(graph);
    deref(handle) = call.runtime.execs.add(std::make_shared<GraphExec>(GraphExec{graph.clone(), flags}));
}

void require_memory_freed(Call& call, const Graph& graph) {
    for (const auto& node : graph.nodes) {
        const auto* allocate = std::get_if<Allocate>(&node->operation.what);
        if (allocate == nullptr || !call.runtime.device.allocations.find(allocate->allocation->region->base)) continue;
        fail(cudaErrorInvalidValue,
             {{"the memory that the graph's last launch allocated has not been freed",
               "这张图上一次启动时分配的内存还没有释放"},
              {"free it before line {0}, or instantiate the graph with cudaGraphInstantiateFlagAutoFreeOnLaunch.",
               "在第 {0} 行之前释放它，或者在实例化时指定 cudaGraphInstantiateFlagAutoFreeOnLaunch。"},
              {at(node->operation.made_at, {"allocated here", "在这里分配"})}});
    }
}

std::string dot_of(const Graph& graph) {
    std::ostringstream out;
    out << "digraph dot {\n";
    for (const auto& node : graph.nodes) {
        const auto* kernel = std::get_if<KernelCall>(&node->operation.what);
        const std::string label =
            kernel ? warpsim::report::readable_name(kernel->function->name) : node->operation.call;
        out << "  n" << address_of(node->handle) << " [label=" << std::quoted(label) << "];\n";
        for (const Node* before : node->dependencies) {
            out << "  n" << address_of(before->handle) << " -> n" << address_of(node->handle) << ";\n";
        }
    }
    return out.str() + "}\n";
}

}  // namespace

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
    return api([&](Call& call) {
        require(flags == 0);
        deref(graph) = call.runtime.publish(std::make_shared<Graph>());
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return api([&](Call& call) { call.runtime.withdraw(call.runtime.graphs.at(graph)); });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
    return api([&](Call& call) { deref(clone) = call.runtime.publish(call.runtime.graphs.at(graph).clone()); });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t original, cudaGraph_t clone) {
    return api([&](Call& call) {
        const Node* node = call.runtime.graphs.at(clone).copy_of(original);
        require(node != nullptr);
        deref(found) = node->handle;
    });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle) {
    return api([&](Call& call) {
        const std::shared_ptr<Node> node = call.runtime.nodes.share(handle);
        node->graph->remove(*node);
        call.runtime.withdraw(*node);
    });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
    return api([&](Call& call) { deref(type) = call.runtime.nodes.at(node).operation.node_type(); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    return api([&](Call& call) { give_nodes(nodes_of(call.runtime.graphs.at(graph), false), nodes, nullptr, count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
    return api([&](Call& call) { give_nodes(nodes_of(call.runtime.graphs.at(graph), true), nodes, nullptr, count); });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, cudaGraphEdgeData* edges,
                              size_t* count) {
    return api([&](Call& call) {
        require((from == nullptr) == (to == nullptr));
        std::vector<Node*> starts, ends;
        for (const auto& node : call.runtime.graphs.at(graph).nodes) {
            starts.insert(starts.end(), node->dependencies.begin(), node->dependencies.end());
            ends.resize(starts.size(), node.get());
        }
        size_t room = deref(count);
        give_nodes(starts, from, edges, &room);
        give_nodes(ends, to, nullptr, count);
    });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                         size_t* count) {
    return api([&](Call& call) { give_nodes(call.runtime.nodes.at(node).dependencies, nodes, edges, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t handle, cudaGraphNode_t* nodes, cudaGraphEdgeData* edges,
                                           size_t* count) {
    return api([&](Call& call) {
        const Node& node = call.runtime.nodes.at(handle);
        std::vector<Node*> dependents(node.dependents.begin(), node.dependents.end());
        std::ranges::sort(dependents, {}, &Node::handle);
        give_nodes(dependents, nodes, edges, count);
    });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                     const cudaGraphEdgeData* edges, size_t count) {
    return api([&](Call& call) { change_edges(call, graph, from, to, edges, count, true); });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from, const cudaGraphNode_t* to,
                                        const cudaGraphEdgeData* edges, size_t count) {
    return api([&](Call& call) { change_edges(call, graph, from, to, edges, count, false); });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t handle, const char* path, unsigned /*flags*/) {
    return api([&](Call& call) {
        const Graph& graph = call.runtime.graphs.at(handle);
        require(warpsim::platform::write_output(&deref(path), dot_of(graph)), cudaErrorOperatingSystem);
    });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph, unsigned long long flags) {
    return api([&](Call& call) { instantiate(call, exec, graph, flags); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* exec, cudaGraph_t graph, unsigned long long flags) {
    return api([&](Call& call) { instantiate(call, exec, graph, flags); });
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
    return api([&](Call& call) {
        deref(parameters).errNode_out = nullptr;
        parameters->result_out = cudaGraphInstantiateInvalidStructure;
        instantiate(call, exec, graph, parameters->flags);
        parameters->result_out = cudaGraphInstantiateSuccess;
    });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long* flags) {
    return api([&](Call& call) { deref(flags) = call.runtime.execs.at(exec).flags & ~cudaGraphInstantiateFlagUpload; });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
    return api([&](Call& call) { call.runtime.execs.remove(exec); });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphExecUpdateResultInfo* info) {
    return api([&](Call& call) {
        require_resources(call.runtime.graphs.at(graph));
        deref(info) = update(*call.runtime.execs.at(exec).graph, call.runtime.graphs.at(graph));
        if (info->result == cudaGraphExecUpdateSuccess) return;
        // Trying an update, and instantiating anew if it fails, is the documented way to use it.
        throw Failure{.code = cudaErrorGraphExecUpdateFailure, .is_finding = false};
    });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
    return api([&](Call& call) {
        call.runtime.execs.at(exec);
        call.stream(stream);
    });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t stream_handle) {
    return api([&](Call& call) {
        GraphExec& exec = call.runtime.execs.at(handle);
        Stream& stream = call.stream_for_work(stream_handle);
        require(!stream.capture, cudaErrorStreamCaptureUnsupported);
        if ((exec.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) == 0) require_memory_freed(call, *exec.graph);
        call.issue(stream, exec);
    });
}
