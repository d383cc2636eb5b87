// Breadth-first searches and label propagation in many styles, and the faults that look alike.
#include "cases.cuh"

constexpr unsigned kVertices = 200, kDegree = 3, kEdges = kVertices * kDegree, kUnseen = ~0U;

/// A ring, in which each vertex also leads to its double.
struct Graph {
    unsigned vertices, *starts, *from, *to;
};

template <typename T>
T* upload(const std::vector<T>& values) {
    T* pointer = fresh<T>(values.size());
    cudaMemcpy(pointer, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    return pointer;
}

template <typename T>
T* first_and_rest(T first, T rest) {
    std::vector<T> values(kVertices, rest);
    values[0] = first;
    return upload(values);
}

struct Search {
    Search() {
        std::vector<unsigned> starts{0}, from, to;
        for (unsigned v = 0; v < kVertices; ++v) {
            from.insert(from.end(), kDegree, v);
            to.insert(to.end(), {(v + 1) % kVertices, (v + kVertices - 1) % kVertices, 2 * v % kVertices});
            starts.push_back(to.size());
        }
        graph = {kVertices, upload(starts), upload(from), upload(to)};
    }
    template <typename Step>
    void repeat(Step step) const {
        unsigned now = 0;
        do {
            cudaMemset(grew, 0, sizeof *grew);
            step(++now);
        } while (fetch(grew) != 0);
    }
    template <typename Step>
    void run(Step step) const {
        repeat(step);
        require(fetch(level + 2) == 2);
    }

    Graph graph;
    unsigned *level = first_and_rest(0U, kUnseen), *grew = fresh<unsigned>(1);
};

__global__ void push(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < g.vertices && level[v] == now - 1) {  // warning[race]
        for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) {
            const unsigned u = g.to[e];
            if (level[u] == kUnseen) {  // warning[race]
                level[u] = now;         // warning[race]
                *grew = 1;
            }
        }
    }
}
CASE(vertex_centric_push) {
    const Search s;
    s.run([&](unsigned now) { push<<<4, 64>>>(s.graph, s.level, s.grew, now); });
}

__global__ void pull(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < g.vertices && level[v] == kUnseen) {
        for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) {
            if (level[g.to[e]] == now - 1) {  // warning[race]
                level[v] = now;               // warning[race]
                *grew = 1;
                break;
            }
        }
    }
}
CASE(vertex_centric_pull) {
    const Search s;
    s.run([&](unsigned now) { pull<<<4, 64>>>(s.graph, s.level, s.grew, now); });
}

__global__ void by_edges(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned e = blockIdx.x * blockDim.x + threadIdx.x;
    if (e < kEdges && level[g.from[e]] == now - 1) {  // warning[race]
        const unsigned u = g.to[e];
        if (level[u] == kUnseen) {  // warning[race]
            level[u] = now;         // warning[race]
            *grew = 1;
        }
    }
}
CASE(edge_centric) {
    const Search s;
    s.run([&](unsigned now) { by_edges<<<10, 64>>>(s.graph, s.level, s.grew, now); });
}

__global__ void by_queue(Graph g, unsigned* level, const unsigned* queue, unsigned length, unsigned* next,
                         unsigned* next_length, unsigned now) {
    constexpr unsigned kRoom = 8;
    __shared__ unsigned own[kRoom], own_length, start;
    if (threadIdx.x == 0) own_length = 0;
    __syncthreads();
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < length) {
        for (unsigned e = g.starts[queue[i]]; e < g.starts[queue[i] + 1]; ++e) {
            const unsigned u = g.to[e];
            if (atomicCAS(&level[u], kUnseen, now) != kUnseen) continue;
            const unsigned slot = atomicAdd(&own_length, 1);
            (slot < kRoom ? own[slot] : next[atomicAdd(next_length, 1)]) = u;
        }
    }
    __syncthreads();
    const unsigned kept = min(own_length, kRoom);
    if (threadIdx.x == 0) start = atomicAdd(next_length, kept);
    __syncthreads();
    if (threadIdx.x < kept) next[start + threadIdx.x] = own[threadIdx.x];
}
CASE(frontier_queue) {
    const Search s;
    unsigned *queues[] = {zeros<unsigned>(kVertices), zeros<unsigned>(kVertices)}, length = 1;
    s.run([&](unsigned now) {
        by_queue<<<4, 64>>>(s.graph, s.level, queues[now % 2], length, queues[1 - now % 2], s.grew, now);
        length = fetch(s.grew);
    });
}

