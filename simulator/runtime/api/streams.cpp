// Streams, and host functions in them.
#include "runtime/api/arguments.h"
#include "runtime/properties.h"

using namespace warpsim::runtime;

namespace {

void create(Call& call, cudaStream_t* handle, unsigned flags, int priority) {
    require(flags <= cudaStreamNonBlocking);
    cudaStream_t& result = deref(handle);
    result = call.runtime.streams.add(call.runtime.make_stream(flags, std::clamp(priority, kGreatestPriority, 0)));
}

/// What a wait for the stream, or a query, is about.
Clock queued_work(Call& call, cudaStream_t handle) {
    const Stream& stream = call.stream_for_work(handle);
    if (stream.capture) {
        call.fail_capture(
            *stream.capture, cudaErrorStreamCaptureUnsupported,
            {"the stream is being captured, so nothing in it runs", "这个流正在捕获，其中的任务并不会执行"});
    }
    call.forbid_during_capture();
    return &stream == call.runtime.legacy_stream.get() ? call.runtime.predecessors(stream) : stream.clock;
}

void check_stream_attribute(cudaLaunchAttributeID attribute) {
    require(attribute == cudaLaunchAttributeAccessPolicyWindow ||
            attribute == cudaLaunchAttributeSynchronizationPolicy || attribute == cudaLaunchAttributePriority ||
            attribute == cudaLaunchAttributeMemSyncDomain || attribute == cudaLaunchAttributeMemSyncDomainMap);
}

}  // namespace

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
    return api([&](Call& call) { create(call, stream, cudaStreamDefault, 0); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
    return api([&](Call& call) { create(call, stream, flags, 0); });
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
    return api([&](Call& call) { create(call, stream, flags, priority); });
}

// Its queued work still runs.
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
    return api([&](Call& call) { call.runtime.streams.remove(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    return api([&](Call& call) { call.wait(queued_work(call, stream)); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
    return api([&](Call& call) { call.poll(queued_work(call, stream)); });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
    return api([&](Call&) {
        if (least != nullptr) deref(least) = 0;
        if (greatest != nullptr) deref(greatest) = kGreatestPriority;
    });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
    return api([&](Call& call) { deref(priority) = call.stream(stream).priority; });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
    return api([&](Call& call) { deref(flags) = call.stream(stream).flags; });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
    return api([&](Call& call) { deref(id) = call.stream(stream).lane + 1; });
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
    return api([&](Call& call) {
        call.stream(stream);
        deref(device) = 0;
    });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t handle, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue* value) {
    return api([&](Call& call) {
        check_stream_attribute(attribute);
        Stream& stream = call.stream(handle);
        deref(value) = stream.attributes[attribute];
        if (attribute == cudaLaunchAttributePriority) value->priority = stream.priority;
    });
}

cudaError_t cudaStreamSetAttribute(cudaStream_t handle, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue* value) {
    return api([&](Call& call) {
        check_stream_attribute(attribute);
        Stream& stream = call.stream(handle);
        stream.attributes[attribute] = deref(value);
        if (attribute == cudaLaunchAttributePriority)
            stream.priority = std::clamp(value->priority, kGreatestPriority, 0);
    });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
    return api([&](Call& call) {
        call.stream(to).attributes = call.stream(from).attributes;
        call.stream(to).priority = call.stream(from).priority;
    });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t handle, cudaHostFn_t function, void* data) {
    return api([&](Call& call) {
        Stream& stream = call.stream_for_work(handle);
        call.issue(stream, make_host_call({function, data}));
    });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void* data, unsigned flags) {
    return api([&](Call& call) {
        require(callback != nullptr && flags == 0);
        Stream& stream = call.stream_for_work(handle);
        if (stream.capture) {
            fail(cudaErrorStreamCaptureUnsupported,
                 {{"it cannot be captured", "它不能被捕获"}, {"use cudaLaunchHostFunc.", "改用 cudaLaunchHostFunc。"}});
        }
        call.issue(stream, HostCall{[=](cudaError_t status) { callback(handle, status, data); },
                                    {},
                                    warpsim::platform::find_host_object(address_of(data))});
    });
}
