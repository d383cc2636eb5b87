// Plain loads that steer: searches and peeks that do no harm, the faults that look like them, spins on plain flags,
// and reads through the read-only cache.
#include "cases.cuh"

constexpr int kVertices = 200, kDegree = 3;

/// A ring, in which each vertex also leads to its double.
struct Graph {
    Graph() {
        std::vector<int> targets;
        for (int v = 0; v < kVertices; ++v) {
            targets.insert(targets.end(), {(v + 1) % kVertices, (v + kVertices - 1) % kVertices, 2 * v % kVertices});
        }
        cudaMemcpy(edges, targets.data(), targets.size() * sizeof(int), cudaMemcpyHostToDevice);
        cudaMemset(level, -1, kVertices * sizeof(int));
        cudaMemset(level, 0, sizeof(int));
    }
    template <typename Step>
    void search(Step step) const {
        int now = 0;
        do {
            cudaMemset(grew, 0, sizeof(int));
            step(now++);
        } while (fetch(grew) != 0);
        require(fetch(level + 2) == 2);
    }

    int *edges = fresh(kVertices * kDegree), *level = fresh(kVertices), *grew = fresh(1);
};

__global__ void push(const int* edges, int* level, int* grew, int now, int degree) {
    const int v = global_id();
    if (v >= kVertices) return;
    const int mine = level[v];  // warning[race]
    if (mine != now) return;
    for (int e = v * degree; e < (v + 1) * degree; ++e) {
        if (level[edges[e]] == -1) {     // warning[race]
            level[edges[e]] = mine + 1;  // warning[race]
            *grew = 1;
        }
    }
}
// says: breadth-first
CASE(search_by_vertices) {
    const Graph g;
    g.search([&](int now) { push<<<4, 64>>>(g.edges, g.level, g.grew, now, kDegree); });
}

__global__ void pull(const int* edges, int* level, int* grew, int now) {
    const int v = global_id();
    if (v < kVertices && level[v] == -1) {
        for (int e = v * kDegree; e < (v + 1) * kDegree; ++e) {
            if (level[edges[e]] == now) {  // warning[race]
                level[v] = now + 1;        // warning[race]
                atomicAdd(grew, 1);
                break;
            }
        }
    }
}
CASE(search_from_the_unvisited) {
    const Graph g;
    g.search([&](int now) { pull<<<4, 64>>>(g.edges, g.level, g.grew, now); });
}

__global__ void by_edges(const int* edges, int* level, int* grew, int now) {
    const int e = global_id();
    if (e >= kVertices * kDegree) return;
    const int from = e / kDegree, to = edges[e];
    if (level[from] == now && level[to] < 0) {  // warning[race]
        level[to] = level[from] + 1;            // warning[race]
        *grew = 1;
    }
}
CASE(search_by_edges) {
    const Graph g;
    g.search([&](int now) { by_edges<<<10, 64>>>(g.edges, g.level, g.grew, now); });
}

__global__ void by_masks(const int* edges, int* level, bool* frontier, bool* next, int* grew) {
    const int v = global_id();
    if (v >= kVertices || !frontier[v]) return;
    frontier[v] = false;
    for (int e = v * kDegree; e < (v + 1) * kDegree; ++e) {
        const int u = edges[e];
        if (level[u] != -1) continue;  // warning[race]
        level[u] = level[v] + 1;       // warning[race]
        next[u] = true;
        *grew = 1;
    }
}
CASE(search_with_frontier_masks) {
    const Graph g;
    bool* masks[] = {zeros<bool>(kVertices), zeros<bool>(kVertices)};
    cudaMemset(masks[0], 1, 1);
    g.search([&](int now) { by_masks<<<4, 64>>>(g.edges, g.level, masks[now % 2], masks[1 - now % 2], g.grew); });
}

__global__ void by_claims(const int* edges, int* level, int* grew, int now) {
    const int v = global_id();
    if (v >= kVertices || level[v] != now) return;  // warning[race]
    for (int e = v * kDegree; e < (v + 1) * kDegree; ++e) {
        if (atomicCAS(&level[edges[e]], -1, now + 1) == -1) atomicAdd(grew, 1);  // warning[race]
    }
}
// says: which value it sees, write to a second array
CASE(search_with_swaps) {
    const Graph g;
    g.search([&](int now) { by_claims<<<4, 64>>>(g.edges, g.level, g.grew, now); });
}