__global__ void expand(Graph g, bool* mask, bool* updating, bool* visited, unsigned* cost) {
    const unsigned v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < g.vertices && mask[v]) {
        mask[v] = false;
        for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) {
            const unsigned u = g.to[e];
            if (!visited[u]) {
                cost[u] = cost[v] + 1;
                updating[u] = true;
            }
        }
    }
}
__global__ void settle(bool* mask, bool* updating, bool* visited, unsigned* grew) {
    const unsigned v = blockIdx.x * blockDim.x + threadIdx.x;
    if (v < kVertices && updating[v]) {
        mask[v] = visited[v] = true;
        *grew = 1;
        updating[v] = false;
    }
}
CASE(two_kernels_with_masks) {
    const Search s;
    bool *mask = zeros<bool>(kVertices), *updating = zeros<bool>(kVertices), *visited = zeros<bool>(kVertices);
    cudaMemset(mask, 1, 1);
    cudaMemset(visited, 1, 1);
    s.run([&](unsigned) {
        expand<<<4, 64>>>(s.graph, mask, updating, visited, s.level);
        settle<<<4, 64>>>(mask, updating, visited, s.grew);
    });
}

__device__ bool visited(const unsigned* level, unsigned u) { return level[u] != kUnseen; }  // warning[race]
__device__ unsigned level_of(const unsigned* level, unsigned v) { return level[v]; }        // warning[race]
__global__ void asks_helpers(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned v = global_id();
    if (v >= g.vertices || level_of(level, v) != now - 1) return;
    for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) {
        const unsigned u = g.to[e];
        if (!visited(level, u)) {
            level[u] = now;  // warning[race]
            *grew = 1;
        }
    }
}
// says: breadth-first
CASE(test_in_a_helper) {
    const Search s;
    s.run([&](unsigned now) { asks_helpers<<<4, 64>>>(s.graph, s.level, s.grew, now); });
}

struct Levels {
    __device__ unsigned get(unsigned v) const { return of[v]; }  // warning[race]
    __device__ bool is(unsigned v, unsigned level) const { return get(v) == level; }
    __device__ void set(unsigned v, unsigned level) const { of[v] = level; }  // warning[race]
    unsigned* of;
};
__global__ void asks_methods(Graph g, Levels levels, unsigned* grew, unsigned now) {
    const unsigned e = global_id();
    if (e < kEdges && levels.is(g.from[e], now - 1) && levels.is(g.to[e], kUnseen)) {
        levels.set(g.to[e], now);
        *grew = 1;
    }
}
CASE(test_and_store_in_methods) {
    const Search s;
    s.run([&](unsigned now) { asks_methods<<<10, 64>>>(s.graph, {s.level}, s.grew, now); });
}

__device__ bool is_new(const int* seen, int key) { return seen[key] == 0; }  // error[race]
__global__ void counts_by_helper(int* seen, int* count) {
    const int key = global_id() % 50;
    if (is_new(seen, key)) {
        seen[key] = 1;  // error[race]
        atomicAdd(count, 1);
    }
}
CASE(helper_decides_a_count) { counts_by_helper<<<4, 64>>>(zeros(50), zeros(1)); }

