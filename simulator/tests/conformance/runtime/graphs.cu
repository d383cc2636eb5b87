// Graphs: built node by node, captured, cloned, nested and updated.
#include "probe.cuh"

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
__global__ void sum(int* data) { data[2] = data[0] + data[1]; }

static int *data, *pinned;
static cudaStream_t stream, side;

static void describe(const char* label, cudaGraph_t graph) {
    size_t count = 0, roots = 0, edges = 0;
    OK(cudaGraphGetNodes(graph, nullptr, &count));
    std::vector<cudaGraphNode_t> nodes(count);
    OK(cudaGraphGetNodes(graph, nodes.data(), &count));
    OK(cudaGraphGetRootNodes(graph, nullptr, &roots));
    OK(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges));
    std::printf("%s: %zu roots, %zu edges; type/before/after:", label, roots, edges);
    for (cudaGraphNode_t node : nodes) {
        cudaGraphNodeType type;
        size_t before = 0, after = 0;
        OK(cudaGraphNodeGetType(node, &type));
        OK(cudaGraphNodeGetDependencies(node, nullptr, nullptr, &before));
        OK(cudaGraphNodeGetDependentNodes(node, nullptr, nullptr, &after));
        std::printf(" %d/%zu/%zu", type, before, after);
    }
    std::printf("\n");
}

static void run(const char* label, cudaGraphExec_t exec) {
    OK(cudaGraphLaunch(exec, stream));
    OK(cudaStreamSynchronize(stream));
    std::printf("%s: %d %d %d\n", label, pinned[0], pinned[1], pinned[2]);
}

static void built_by_hand() {
    cudaGraph_t graph, clone, outer;
    cudaGraphExec_t exec;
    cudaGraphNode_t fill, branches[2], join, copy, host, twin;
    OK(cudaGraphCreate(&graph, 0));
    cudaMemsetParams ones = {data, 0, 1, 4, 3, 1};
    OK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &ones));
    int* target = data;
    int digit = 2;
    void* arguments[] = {&target, &digit};
    cudaKernelNodeParams kernel = {reinterpret_cast<void*>(append), 1, 1, 0, arguments};
    OK(cudaGraphAddKernelNode(&branches[0], graph, &fill, 1, &kernel));
    target = data + 1, digit = 3;
    OK(cudaGraphAddKernelNode(&branches[1], graph, &fill, 1, &kernel));
    OK(cudaGraphAddMemcpyNode1D(&copy, graph, nullptr, 0, pinned, data, 12, cudaMemcpyDeviceToHost));
    void* one_argument[] = {&data};
    cudaGraphNodeParams adding = {cudaGraphNodeTypeKernel};
    adding.kernel = {reinterpret_cast<void*>(sum), 1, 1, 0, one_argument};
    OK(cudaGraphAddNode(&join, graph, branches, nullptr, 2, &adding));
    OK(cudaGraphAddDependencies(graph, &join, &copy, nullptr, 1));
    cudaHostNodeParams negate = {[](void* p) { *static_cast<int*>(p) *= -1; }, pinned + 2};
    OK(cudaGraphAddHostNode(&host, graph, &copy, 1, &negate));
    describe("by hand", graph);
    OK(cudaGraphInstantiate(&exec, graph));
    run("first", exec);
    digit = 9;
    OK(cudaGraphExecKernelNodeSetParams(exec, branches[1], &kernel));
    run("new argument", exec);
    OK(cudaGraphNodeSetEnabled(exec, branches[0], 0));
    run("one node disabled", exec);
    OK(cudaGraphExecMemcpyNodeSetParams1D(exec, copy, pinned, data + 1, 8, cudaMemcpyDeviceToHost));
    run("new copy", exec);
    OK(cudaGraphExecDestroy(exec));
    cudaKernelNodeParams read = {};
    OK(cudaGraphKernelNodeGetParams(branches[1], &read));
    VALUE(*static_cast<int*>(read.kernelParams[1]));
    VALUE(read.func == kernel.func);

    OK(cudaGraphClone(&clone, graph));
    OK(cudaGraphNodeFindInClone(&twin, host, clone));
    OK(cudaGraphDestroyNode(twin));
    describe("clone", clone);
    OK(cudaGraphCreate(&outer, 0));
    OK(cudaGraphAddChildGraphNode(&twin, outer, nullptr, 0, clone));
    OK(cudaGraphAddHostNode(&host, outer, &twin, 1, &negate));
    OK(cudaGraphInstantiate(&exec, outer));
    describe("outer", outer);
    for (cudaGraph_t each : {graph, clone, outer}) OK(cudaGraphDestroy(each));
    run("nested", exec);
    OK(cudaGraphExecDestroy(exec));
}