__global__ void in_one_block(const int* edges, int* level) {
    const int v = threadIdx.x;
    for (int now = 0, grew = 1; __syncthreads_or(grew); ++now) {
        grew = 0;
        if (level[v] != now) continue;  // warning[race]
        for (int e = v * kDegree; e < (v + 1) * kDegree; ++e) {
            const int u = edges[e];
            if (level[u] == -1) {    // warning[race]
                level[u] = now + 1;  // warning[race]
                grew = 1;
            }
        }
    }
}
CASE(search_in_one_launch) {
    const Graph g;
    in_one_block<<<1, kVertices>>>(g.edges, g.level);
    require(fetch(g.level + 2) == 2);
}

__global__ void stops_when_found(const int* in, int n, int* found) {
    for (int i = global_id(); i < n; i += gridDim.x * blockDim.x) {
        if (*found != 0) return;           // warning[race]
        if (in[i] % 100 == 7) *found = 1;  // warning[race]
    }
}
CASE(early_exit) { stops_when_found<<<2, 64>>>(counting(1000), 1000, zeros(1)); }

__global__ void peek_then_claim(int* taken, int* count, int* out) {
    const int key = global_id() % 10;
    if (taken[key] == 0 && atomicExch(&taken[key], 1) == 0) atomicAdd(out, 1);
    if (*count < 50) {
        const int slot = atomicAdd(count, 1);
        if (slot < 50) out[1 + slot] = global_id();
    }
}
CASE(peek_before_an_atomic_that_decides) {
    int* out = zeros(51);
    peek_then_claim<<<4, 64>>>(zeros(10), zeros(1), out);
    require(fetch(out) == 10);
}

__global__ void peek_then_add(int* count, int limit) {
    if (*count < limit) atomicAdd(count, 1);  // error[race]
}
// says: Let the value that the atomic returns decide
CASE(peek_decides) { peek_then_add<<<4, 64>>>(zeros(1), 100); }

__global__ void count_distinct(int* seen, int* count) {
    const int key = global_id() % 50;
    if (seen[key] == 0) {  // error[race]
        seen[key] = 1;     // error[race]
        atomicAdd(count, 1);
    }
}
// says: atomicCAS
CASE(test_then_count) { count_distinct<<<4, 64>>>(zeros(50), zeros(1)); }

__global__ void count_distinct_bits(unsigned* seen, int* count) {
    const unsigned bit = 1U << global_id() % 20;
    if ((*seen & bit) == 0) {  // error[race]
        atomicOr(seen, bit);   // error[race]
        atomicAdd(count, 1);
    }
}
CASE(peek_then_count) { count_distinct_bits<<<2, 32>>>(zeros<unsigned>(1), zeros(1)); }

__global__ void count_distinct_privately(int* seen, int* count, int rounds) {
    int mine = 0;
    for (int key = 0; key < rounds; ++key) {
        if (seen[key] == 0) {  // error[race]
            seen[key] = 1;     // error[race]
            ++mine;
        }
    }
    atomicAdd(count, mine);
}
CASE(test_then_count_in_a_register) { count_distinct_privately<<<2, 1>>>(zeros(9), zeros(1), 9); }

__global__ void elect(int* chosen, int* leads) {
    if (*chosen == 0) {  // error[race]
        *chosen = 1;     // error[race]
        leads[blockIdx.x] = 1;
    }
}
CASE(plain_election) { elect<<<4, 1>>>(zeros(1), zeros(4)); }

__global__ void plain_maximum(const int* in, int* best) {
    if (in[blockIdx.x] > *best) *best = in[blockIdx.x];  // error[race]
}
CASE(unequal_stores) { plain_maximum<<<2, 1>>>(counting(2), zeros(1)); }

__global__ void copy_labels(int* label) {
    const int to = 10 + threadIdx.x % 8;
    if (label[to] > 9) label[to] = label[threadIdx.x % 10];  // error[race]
}
CASE(stores_turn_out_unequal) { copy_labels<<<1, 64>>>(counting(18)); }

__global__ void grows_in_place(int* cells) {
    const int i = global_id() + 1;
    int alive = 0;
    for (const int offset : {-1, 1}) alive += cells[i + offset] % 2;  // error[race]
    if (alive != 1) cells[i] = 1;                                     // error[race]
}
CASE(automaton_in_place) { grows_in_place<<<1, 64>>>(counting(66)); }

__global__ void plain_lock(int* lock) {
    if (threadIdx.x % 32 != 0) return;
    while (*lock != 0) continue;  // error[race]
    *lock = 1;                    // error[race]
    __threadfence();
    *lock = 0;  // error[race]
}
// says: a lock needs more than volatile
CASE(lock_of_plain_accesses) { plain_lock<<<1, 64>>>(zeros(1)); }