__device__ int total_of(const int* total) { return *total; }  // error[race]
__global__ void adds_by_helper(int* total) {
    if (threadIdx.x == 0) *total = total_of(total) + 1;  // error[race]
}
CASE(helper_feeds_a_store) { adds_by_helper<<<2, 1>>>(zeros(1)); }

__device__ bool beats(const int* best, int value) { return value > *best; }  // error[race]
__global__ void maximum_by_helper(int* best) {
    if (beats(best, threadIdx.x + 1)) *best = threadIdx.x + 1;  // error[race]
}
CASE(helper_guards_unequal_stores) { maximum_by_helper<<<1, 64>>>(zeros(1)); }

constexpr unsigned kWarp = 32, kAllLanes = ~0U;

__global__ void warp_per_vertex(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned v = global_id() / kWarp, lane = threadIdx.x % kWarp;
    unsigned mine = 0;
    if (lane == 0) mine = level[v];  // warning[race]
    mine = __shfl_sync(kAllLanes, mine, 0);
    if (mine != now - 1) return;
    const unsigned e = g.starts[v] + lane;
    const bool is_new = e < g.starts[v + 1] && level[g.to[e]] == kUnseen;
    if (is_new) level[g.to[e]] = mine + 1;  // warning[race]
    if (__any_sync(kAllLanes, is_new) && lane == 0) *grew = 1;
}
CASE(level_passed_by_a_shuffle) {
    const Search s;
    s.run([&](unsigned now) { warp_per_vertex<<<kVertices / 2, 2 * kWarp>>>(s.graph, s.level, s.grew, now); });
}

__global__ void warp_shares_frontier(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned v = min(global_id(), kVertices - 1), start = g.starts[v], end = g.starts[v + 1];
    for (unsigned left = __ballot_sync(kAllLanes, level[v] == now - 1); left != 0; left &= left - 1) {
        const int owner = __ffs(left) - 1;
        const unsigned last = __shfl_sync(kAllLanes, end, owner);
        for (unsigned e = __shfl_sync(kAllLanes, start, owner) + threadIdx.x % kWarp; e < last; e += kWarp) {
            const unsigned u = g.to[e];
            if (level[u] == kUnseen) {
                level[u] = now;  // warning[race]
                *grew = 1;
            }
        }
    }
}
CASE(frontier_passed_by_a_ballot) {
    const Search s;
    s.run([&](unsigned now) { warp_shares_frontier<<<4, 64>>>(s.graph, s.level, s.grew, now); });
}

constexpr unsigned kChunk = 50;

__global__ void stages_levels(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    __shared__ unsigned staged[kChunk];
    const unsigned first = blockIdx.x * kChunk;
    staged[threadIdx.x] = level[first + threadIdx.x];  // warning[race]
    __syncthreads();
    for (unsigned i = 0; i < kChunk; ++i) {
        if (staged[i] != now - 1) continue;
        for (unsigned e = g.starts[first + i] + threadIdx.x; e < g.starts[first + i + 1]; e += kChunk) {
            if (level[g.to[e]] == kUnseen) {
                level[g.to[e]] = staged[i] + 1;  // warning[race]
                *grew = 1;
            }
        }
    }
}
CASE(levels_staged_in_shared_memory) {
    const Search s;
    s.run([&](unsigned now) { stages_levels<<<kVertices / kChunk, kChunk>>>(s.graph, s.level, s.grew, now); });
}

__global__ void compacts_frontier(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    __shared__ unsigned frontier[kChunk], length;
    if (threadIdx.x == 0) length = 0;
    __syncthreads();
    if (level[global_id()] == now - 1) frontier[atomicAdd(&length, 1)] = global_id();  // warning[race]
    __syncthreads();
    bool found = false;
    for (unsigned i = threadIdx.x; i < length * kDegree; i += kChunk) {
        const unsigned u = g.to[g.starts[frontier[i / kDegree]] + i % kDegree];
        const bool is_new = level[u] == kUnseen;
        if (is_new) level[u] = now;  // warning[race]
        found |= is_new;
    }
    if (__syncthreads_or(found) && threadIdx.x == 0) *grew = 1;
}
CASE(frontier_compacted_in_shared_memory) {
    const Search s;
    s.run([&](unsigned now) { compacts_frontier<<<kVertices / kChunk, kChunk>>>(s.graph, s.level, s.grew, now); });
}

