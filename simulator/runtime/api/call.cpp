#include "runtime/api/call.h"

#include <algorithm>
#include <array>
#include <utility>

#include "checks/host/device_variable.h"
#include "platform/host_stack.h"

namespace warpsim::runtime {
namespace {

/// Whether a correct program may make the call to find out what the device has, or what state its memory is in.
bool may_be_a_probe(std::string_view call, cudaError_t code) {
    constexpr std::array kCodes{
        cudaErrorMemoryAllocation,        cudaErrorInvalidDevice,         cudaErrorHostMemoryAlreadyRegistered,
        cudaErrorHostMemoryNotRegistered, cudaErrorPeerAccessUnsupported, cudaErrorPeerAccessNotEnabled,
        cudaErrorUnsupportedLimit};
    // These answer "no" with cudaErrorInvalidValue.
    constexpr std::array<std::string_view, 9> kQuestions{
        "cudaHostGetDevicePointer", "cudaHostGetFlags",     "cudaHostRegister",
        "cudaDeviceGetAttribute",   "cudaFuncSetAttribute", "cudaDeviceSetLimit",
        "cudaMemPrefetchAsync",     "cudaMemAdvise",        "cudaMemRangeGetAttribute"};
    return std::ranges::count(kCodes, code) != 0 ||
           (code == cudaErrorInvalidValue && std::ranges::count(kQuestions, call) != 0);
}

[[noreturn]] void fail_in_forked_child(std::string_view call) {
    // A child that merely exits runs its parent's destructors.
    const bool tidies_up = call.starts_with("cudaFree") || call.ends_with("Destroy");
    throw Failure{cudaErrorInitializationError,
                  {{"this process was forked after its parent had begun to use CUDA, and so cannot use it",
                    "这个进程是在父进程开始使用 CUDA 之后 fork 出来的，因此不能使用 CUDA"},
                   {"call fork before the first CUDA call, or have the child exec a new program.",
                    "在第一次调用 CUDA 之前 fork，或者让子进程用 exec 运行一个新程序。"}},
                  !tidies_up};
}

}  // namespace

ThreadState& thread_state() {
    thread_local ThreadState state;
    return state;
}

void require_device(int device) {
    if (device == 0) return;
    fail(cudaErrorInvalidDevice, {say("there is no device {}; the simulator is one device, number 0",
                                      "没有 {} 号设备；模拟器只有一个设备，编号为 0", device),
                                  {"cudaGetDeviceCount() says how many devices there are; they are numbered from 0.",
                                   "用 cudaGetDeviceCount() 查询设备的个数；编号从 0 开始。"}});
}

Call::Call(const char* function)
    : runtime(Runtime::instance()),
      name(function),
      lock_(runtime.mutex),
      outer_(std::exchange(thread_state().call, this)) {}

Call::~Call() { thread_state().call = outer_; }

void Call::inspect_result(Address place) {
    const machine::StandIn* variable = runtime.stand_ins.at(place);
    if (variable == nullptr || std::exchange(has_misplaced_result_, true)) return;
    checks::host::report_result_in_stand_in(runtime.device.session.findings, *variable, place, stack(), name);
}

const HostStack& Call::stack() {
    if (stack_.empty()) stack_ = platform::capture_host_stack();
    return stack_;
}

Stream& Call::stream(cudaStream_t handle) {
    if (handle == nullptr) handle = thread_state().null_stream_is_own ? cudaStreamPerThread : cudaStreamLegacy;
    if (handle == cudaStreamLegacy) return *runtime.legacy_stream;
    return handle == cudaStreamPerThread ? runtime.thread_stream() : runtime.streams.at(handle);
}

Stream& Call::stream_for_work(cudaStream_t handle) {
    Stream& result = stream(handle);
    capture_ = result.capture;
    if (capture_ && capture_->is_invalidated) fail(cudaErrorStreamCaptureInvalidated);
    if (&result != runtime.legacy_stream.get()) return result;
    for (const auto& capture : runtime.captures) {
        if (std::ranges::none_of(capture->streams, &Stream::is_blocking)) continue;
        fail_capture(*capture, cudaErrorStreamCaptureImplicit,
                     {"it uses the default stream, which would have to wait for a stream that is being captured",
                      "它使用默认流，而默认流必须等待一个正在捕获的流"});
    }
    return result;
}

void Call::note_launch() {
    if (thread_state().last_error != cudaSuccess) runtime.failed_calls.note_launch();
}

void Call::issue(Stream& stream, decltype(Operation::what) what) {
    Operation operation{std::move(what), name, stack()};
    if (stream.capture) {
        Graph& graph = runtime.graphs.at(stream.capture->graph);
        stream.dependencies = {runtime.add_node(graph, std::move(operation), stream.dependencies)};
        return;
    }
    Clock clock = runtime.predecessors(stream);
    const bool is_work = runtime.device.enqueue(operation, stream.lane, clock);
    runtime.advance(stream, std::move(clock), is_work);
}

void Call::issue(Stream& stream, GraphExec& exec) {
    note_launch();
    Clock clock = runtime.predecessors(stream);
    runtime.device.enqueue(exec, stream.lane, clock);
    runtime.advance(stream, std::move(clock), false);
}

template <typename Action>
void Call::unlocked(Action action) {
    lock_.unlock();
    action();
    lock_.lock();
}

void Call::wait(const Clock& clock, bool flushes_output) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): another thread may change the original
    const Clock own = clock;
    unlocked([&] { runtime.device.scheduler.run(own); });
    observe(own, flushes_output);
}

