// Work that is captured once, and can be launched many times.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "handles.cuh"

// Before CUDA 13, the form that also gives each edge's data had a name of its own.
#if CUDART_VERSION < 13000
#define cudaGraphGetEdges cudaGraphGetEdges_v2
#endif

class Graph : NoCopies {
public:
    // region: capture
    template <typename QueueWork>
    Graph(cudaStream_t stream, QueueWork queue_work) {
        CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        queue_work();
        CUDA_CHECK(cudaStreamEndCapture(stream, &graph_));
        CUDA_CHECK(cudaGraphInstantiate(&executable_, graph_));
    }

    void launch(cudaStream_t stream) const {
        CUDA_CHECK(cudaGraphLaunch(executable_, stream));
    }
    // endregion: capture

    ~Graph() {
        CUDA_CHECK(cudaGraphExecDestroy(executable_));
        CUDA_CHECK(cudaGraphDestroy(graph_));
    }

    size_t nodes() const {
        size_t count = 0;
        CUDA_CHECK(cudaGraphGetNodes(graph_, nullptr, &count));
        return count;
    }

    // The most nodes that have to run one after another.
    int longest_chain() const {
        size_t edges = 0;
        CUDA_CHECK(cudaGraphGetEdges(graph_, nullptr, nullptr, nullptr, &edges));
        if (edges == 0) return nodes() > 0 ? 1 : 0;
        std::vector<cudaGraphNode_t> from(edges), to(edges);
        CUDA_CHECK(cudaGraphGetEdges(graph_, from.data(), to.data(), nullptr, &edges));

        // Each round keeps the nodes that end a chain one longer than before.
        int length = 1;
        for (std::vector<cudaGraphNode_t> ends = to; !ends.empty(); ++length) {
            std::vector<cudaGraphNode_t> further;
            for (size_t e = 0; e < edges; ++e) {
                if (std::count(ends.begin(), ends.end(), from[e]) > 0) {
                    further.push_back(to[e]);
                }
            }
            ends = further;
        }
        return length;
    }

private:
    cudaGraph_t graph_ = nullptr;
    cudaGraphExec_t executable_ = nullptr;
};