__global__ void warp_pulls(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned v = global_id() / kWarp, lane = threadIdx.x % kWarp;
    if (level[v] != kUnseen) return;
    const unsigned e = g.starts[v] + lane;
    const bool has_parent = e < g.starts[v + 1] && level[g.to[e]] == now - 1;  // warning[race]
    if (__any_sync(kAllLanes, has_parent) && lane == 0) {
        level[v] = now;  // warning[race]
        *grew = 1;
    }
}
CASE(bottom_up_by_warps) {
    const Search s;
    s.run([&](unsigned now) { warp_pulls<<<kVertices / 2, 2 * kWarp>>>(s.graph, s.level, s.grew, now); });
}

__global__ void pulls_and_counts(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned v = global_id();
    bool has_parent = false;
    if (level[v] == kUnseen) {
        for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) has_parent |= level[g.to[e]] == now - 1;
    }
    if (has_parent) level[v] = now;  // warning[race]
    const int found = __syncthreads_count(has_parent);
    if (threadIdx.x == 0) atomicAdd(grew, found);
}
CASE(bottom_up_with_a_count) {
    const Search s;
    s.run([&](unsigned now) { pulls_and_counts<<<kVertices / kChunk, kChunk>>>(s.graph, s.level, s.grew, now); });
}

__global__ void strides_over_bytes(Graph g, signed char* level, unsigned* grew, int now) {
    __shared__ bool block_grew;
    if (threadIdx.x == 0) block_grew = false;
    __syncthreads();
    for (unsigned e = global_id(); e < kEdges; e += gridDim.x * blockDim.x) {
        if (level[g.from[e]] == now - 1 && level[g.to[e]] < 0) {
            level[g.to[e]] = now;  // warning[race]
            block_grew = true;
        }
    }
    __syncthreads();
    if (threadIdx.x == 0 && block_grew) atomicOr(grew, 1);
}
CASE(bytes_in_a_grid_stride_loop) {
    const Search s;
    auto* level = first_and_rest<signed char>(0, -1);
    s.repeat([&](unsigned now) { strides_over_bytes<<<2, 64>>>(s.graph, level, s.grew, now); });
    require(fetch(level + 2) == 2);
}

__global__ void marks_visited(Graph g, const bool* frontier, bool* next, bool* visited, unsigned* level, unsigned* grew,
                              unsigned now) {
    bool found = false;
    for (unsigned v = global_id(); v < g.vertices; v += gridDim.x * blockDim.x) {
        for (unsigned e = g.starts[v]; frontier[v] && e < g.starts[v + 1]; ++e) {
            const unsigned u = g.to[e];
            if (visited[u]) continue;             // warning[race]
            found = next[u] = visited[u] = true;  // warning[race]
            level[u] = now;
        }
    }
    if (found) *grew = 1;
}
CASE(masks_set_by_a_chained_assignment) {
    const Search s;
    bool *masks[] = {zeros<bool>(kVertices), zeros<bool>(kVertices)}, *visited = zeros<bool>(kVertices);
    cudaMemset(masks[1], 1, 1);
    cudaMemset(visited, 1, 1);
    s.run([&](unsigned now) {
        cudaMemset(masks[1 - now % 2], 0, kVertices);
        marks_visited<<<2, 32>>>(s.graph, masks[now % 2], masks[1 - now % 2], visited, s.level, s.grew, now);
    });
}

__global__ void raises_flag_in_a_chain(bool* mine, bool* any) { mine[global_id()] = *any = true; }
CASE(chained_assignment_reads_nothing) { raises_flag_in_a_chain<<<2, 64>>>(fresh<bool>(128), fresh<bool>(1)); }