void Call::poll(const Clock& clock) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): as in wait()
    const Clock own = clock;
    bool is_over = false;
    unlocked([&] { is_over = runtime.device.scheduler.poll(own); });
    if (is_over) {
        observe(own, false);
    } else {
        result = cudaErrorNotReady;
    }
}

void Call::catch_up(Clock clock) {
    // With a time limit, so that the work does not count as awaited.
    unlocked([&] { runtime.device.scheduler.run(clock, std::chrono::hours(24)); });
}

void Call::observe(const Clock& clock, bool flushes_output) {
    Device& device = runtime.device;
    const cudaError_t fault = device.fault();
    device.observe(clock);
    if (flushes_output || fault != cudaSuccess) device.flush_output();
    runtime.pools.for_each([](Pool& pool) { pool.trim(pool.release_threshold); });
    if (fault == cudaSuccess) return;
    if (device.has_refused()) exit_refused();
    runtime.sticky_error = fault;
    throw Failure{.code = fault, .is_finding = false};
}

void Call::forbid_during_capture() {
    const cudaStreamCaptureMode mode = thread_state().capture_mode;
    if (mode == cudaStreamCaptureModeRelaxed) return;
    for (const auto& capture : runtime.captures) {
        const bool forbids = capture->thread == platform::this_thread()
                                 ? capture->mode != cudaStreamCaptureModeRelaxed
                                 : capture->mode == cudaStreamCaptureModeGlobal && mode == cudaStreamCaptureModeGlobal;
        if (!forbids) continue;
        fail_capture(*capture, cudaErrorStreamCaptureUnsupported,
                     {"it is not allowed while a stream is being captured", "捕获流的过程中不允许这样调用"});
    }
}

void Call::fail_capture(Capture& capture, cudaError_t code, const report::Text& reason) {
    capture.is_invalidated = true;
    fail(code, {reason,
                {"move line {0} out of the capture, or give its work to the captured stream.",
                 "把第 {0} 行移到捕获之外，或者把它的任务交给正在捕获的流。"},
                {at(capture.begun_at, {"the capture begins here", "捕获从这里开始"})}});
}

cudaError_t run_call(const char* name, bool needs_context, const std::function<void(Call&)>& body) {
    Call call(name);
    Runtime& runtime = call.runtime;
    try {
        if (needs_context) {
            if (runtime.is_forked_child()) fail_in_forked_child(name);
            if (runtime.sticky_error != cudaSuccess) throw Failure{.code = runtime.sticky_error, .is_finding = false};
            if (Scheduler::is_in_callback()) {
                fail(cudaErrorNotPermitted, {{"a stream callback may not call CUDA", "流回调函数里不能调用 CUDA"},
                                             {"let the callback signal another thread, which makes the call.",
                                              "让回调函数通知另一个线程，由那个线程来调用。"}});
            }
        }
        runtime.load();
        body(call);
        // A GPU's queue is finite too, and a launch into a full one blocks.
        if (needs_context && runtime.device.scheduler.is_crowded()) call.catch_up();
        return call.result;
    } catch (const Failure& failure) {
        if (call.capture_) call.capture_->is_invalidated = true;
        if (failure.is_finding) {
            runtime.failed_calls.report({name, cudaGetErrorName(failure.code), cudaGetErrorString(failure.code),
                                         call.stack(), failure.cause, may_be_a_probe(name, failure.code)});
        }
        return thread_state().last_error = failure.code;
    }
}

}  // namespace warpsim::runtime