static cudaGraph_t capture(int digit, bool longer) {
    cudaGraph_t graph;
    cudaEvent_t fork, join;
    OK(cudaEventCreate(&fork));
    OK(cudaEventCreate(&join));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    OK(cudaMemcpyAsync(data, pinned, 8, cudaMemcpyHostToDevice, stream));
    OK(cudaEventRecord(fork, stream));
    OK(cudaStreamWaitEvent(side, fork));
    append<<<1, 1, 0, stream>>>(data, digit);
    append<<<1, 1, 0, side>>>(data + 1, digit + 1);
    if (longer) append<<<1, 1, 0, side>>>(data + 1, 0);
    OK(cudaEventRecord(join, side));
    OK(cudaStreamWaitEvent(stream, join));
    cudaStreamCaptureStatus status;
    size_t count = 0;
    OK(cudaStreamGetCaptureInfo(stream, &status, nullptr, nullptr, nullptr, nullptr, &count));
    std::printf("capturing: status %d, %zu dependencies\n", status, count);
    sum<<<1, 1, 0, stream>>>(data);
    OK(cudaMemcpyAsync(pinned, data, 12, cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamEndCapture(stream, &graph));
    OK(cudaEventDestroy(fork));
    OK(cudaEventDestroy(join));
    return graph;
}

static void captured() {
    cudaGraphExec_t exec;
    cudaGraphExecUpdateResultInfo info;
    cudaGraph_t graph = capture(1, false);
    describe("captured", graph);
    pinned[0] = pinned[1] = 0;
    OK(cudaGraphInstantiate(&exec, graph));
    OK(cudaGraphUpload(exec, stream));
    OK(cudaGraphLaunch(exec, stream));
    run("twice", exec);
    SHOW(cudaGraphExecUpdate(exec, capture(5, false), &info));
    run("updated", exec);
    SHOW(cudaGraphExecUpdate(exec, capture(7, true), &info));
    VALUE(info.result);
    run("not updated", exec);
    OK(cudaGraphExecDestroy(exec));
}

static void with_memory_and_events() {
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaEvent_t done;
    int* scratch;
    int pageable = 4;
    OK(cudaEventCreate(&done));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal));
    OK(cudaMallocAsync(&scratch, 12, stream));
    OK(cudaMemsetAsync(scratch, 0, 12, stream));
    OK(cudaMemcpyAsync(scratch, &pageable, 4, cudaMemcpyHostToDevice, stream));
    append<<<1, 1, 0, stream>>>(scratch, 6);
    OK(cudaMemcpyAsync(pinned, scratch, 12, cudaMemcpyDeviceToHost, stream));
    OK(cudaEventRecordWithFlags(done, stream, cudaEventRecordExternal));
    OK(cudaFreeAsync(scratch, stream));
    OK(cudaStreamEndCapture(stream, &graph));
    describe("with memory", graph);
    OK(cudaGraphInstantiate(&exec, graph));
    run("scratch", exec);
    pageable = 5;
    OK(cudaGraphLaunch(exec, stream));
    OK(cudaEventSynchronize(done));
    VALUE(pinned[0]);
    OK(cudaStreamSynchronize(stream));
    OK(cudaGraphExecDestroy(exec));
    OK(cudaGraphDestroy(graph));
}

int main() {
    OK(cudaMalloc(&data, 12));
    OK(cudaMallocHost(&pinned, 12));
    OK(cudaStreamCreate(&stream));
    OK(cudaStreamCreate(&side));
    built_by_hand();
    captured();
    with_memory_and_events();
    OK(cudaFree(data));
    OK(cudaFreeHost(pinned));
}