__global__ void chains_unequal_values(int* mine, int* any) {
    mine[global_id()] = *any = global_id();  // error[race]
}
// says: two threads write
CASE(chained_assignment_of_unequal_values) { chains_unequal_values<<<2, 64>>>(fresh(128), fresh(1)); }

__global__ void counts_by_ballot(int* seen, int* count) {
    const int key = global_id() % 50;
    const bool is_new = seen[key] == 0;  // error[race]
    if (is_new) seen[key] = 1;           // error[race]
    const unsigned lanes = __ballot_sync(kAllLanes, is_new);
    if (threadIdx.x % kWarp == 0) atomicAdd(count, __popc(lanes));
}
CASE(ballot_feeds_a_count) { counts_by_ballot<<<4, 64>>>(zeros(50), zeros(1)); }

__global__ void counts_staged(int* seen, int* count, int stamp) {
    __shared__ int staged[kChunk];
    staged[threadIdx.x] = seen[threadIdx.x];  // error[race]
    __syncthreads();
    const int key = kChunk - 1 - threadIdx.x;
    if (staged[key] != stamp) {
        seen[key] = stamp;  // error[race]
        atomicAdd(count, 1);
    }
}
CASE(staged_test_decides_a_count) { counts_staged<<<2, kChunk>>>(zeros(kChunk), zeros(1), 1); }

__global__ void counts_in_shared_memory(int* totals) {
    __shared__ int bins[kWarp];
    bins[threadIdx.x] = 0;
    __syncthreads();
    bins[threadIdx.x % 4] += 1;  // error[race]
    __syncthreads();
    if (bins[threadIdx.x] != 0) atomicMax(&totals[threadIdx.x], bins[threadIdx.x]);
}
// says: updates get lost
CASE(update_in_shared_memory_is_no_staging) { counts_in_shared_memory<<<1, kWarp>>>(zeros(kWarp)); }

__global__ void shuffles_in_place(int* data) {
    const int next = __shfl_down_sync(kAllLanes, data[global_id() + 1], 1);  // error[race]
    if (next > 0) data[global_id()] = next;                                  // error[race]
}
CASE(shuffled_value_is_stored) { shuffles_in_place<<<2, kWarp>>>(counting(2 * kWarp + 1)); }

__global__ void burns_in_place(int* state, int* burning_neighbors, int now) {
    const int i = global_id();
    burning_neighbors[i] = state[i + 1] == now;  // error[race]
    if (state[i] == now) state[i] = now + 1;     // error[race]
}
CASE(store_changes_what_the_test_finds) { burns_in_place<<<2, kWarp>>>(zeros(2 * kWarp + 1), fresh(2 * kWarp), 0); }

__global__ void appends_unclaimed(Graph g, unsigned* level, unsigned* queue, unsigned* length, unsigned now) {
    const unsigned e = global_id(), u = g.to[e];
    if (level[u] == kUnseen) {  // error[race]
        level[u] = now;         // error[race]
        queue[atomicAdd(length, 1)] = u;
    }
}
// says: atomicCAS
CASE(vertex_queued_twice) {
    const Search s;
    appends_unclaimed<<<kEdges / kChunk, kChunk>>>(s.graph, s.level, fresh<unsigned>(kEdges), zeros<unsigned>(1), 1);
}

__global__ void counts_discoveries(Graph g, unsigned* level, unsigned* grew, unsigned now) {
    const unsigned u = g.to[global_id()];
    if (level[u] == kUnseen) {  // error[race]
        level[u] = now;         // error[race]
        atomicAdd(grew, 1);
    }
}
// says: *changed = 1
CASE(count_that_could_be_a_flag) {
    const Search s;
    counts_discoveries<<<kEdges / kChunk, kChunk>>>(s.graph, s.level, zeros<unsigned>(1), 1);
}