__global__ void any_without_barrier(const int* in, int* out) {
    __shared__ int found;
    if (threadIdx.x == 0) found = 0;
    __syncthreads();
    if (in[threadIdx.x] == 63) found = 1;  // error[race]
    if (found) out[threadIdx.x] = 1;       // error[race]
}
// says: outside the branch
CASE(test_needs_a_barrier) { any_without_barrier<<<1, 64>>>(counting(64), zeros(64)); }

// A macro puts the store of the flag on the line of the store that the flag decides.
#define REPORT_ANY(condition, flag, out) \
    if (condition) (flag) = 1;           \
    if (threadIdx.x == 0 && (flag)) (out) = 1

__global__ void any_in_block(const int* in, int* out) {
    __shared__ int found;
    if (threadIdx.x == 0) found = 0;
    __syncthreads();
    REPORT_ANY(in[threadIdx.x] == 63, found, *out);  // error[race]
}
// says: __syncthreads() between setting the flag and testing it
CASE(flag_set_and_tested_on_one_line) { any_in_block<<<1, 64>>>(counting(64), zeros(1)); }

__global__ void any_in_grid(const int* in, int* found, int* out) {
    REPORT_ANY(in[global_id()] == 63, *found, *out);  // error[race]
}
// says: second launch
CASE(flag_set_by_another_block) { any_in_grid<<<4, 16>>>(counting(64), zeros(1), zeros(1)); }

__global__ void both_in_a_branch(int* out, int n) {
    __shared__ int tile[64];
    if (threadIdx.x < n) {
        tile[threadIdx.x] = out[threadIdx.x];          // error[race]
        out[threadIdx.x] = tile[n - 1 - threadIdx.x];  // error[race]
    }
}
// says: end that before the barrier
CASE(no_barrier_is_advised_in_a_branch) { both_in_a_branch<<<1, 64>>>(zeros(64), 50); }

__device__ __noinline__ int mirrored(int* tile, int n, int value) {
    tile[threadIdx.x] = value;         // error[race]
    return tile[n - 1 - threadIdx.x];  // error[race]
}
__global__ void calls_in_a_branch(int* out, int n) {
    __shared__ int tile[64];
    if (threadIdx.x < n) out[threadIdx.x] = mirrored(tile, n, out[threadIdx.x]);
}
// says: let all of them make the call
CASE(no_barrier_is_advised_in_a_function_that_few_call) { calls_in_a_branch<<<1, 64>>>(zeros(64), 50); }

__device__ __noinline__ int swapped(int* tile, int value) {
    tile[threadIdx.x] = value;      // error[race]
    return tile[threadIdx.x ^ 32];  // error[race]
}
__global__ void all_call(int* out) {
    __shared__ int tile[64];
    out[threadIdx.x] = swapped(tile, out[threadIdx.x]);
}
// says: outside any branch
CASE(barrier_is_advised_in_a_function_that_all_call) { all_call<<<1, 64>>>(zeros(64)); }

__global__ void flag_guards_data(int* flag, int* data) {
    if (blockIdx.x == 0) {
        data[0] = 1;  // error[race]
        __threadfence();
        *flag = 1;  // error[race]
    } else {
        while (*flag == 0) continue;  // error[race]
        data[1] = data[0];            // error[race]
    }
}
// says: volatile
CASE(spin_on_plain_flag) { flag_guards_data<<<2, 1>>>(counting(2) + 1, zeros(2)); }

__global__ void spins_with_fence(int* flag) {
    if (threadIdx.x == 32) atomicExch(flag, 1);  // error[race]
    while (*flag == 0) __threadfence();          // error[race]
}
// says: through a volatile pointer
CASE(spin_that_stays_in_its_loop) { spins_with_fence<<<1, 33>>>(zeros(1)); }

__global__ void reads_own_write(int* data, int* out) {
    data[threadIdx.x] = threadIdx.x;  // error[race]
    __syncthreads();
    out[threadIdx.x] = __ldg(&data[63 - threadIdx.x]);  // error[race]
}
// says: read-only cache
CASE(ldg_after_a_barrier) { reads_own_write<<<1, 64>>>(zeros(64), fresh(64)); }

__global__ void updates_through_ldg(int* data) {
    const int old = __ldg(&data[threadIdx.x]);  // error[race]
    data[threadIdx.x] = old + 1;                // error[race]
}
CASE(ldg_before_own_write) { updates_through_ldg<<<1, 5>>>(zeros(5)); }

__global__ void doubles(const int* __restrict__ in, int* __restrict__ out) {
    out[threadIdx.x] = 2 * __ldg(&in[threadIdx.x]);
}
CASE(ldg_of_other_bytes_and_launches) {
    int* data = counting(128);
    doubles<<<1, 64>>>(data, data + 64);
    doubles<<<1, 64>>>(data + 64, data);
    require(fetch(data + 3) == 12);
}