/// Brandes's count of shortest paths: each edge into the next level adds once, whoever finds the vertex.
template <typename Kernel>
void count_paths(Kernel kernel) {
    const Search s;
    unsigned* paths = first_and_rest(1U, 0U);
    s.run([&](unsigned now) { kernel<<<kEdges / kChunk, kChunk>>>(s.graph, s.level, paths, s.grew, now); });
    require(fetch(paths + 2) == 2);
}

__global__ void tests_again(Graph g, unsigned* level, unsigned* paths, unsigned* grew, unsigned now) {
    const unsigned v = g.from[global_id()], u = g.to[global_id()];
    if (level[v] != now - 1) return;
    if (level[u] == kUnseen) {
        level[u] = now;  // warning[race]
        *grew = 1;
    }
    if (level[u] == now) atomicAdd(&paths[u], paths[v]);
}
CASE(paths_counted_after_a_second_test) { count_paths(tests_again); }

__global__ void adds_to_own_level(Graph g, unsigned* level, unsigned* paths, unsigned* grew, unsigned now) {
    const unsigned v = global_id();
    if (v >= g.vertices || level[v] != now - 1) return;
    for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) {
        const unsigned u = g.to[e];
        if (level[u] == kUnseen) {
            level[u] = level[v] + 1;  // warning[race]
            *grew = 1;
        }
        if (level[u] == level[v] + 1) atomicAdd(&paths[u], paths[v]);
    }
}
CASE(paths_counted_by_vertices) { count_paths(adds_to_own_level); }

__global__ void tests_for_either(Graph g, unsigned* level, unsigned* paths, unsigned* grew, unsigned now) {
    const unsigned v = g.from[global_id()], u = g.to[global_id()];
    if (level[v] != now - 1) return;
    if (level[u] == kUnseen || level[u] == now) {
        level[u] = now;  // warning[race]
        atomicAdd(&paths[u], paths[v]);
        *grew = 1;
    }
}
CASE(paths_counted_for_either_value) { count_paths(tests_for_either); }

__global__ void counts_in_both_arms(Graph g, unsigned* level, unsigned* paths, unsigned* grew, unsigned now) {
    const unsigned v = g.from[global_id()], u = g.to[global_id()];
    if (level[v] != now - 1) return;
    if (level[u] == kUnseen) {
        level[u] = now;  // warning[race]
        atomicAdd(&paths[u], paths[v]);
        *grew = 1;
    } else if (level[u] == now) {
        atomicAdd(&paths[u], paths[v]);
    }
}
CASE(paths_counted_in_both_arms) { count_paths(counts_in_both_arms); }

__global__ void tests_after_a_swap(Graph g, unsigned* level, unsigned* paths, unsigned* grew, unsigned now) {
    const unsigned v = g.from[global_id()], u = g.to[global_id()];
    if (level[v] != now - 1) return;
    if (atomicCAS(&level[u], kUnseen, now) == kUnseen) atomicAdd(grew, 1);  // warning[race]
    if (level[u] == now) atomicAdd(&paths[u], paths[v]);
}
CASE(paths_counted_after_a_swap) { count_paths(tests_after_a_swap); }

__global__ void tests_after_setting_a_bit(unsigned* arrived, unsigned* last) {
    atomicOr(arrived, 1U << blockIdx.x);      // error[race]
    if (*arrived == 0xf) atomicAdd(last, 1);  // error[race]
}
CASE(test_after_atomics_that_differ) { tests_after_setting_a_bit<<<4, 1>>>(zeros<unsigned>(1), zeros<unsigned>(1)); }

__global__ void finder_does_not_count(Graph g, unsigned* level, unsigned* paths, unsigned now) {
    const unsigned u = g.to[global_id()], old = level[u];  // error[race]
    if (old == kUnseen) level[u] = now;                    // error[race]
    if (old == now) atomicAdd(&paths[u], 1);
}
CASE(paths_counted_by_a_stale_value) {
    const Search s;
    finder_does_not_count<<<kEdges / kChunk, kChunk>>>(s.graph, s.level, zeros<unsigned>(kVertices), 1);
}

__global__ void counts_and_queues(Graph g, unsigned* level, unsigned* paths, unsigned* queue, unsigned now) {
    const unsigned u = g.to[global_id()];
    if (level[u] == kUnseen) {  // error[race]
        level[u] = now;         // error[race]
        queue[1 + atomicAdd(queue, 1)] = u;
    }
    if (level[u] == now) atomicAdd(&paths[u], 1);
}
CASE(paths_counted_but_vertex_queued_twice) {
    const Search s;
    counts_and_queues<<<kEdges / kChunk, kChunk>>>(s.graph, s.level, zeros<unsigned>(kVertices),
                                                   zeros<unsigned>(1 + kEdges), 1);
}

/// Connected components: every vertex ends with the lowest label that reaches it.
template <typename Kernel>
void propagate_labels(Kernel kernel, unsigned threads_per_vertex = 1) {
    const Search s;
    unsigned* label = counting<unsigned>(kVertices);
    s.repeat([&](unsigned) { kernel<<<4, kChunk * threads_per_vertex>>>(s.graph, label, s.grew); });
    require(fetch(label + kVertices / 2) == 0);
}

__global__ void pushes_labels(Graph g, unsigned* label, unsigned* changed) {
    const unsigned v = global_id(), mine = label[v];  // warning[race]
    for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) {
        if (atomicMin(&label[g.to[e]], mine) > mine) *changed = 1;  // warning[race]
    }
}
// says: lowers or raises
CASE(labels_pushed_by_atomics) { propagate_labels(pushes_labels); }

__global__ void reduces_labels(Graph g, unsigned* label, unsigned* changed) {
    const unsigned v = global_id() / 4, lane = threadIdx.x % 4, group = 0xfU << threadIdx.x % kWarp / 4 * 4;
    unsigned lowest = label[lane < kDegree ? g.to[g.starts[v] + lane] : v];  // warning[race]
    for (int apart = 2; apart > 0; apart /= 2) lowest = min(lowest, __shfl_xor_sync(group, lowest, apart));
    if (lane == 0 && atomicMin(&label[v], lowest) > lowest) *changed = 1;  // warning[race]
}
CASE(labels_reduced_by_shuffles) { propagate_labels(reduces_labels, 4); }

__global__ void pulls_labels(Graph g, unsigned* label, unsigned* changed) {
    const unsigned v = global_id();
    unsigned lowest = label[v];
    for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) lowest = min(lowest, label[g.to[e]]);  // error[race]
    if (lowest < label[v]) {
        label[v] = lowest;  // error[race]
        *changed = 1;
    }
}
// says: atomicMin
// says: second array
CASE(labels_pulled_by_plain_stores) {
    const Search s;
    pulls_labels<<<4, kChunk>>>(s.graph, counting<unsigned>(kVertices), s.grew);
}

__global__ void pulls_labels_atomically(Graph g, unsigned* label, unsigned* changed) {
    const unsigned v = global_id();
    unsigned lowest = label[v];
    for (unsigned e = g.starts[v]; e < g.starts[v + 1]; ++e) lowest = min(lowest, label[g.to[e]]);  // warning[race]
    if (lowest < label[v]) {
        atomicMin(&label[v], lowest);  // warning[race]
        *changed = 1;
    }
}
CASE(labels_pulled_by_atomics) { propagate_labels(pulls_labels_atomically); }

__global__ void smooths_until_settled(float* heat, int* changed) {
    const int i = global_id() + 1;
    const float mean = (heat[i - 1] + heat[i + 1]) / 4;  // error[race]
    if (fabsf(mean - heat[i]) > 0.01F) {
        heat[i] = mean;  // error[race]
        *changed = 1;
    }
}
CASE(jacobi_in_place_with_a_flag) { smooths_until_settled<<<2, kWarp>>>(counting<float>(2 * kWarp + 2), zeros(1)); }

__global__ void erodes_in_place(int* pixels) {
    const int i = global_id() + 1, lowest = min(pixels[i - 1], pixels[i + 1]);  // error[race]
    if (lowest < pixels[i]) pixels[i] = lowest;                                 // error[race]
}
CASE(one_round_of_minima_in_place) { erodes_in_place<<<2, kWarp>>>(counting(2 * kWarp + 2)); }

__global__ void finds_maximum(const int* in, int* best, int* changed) {
    if (in[blockIdx.x] > *best) {  // error[race]
        *best = in[blockIdx.x];    // error[race]
        *changed = 1;
    }
}
CASE(plain_maximum_with_a_flag) { finds_maximum<<<2, 1>>>(counting(2), zeros(1), zeros(1)); }

__global__ void thins_in_place(int* cells) {
    const int i = global_id() + 1;
    if (cells[i - 1] > 30 && cells[i + 1] > 30) cells[i] = 0;  // error[race]
}
CASE(constant_stored_over_what_neighbors_test) { thins_in_place<<<2, kWarp>>>(counting(2 * kWarp + 2)); }

__global__ void sieves(int* is_composite, int n) {
    const int factor = global_id() + 2;
    if (is_composite[factor]) return;                                       // warning[race]
    for (int i = factor * factor; i < n; i += factor) is_composite[i] = 1;  // warning[race]
}
CASE(constant_only_saves_work) { sieves<<<2, 8>>>(zeros(256), 256); }

enum State { kFresh, kFrontier, kNext };

__global__ void advances_states(int* state) {
    const int i = global_id() + 1;
    if (state[i] == kFresh && state[i - 1] == kFrontier) state[i] = kNext;  // warning[race]
}
CASE(constant_stored_over_the_unvisited) { advances_states<<<2, kWarp>>>(first_and_rest<int>(kFrontier, kFresh)); }

__global__ void dilates_in_place(int* pixels) {
    const int i = global_id() + 1;
    if (pixels[i - 1] == 11 || pixels[i + 1] == 11) pixels[i] = 11;  // error[race]
}
CASE(one_step_spreads_in_place) { dilates_in_place<<<2, kWarp>>>(counting(2 * kWarp + 2)); }

__global__ void floods(Graph g, unsigned* color, unsigned* grew, unsigned paint) {
    const unsigned from = g.from[global_id()], to = g.to[global_id()];
    if (color[from] == paint && color[to] == kUnseen) {  // warning[race]
        color[to] = paint;                               // warning[race]
        *grew = 1;
    }
}
CASE(flood_spreads_until_nothing_changes) {
    const Search s;
    s.repeat([&](unsigned) { floods<<<kEdges / kChunk, kChunk>>>(s.graph, s.level, s.grew, 0); });
    require(fetch(s.level + kVertices / 2) == 0);
}

__global__ void stores_same_level(unsigned* level, unsigned* frontier_size, unsigned now) {
    const unsigned v = global_id();
    if (level[v] != now) return;  // error[race]
    atomicAdd(frontier_size, 1);
    if (level[v + 1] == kUnseen) level[v + 1] = now;  // error[race]
}
CASE(search_stores_the_level_that_it_tests) {
    const Search s;
    stores_same_level<<<2, kWarp>>>(s.level, zeros<unsigned>(1), 0);
}

__global__ void finds_depths(unsigned* depth, unsigned now) {
    const unsigned v = global_id() + 1, parent = (v - 1) / 2;
    if (depth[parent] == now) depth[v] = now + 1;  // warning[race]
}
CASE(tree_needs_no_visited_test) { finds_depths<<<2, kWarp>>>(first_and_rest(0U, kUnseen), 0); }
