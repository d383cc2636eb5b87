// Host code that resembles the faults in faulty.cu, and is right. No case may cause a finding.
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <fstream>
#include <thread>
#include <vector>

#include "cases.cuh"

#define EXPECT(condition) ((condition) ? void() : (std::printf("line %d: %s\n", __LINE__, #condition), std::exit(1)))

__global__ void signal_host(volatile int* flag) { *flag = 1; }
__global__ void echo(volatile int* box, int rounds) {
    for (int round = 1; round <= rounds; ++round) {
        while (box[0] != round) {
        }
        box[1] = round;
    }
}

struct Shape {
    __host__ __device__ Shape() {}
    int sides;
};

// Host variables lie on both sides of these.
int before[4];
__device__ int device_table[4];
int after[4];
__device__ Shape shape;
__device__ void* workspace;
__device__ __managed__ int* managed_pointer;
__constant__ const int kPrimes[] = {2, 3, 5, 7};
__global__ void use_variables() {
    device_table[threadIdx.x] += kPrimes[threadIdx.x] + shape.sides + (workspace != nullptr);
}

/// Frees its memory after main has returned.
struct Owner {
    ~Owner() { EXPECT(cudaFree(memory) == cudaSuccess); }
    int* memory = nullptr;
} owner;

static bool resets = true;

CASE(other_buffers) {
    int *busy = managed_ints(), *idle = managed_ints(), *host = pinned_ints();
    fill<<<1, 32>>>(busy, 1);
    idle[0] = host[0] = 2;
    EXPECT(idle[0] + host[0] == 4);
}

CASE(other_half_of_a_buffer) {
    int* data = managed_ints(1 << 20);
    fill<<<4, 250>>>(data, 1);
    for (int i = 1000; i < 1 << 20; ++i) data[i] = 2;
    cudaDeviceSynchronize();
    EXPECT(data[999] == 1 && data[1000] == 2);
}

CASE(reading_what_is_only_read) {
    int *in = managed_ints(), *host = pinned_ints(), *out = device_ints();
    copy<<<1, 32>>>(out, in);
    cudaMemcpyAsync(out, host, 256, cudaMemcpyHostToDevice);
    for (int i = 0; i < 64; ++i) EXPECT(in[i] + host[i] == 0);
}

CASE(pipeline_in_chunks) {
    int *host = pinned_ints(400), *data = device_ints(400);
    cudaStream_t streams[4];
    for (int chunk = 0; chunk < 4; ++chunk) {
        streams[chunk] = new_stream();
        for (int i = 0; i < 100; ++i) host[100 * chunk + i] = chunk;
        cudaMemcpyAsync(data + 100 * chunk, host + 100 * chunk, 400, cudaMemcpyHostToDevice, streams[chunk]);
        count<<<1, 10, 0, streams[chunk]>>>(data + 100 * chunk);
        cudaMemcpyAsync(host + 100 * chunk, data + 100 * chunk, 400, cudaMemcpyDeviceToHost, streams[chunk]);
    }
    for (int chunk = 0; chunk < 4; ++chunk) {
        cudaStreamSynchronize(streams[chunk]);
        EXPECT(host[100 * chunk] == chunk + 10 && host[100 * chunk + 99] == chunk);
    }
}

CASE(files_while_work_is_queued) {
    constexpr int kHalf = 10000, kBytes = kHalf * sizeof(int);
    int* data = managed_ints(2 * kHalf);
    std::FILE* file = std::tmpfile();
    const auto queue_work = [&] { fill<<<1, 32>>>(data, 1); };
    data[kHalf] = 42;
    queue_work();
    EXPECT(write(fileno(file), data + kHalf, kBytes) == kBytes);
    queue_work();
    EXPECT(std::fwrite(data + kHalf, 1, kBytes, file) == kBytes);
    std::rewind(file);
    data[kHalf] = 0;
    queue_work();
    EXPECT(read(fileno(file), data + kHalf, kBytes) == kBytes && data[kHalf] == 42);
    queue_work();
    EXPECT(std::fread(data + kHalf, 1, kBytes, file) == kBytes);
    queue_work();
    EXPECT(std::ofstream("/dev/null").write(reinterpret_cast<char*>(data + kHalf), kBytes).flush().good());
}

CASE(every_way_to_wait) {
    int *data = managed_ints(), *other = device_ints(), host;
    cudaStream_t first = new_stream(), second = new_stream();
    cudaEvent_t event = new_event();
    fill<<<1, 32>>>(data, 1);
    cudaMemcpy(&host, other, 4, cudaMemcpyDeviceToHost);
    EXPECT(data[0] == 1);
    fill<<<1, 32, 0, first>>>(data, 2);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    cudaStreamSynchronize(second);
    EXPECT(data[0] == 2);
    fill<<<1, 32, 0, first>>>(data, 3);
    cudaEventRecord(event, first);
    while (cudaEventQuery(event) == cudaErrorNotReady) {
    }
    EXPECT(data[0] == 3);
    fill<<<1, 32, 0, first>>>(data, 4);
    cudaFree(other);
    EXPECT(data[0] == 4);
    fill<<<1, 32, 0, first>>>(data, 5);
    std::thread([&] { cudaStreamSynchronize(first); }).join();
    EXPECT(data[0] == 5 && cudaGetLastError() == cudaSuccess);
}

CASE(output_waited_for_by_polling) {
    EXPECT(std::freopen("/dev/null", "w", stdout) != nullptr);
    speak<<<1, 1>>>();
    while (cudaStreamQuery(nullptr) == cudaErrorNotReady) {
    }
    resets = false;
}

CASE(polling_for_a_time) {
    cudaEvent_t start = new_event(), stop = new_event();
    float ms = -1;
    cudaEventRecord(start);
    cudaEventRecord(stop);
    while (cudaEventElapsedTime(&ms, start, stop) == cudaErrorNotReady) {
    }
    EXPECT(ms >= 0);
}

CASE(events_time_the_host_too) {
    cudaEvent_t start = new_event(), stop = new_event();
    float ms = -1;
    cudaEventRecord(start);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    EXPECT(cudaEventElapsedTime(&ms, start, stop) == cudaSuccess && ms >= 19);
}

CASE(flag_from_a_later_kernel) {
    int* data = managed_ints();
    volatile int* flag = pinned_ints();
    for (int pause : {0, 500}) {
        *flag = 0;
        fill<<<1, 32>>>(data, pause + 1);
        signal_host<<<1, 1>>>(flag);
        std::this_thread::sleep_for(std::chrono::milliseconds(pause));
        while (*flag == 0) {
        }
        EXPECT(data[0] == pause + 1);
    }
}

CASE(host_and_kernel_take_turns) {
    volatile int* box = pinned_ints();
    echo<<<1, 1>>>(box, 5);
    for (int round = 1; round <= 5; ++round) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        box[0] = round;
        while (box[1] != round) {
        }
    }
}

CASE(callback_signals_the_host) {
    static std::atomic<int> seen = 0;
    int* data = managed_ints();
    for (int round = 1; round <= 20; ++round) {
        fill<<<1, 32>>>(data, round);
        cudaLaunchHostFunc(nullptr, [](void* result) { seen = *static_cast<int*>(result); }, data);
        while (seen != round) std::this_thread::yield();
        EXPECT(data[1] == round);
    }
}

CASE(threads_share_one_buffer) {
    int* data = managed_ints(128);
    std::vector<std::thread> threads;
    for (int* own = data; own != data + 128; own += 32) {
        threads.emplace_back([own] {
            cudaStream_t stream = new_stream();
            for (int round = 0; round < 50; ++round) {
                own[0] = round;
                count<<<1, 32, 0, stream>>>(own);
                cudaStreamSynchronize(stream);
                EXPECT(own[0] == round + 32);
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
}

CASE(own_signal_handler) {
    static sigjmp_buf recovery;
    int* data = managed_ints();
    std::signal(SIGSEGV, [](int) { siglongjmp(recovery, 1); });
    fill<<<1, 32>>>(data, 1);
    if (sigsetjmp(recovery, 1) == 0) {
        data[40] = 7;
        std::raise(SIGSEGV);
        EXPECT(false);
    }
    EXPECT(data[40] == 7);
}

/// Runs into a breakpoint, a closed page and a step.
static void meet_the_simulators_signals() {
    int* data = managed_ints();
    EXPECT(cudaMemcpyToSymbol(device_table, before, sizeof device_table) == cudaSuccess);
    fill<<<1, 32>>>(data, 1);
    EXPECT(data[40] == 0);
}

CASE(handlers_set_before_the_first_call) {
    for (const int signal : {SIGSEGV, SIGTRAP}) std::signal(signal, [](int number) { sink = number; });
    meet_the_simulators_signals();
    EXPECT(sink == 0 && std::raise(SIGSEGV) == 0 && sink == SIGSEGV);
    asm volatile("int3");
    EXPECT(sink == SIGTRAP);
}

CASE(all_signals_reset_to_their_defaults) {
    for (int signal = 1; signal < 32; ++signal) std::signal(signal, SIG_DFL);
    meet_the_simulators_signals();
}

CASE(signals_ignored) {
    for (const int signal : {SIGSEGV, SIGTRAP}) EXPECT(std::signal(signal, SIG_IGN) != SIG_ERR);
    meet_the_simulators_signals();
    EXPECT(std::raise(SIGSEGV) == 0 && std::raise(SIGTRAP) == 0);
}

CASE(handlers_set_while_work_is_queued) {
    int* data = managed_ints();
    fill<<<1, 32>>>(data, 1);
    struct sigaction once{}, now{};
    once.sa_sigaction = [](int, siginfo_t* info, void*) { sink = info->si_signo; };
    once.sa_flags = SA_SIGINFO | SA_RESETHAND;
    for (const int signal : {SIGSEGV, SIGTRAP}) sigaction(signal, &once, nullptr);
    EXPECT(data[40] == 0 && sink == 0);
    EXPECT(sigaction(SIGTRAP, nullptr, &now) == 0 && now.sa_sigaction == once.sa_sigaction);
    EXPECT(std::raise(SIGTRAP) == 0 && sink == SIGTRAP);
    EXPECT(sigaction(SIGTRAP, nullptr, &now) == 0 && now.sa_handler == SIG_DFL);
}

CASE(handlers_that_block_all_signals_use_managed_memory) {
    static int* data = managed_ints();
    struct sigaction action{};
    action.sa_handler = [](int) { ++data[40]; };
    sigfillset(&action.sa_mask);
    fill<<<1, 32>>>(data, 1);
    for (const int signal : {SIGUSR1, SIGTRAP})
        EXPECT(sigaction(signal, &action, nullptr) == 0 && std::raise(signal) == 0);
    EXPECT(data[40] == 2);
}

CASE(batch_of_prefetches) {
    void* ranges[] = {managed_ints(), managed_ints(), managed_ints()};
    size_t sizes[] = {256, 256, 256}, starts[] = {0, 2};
    cudaMemLocation places[] = {{cudaMemLocationTypeDevice, 0}, {cudaMemLocationTypeHost, 0}};
    EXPECT(cudaMemPrefetchBatchAsync(ranges, sizes, 3, places, starts, 2, 0, new_stream()) == cudaSuccess);
    for (int i = 0; i < 3; ++i) {
        int place = 7;
        cudaMemRangeGetAttribute(&place, sizeof place, cudaMemRangeAttributeLastPrefetchLocation, ranges[i], sizes[i]);
        EXPECT(place == (i < 2 ? 0 : cudaCpuDeviceId));
    }
}

CASE(more_managed_blocks_than_get_gaps) {
    int* last = nullptr;
    for (int i = 0; i < 9000; ++i) EXPECT(cudaMallocManaged(&last, 256) == cudaSuccess);
    fill<<<1, 64>>>(last, 5);
    cudaDeviceSynchronize();
    EXPECT(last[63] == 5);
}

CASE(device_housekeeping) {
    size_t width = 0;
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    EXPECT(cudaDeviceGetTexture1DLinearMaxWidth(&width, &format, 0) == cudaSuccess && width == 1 << 28);
    EXPECT(cudaDeviceGraphMemTrim(0) == cudaSuccess);
}

CASE(long_queue) {
    int *counter = device_ints(), host = 0;
    for (int i = 0; i < 10000; ++i) count<<<1, 1>>>(counter);
    cudaMemcpy(&host, counter, 4, cudaMemcpyDeviceToHost);
    EXPECT(host == 10000);
}

CASE(freed_in_a_static_destructor) {
    owner.memory = device_ints();
    fill<<<1, 32>>>(owner.memory, 1);
    resets = false;
}

CASE(exit_with_silent_work_pending) {
    int* data;
    cudaMallocAsync(&data, 128, nullptr);
    fill<<<1, 32>>>(data, 1);
    cudaFreeAsync(data, nullptr);
    resets = false;
}

CASE(variables_through_the_runtime) {
    int* address = nullptr;
    for (int round = 0; round < 3; ++round) {
        for (int& value : before) value = round;
        cudaMemcpyToSymbol(device_table, before, sizeof device_table);
        cudaMemcpyToSymbol(shape, &round, sizeof round);
        cudaMemcpyToSymbol(workspace, &address, sizeof address);
        use_variables<<<1, 4>>>();
        cudaMemcpyFromSymbol(after, device_table, sizeof after);
        EXPECT(after[round] == 2 * round + kPrimes[round]);
    }
    cudaGetSymbolAddress(reinterpret_cast<void**>(&address), device_table);
    fill<<<1, 4>>>(address, 9);
    cudaMemcpy(after, address, sizeof after, cudaMemcpyDeviceToHost);
    EXPECT(after[3] == 9 && std::count(before, before + 4, 2) == 4);
}

CASE(allocation_into_a_managed_pointer) {
    EXPECT(cudaMalloc(&managed_pointer, 128) == cudaSuccess);
    fill<<<1, 32>>>(managed_pointer, 1);
}

CASE(files_and_results_beside_variables) {
    std::FILE* file = std::tmpfile();
    EXPECT(std::fprintf(file, "%p %s\n", static_cast<void*>(device_table), "is only an address") > 0);
    std::rewind(file);
    EXPECT(std::fread(before, 1, sizeof before, file) == sizeof before);
    EXPECT(std::ifstream("/dev/zero").read(reinterpret_cast<char*>(after), sizeof after).good());
    EXPECT(cudaGetDeviceCount(after) == cudaSuccess);
}

CASE(all_signals_blocked) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    int* data = managed_ints();
    cudaMemcpyToSymbol(device_table, before, sizeof device_table);
    fill<<<1, 32>>>(data, 1);
    EXPECT(data[40] == 0);
}

CASE(host_buffers_filled_to_the_brim) {
    int *data = device_ints(1 << 16), local[64];
    const auto fetch = [&](void* host, size_t bytes) {
        EXPECT(cudaMemcpy(host, data, bytes, cudaMemcpyDeviceToHost) == cudaSuccess);
    };
    std::vector<std::string> neighbours;
    void* grown = nullptr;
    for (size_t bytes = 1; bytes <= 1 << 18; bytes += bytes / 2 + 1) {
        std::vector<char> vector(bytes);
        void* aligned = std::aligned_alloc(256, (bytes + 255) / 256 * 256);
        grown = std::realloc(grown, bytes);
        fetch(&vector[bytes / 2], bytes - bytes / 2);
        fetch(aligned, bytes);
        fetch(grown, bytes);
        std::free(aligned);
        neighbours.emplace_back(bytes % 100, 'x');
    }
    fetch(local, sizeof local);
    std::thread([&] { fetch(local, sizeof local); }).join();
    thread_local int own[64];
    std::thread([&] { fetch(own, sizeof own); }).join();
    // A mapping may come to lie where a large block was.
    std::free(std::malloc(64 << 20));
    fetch(mmap(nullptr, 64 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1 << 18);
}

static void upload(const void* host, size_t bytes) {
    EXPECT(cudaMemcpy(device_ints(1024), host, bytes, cudaMemcpyHostToDevice) == cudaSuccess);
}

[[gnu::noinline]] static std::array<int, 100> uploaded_result() {
    std::array<int, 100> result{};
    upload(&result, sizeof result);
    return result;
}

[[gnu::noinline]] static void upload_arguments(std::array<int, 50> large, double small, int count) {
    int sized_at_run_time[count];
    upload(&large, sizeof large);
    upload(&small, sizeof small);
    upload(sized_at_run_time, sizeof sized_at_run_time);
    upload(alloca(count), count);
}

CASE(local_variables_of_every_shape) {
    using Row = const volatile short[3];
    struct Pair {
        int* pointer;
        float rest[7];
    } pairs[2] = {};
    Row grid[5] = {};
    int *pointer = nullptr, *pointers[4] = {};
    upload(&pairs[0].pointer, sizeof pairs);
    upload(const_cast<const short*>(&grid[1][0]), 4 * sizeof(Row));
    upload(&pointer, sizeof pointer);
    upload(pointers, sizeof pointers);
    upload_arguments({}, uploaded_result()[0], 40 + sink);
    [] {
        alignas(128) char aligned[300] = {};
        upload(aligned, sizeof aligned);
    }();
}

/// Its arrays and its temporaries, each of another size, may all have one place in the frame.
[[gnu::always_inline]] inline void upload_from_shared_slots() {
    if (sink == 0) {
        const auto& temporary = std::array<int, 400>{sink};
        upload(&temporary, sizeof temporary);
    }
    upload(std::array<int, 300>{}.data(), 300 * sizeof(int));
    {
        const int small[9] = {sink};
        upload(small, sizeof small);
    }
    {
        const int large[200] = {sink};
        upload(large, sizeof large);
    }
    const int last[17] = {sink};
    upload(last, sizeof last);
}

CASE(local_variables_that_share_a_slot) { upload_from_shared_slots(); }

[[gnu::optimize("O2"), gnu::noinline]] static void optimised_by_an_attribute() { upload_from_shared_slots(); }

CASE(local_variables_of_one_optimised_function) { optimised_by_an_attribute(); }

CASE(buffers_where_freed_ones_were) {
    for (int round = 0; round < 100; ++round) {
        const size_t bytes = size_t{1 + round % 5U} << 22;
        char* host = static_cast<char*>(std::malloc(bytes));
        host[bytes / 2] = 1;
        upload(host + bytes - 4096, 4096);
        std::free(host);
    }
    // This goes on after the simulator has left realloc to the allocator.
    int* grown = nullptr;
    for (int count = 1; count <= 100'000; ++count) {
        grown = static_cast<int*>(std::realloc(grown, count * sizeof(int)));
        grown[count - 1] = count;
        if (count % 5000 == 0) upload(grown + count - 1024, 4096);
    }
    EXPECT(grown[0] == 1 && grown[4999] == 5000);
    std::free(grown);
}

CASE(copies_within_one_buffer) {
    int* data = device_ints();
    cudaMemcpy(data + 32, data, 128, cudaMemcpyDeviceToDevice);
    cudaMemcpy2D(data + 4, 32, data, 32, 16, 8, cudaMemcpyDeviceToDevice);
    void *to[] = {data + 16, data + 32}, *from[] = {data, data};
    size_t bytes[] = {64, 64}, start = 0;
    cudaMemcpyAttributes attributes{cudaMemcpySrcAccessOrderStream};
    cudaDeviceSynchronize();
    EXPECT(cudaMemcpyBatchAsync(to, from, bytes, 2, &attributes, &start, 1, new_stream()) == cudaSuccess);
}

CASE(memory_on_both_sides_fits_any_direction) {
    int *data = device_ints(), *managed = managed_ints(), *pinned = pinned_ints();
    cudaMemcpy(data, managed, 256, cudaMemcpyHostToDevice);
    cudaMemcpy(data, pinned, 256, cudaMemcpyDeviceToDevice);
    cudaMemcpy(managed, data, 256, cudaMemcpyDeviceToHost);
    cudaMemcpy(pinned, managed, 256, cudaMemcpyHostToHost);
}

CASE(pageable_source_goes_before_the_wait) {
    int *data = device_ints(1 << 22), last = 0;
    for (const size_t count : {size_t{64}, size_t{1} << 22}) {
        cudaMemcpyAsync(data, std::vector<int>(count, 7).data(), count * sizeof(int), cudaMemcpyHostToDevice);
        cudaMemcpy(&last, data + count - 1, sizeof last, cudaMemcpyDeviceToHost);
        EXPECT(last == 7);
    }
}

CASE(graph_uses_a_frame_that_is_still_there) {
    int *data = device_ints(), in = 0, out = 0;
    const cudaGraphExec_t exec = captured([&](cudaStream_t stream) {
        cudaMemcpyAsync(data, &in, sizeof in, cudaMemcpyHostToDevice, stream);
        cudaMemcpyAsync(&out, data, sizeof out, cudaMemcpyDeviceToHost, stream);
        cudaLaunchHostFunc(stream, [](void* value) { ++*static_cast<int*>(value); }, &out);
    });
    in = 1;
    run(exec);
    EXPECT(out == 2);
    in = 5;
    std::thread(run, exec).join();
    EXPECT(out == 6);
}

CASE(stream_ordered_memory_handed_on_with_events) {
    int* data;
    cudaStream_t first = new_stream(), second = new_stream();
    cudaEvent_t event = new_event();
    cudaMallocAsync(&data, 128, first);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    fill<<<1, 32, 0, second>>>(data, 1);
    cudaEventRecord(event, second);
    cudaStreamWaitEvent(first, event);
    cudaFreeAsync(data, first);
    const cudaGraphExec_t exec = captured([&](cudaStream_t stream) {
        cudaMallocAsync(&data, 128, stream);
        fill<<<1, 32, 0, stream>>>(data, 1);
        cudaFreeAsync(data, stream);
    });
    for (cudaStream_t stream : {first, second, first}) cudaGraphLaunch(exec, stream);
}

CASE(large_managed_buffer_over_many_launches) {
    constexpr int kCount = 1 << 20;
    int* data = managed_ints(kCount);
    for (int round = 1; round <= 100; ++round) {
        data[kCount - round] = round;
        count<<<1, 1>>>(data);
        cudaDeviceSynchronize();
        EXPECT(data[0] == round && data[kCount - 1] == 1);
    }
}

CASE(read_only_memory_is_read_and_written_by_the_host) {
    std::vector<int> host(64, 1), other(64, 2);
    int* data = device_ints();
    cudaHostRegister(host.data(), 256, cudaHostRegisterReadOnly);
    cudaMemcpy(host.data(), other.data(), 256, cudaMemcpyHostToHost);
    cudaMemcpy(data, host.data(), 256, cudaMemcpyHostToDevice);
    copy<<<1, 32>>>(data, host.data());
    cudaHostUnregister(host.data());
    cudaMemcpy(host.data(), data, 256, cudaMemcpyDeviceToHost);
    cudaHostRegister(host.data(), 256, cudaHostRegisterDefault);
    count<<<1, 1>>>(host.data());
    cudaHostUnregister(host.data());
    EXPECT(host[0] == 3);
}

CASE(freed_registered_memory_that_no_kernel_uses) {
    int local[32] = {};
    void* host = std::malloc(256);
    cudaHostRegister(local, sizeof local, cudaHostRegisterMapped);
    cudaHostRegister(host, 256, cudaHostRegisterMapped);
    std::free(host);
    fill<<<1, 32>>>(local, 1);
    EXPECT(cudaHostUnregister(host) == cudaSuccess && cudaHostUnregister(local) == cudaSuccess && local[31] == 1);
}

CASE(host_functions_in_their_order) {
    const auto add_one = [](void* value) { ++*static_cast<int*>(value); };
    int* data = managed_ints();
    const cudaStream_t streams[] = {new_stream(), new_stream()};
    const cudaEvent_t event = new_event();
    // Each stream has its own word of the page.
    for (int round = 0; round < 20; ++round) {
        count<<<1, 1, 0, streams[round % 2]>>>(data + round % 2);
        cudaLaunchHostFunc(streams[round % 2], add_one, data + round % 2);
    }
    // They hand one word back and forth.
    for (int round = 0; round < 10; ++round) {
        count<<<1, 1, 0, streams[0]>>>(data + 2);
        cudaEventRecord(event, streams[0]);
        cudaStreamWaitEvent(streams[1], event);
        cudaLaunchHostFunc(streams[1], add_one, data + 2);
        cudaEventRecord(event, streams[1]);
        cudaStreamWaitEvent(streams[0], event);
    }
    // Both only read.
    copy<<<1, 1, 0, streams[0]>>>(data + 4, data + 3);
    cudaLaunchHostFunc(streams[1], [](void* value) { sink = *static_cast<int*>(value); }, data + 3);
    cudaDeviceSynchronize();
    EXPECT(data[0] == 20 && data[1] == 20 && data[2] == 20);
}

CASE(graph_edges_follow_removals) {
    cudaGraph_t graph;
    cudaGraphNode_t nodes[5], found[5];
    cudaGraphCreate(&graph, 0);
    for (cudaGraphNode_t& node : nodes) cudaGraphAddEmptyNode(&node, graph, nullptr, 0);
    for (int i = 4; i > 0; --i) cudaGraphAddDependencies(graph, nodes, nodes + i, nullptr, 1);
    cudaGraphDestroyNode(nodes[2]);
    cudaGraphRemoveDependencies(graph, nodes, nodes + 3, nullptr, 1);
    size_t count = 5;
    cudaGraphNodeGetDependentNodes(nodes[0], found, nullptr, &count);
    EXPECT(count == 2 && found[0] == nodes[1] && found[1] == nodes[4]);
    cudaGraphDestroyNode(nodes[0]);
    count = 5;
    cudaGraphGetRootNodes(graph, found, &count);
    EXPECT(count == 3 && found[0] == nodes[1] && found[1] == nodes[3] && found[2] == nodes[4]);
}

static void round_trip(void* host, size_t bytes) {
    void* data;
    cudaMalloc(&data, bytes);
    std::fill_n(static_cast<char*>(host), bytes, 7);
    cudaMemcpy(data, host, bytes, cudaMemcpyHostToDevice);
    EXPECT(cudaMemcpy(host, data, bytes, cudaMemcpyDeviceToHost) == cudaSuccess);
    cudaFree(data);
}

CASE(allocators_threads_and_a_static_destructor) {
    struct alignas(256) Wide {
        char bytes[4096];
    };
    static struct Last {
        std::vector<char> bytes = std::vector<char>(5000);
        ~Last() { round_trip(bytes.data(), bytes.size()); }
    } last;
    const auto work = [] {
        void *aligned = nullptr, *grown = nullptr;
        for (size_t bytes = 64; bytes < 1 << 20; bytes *= 3) {
            EXPECT(posix_memalign(&aligned, 4096, bytes) == 0);
            Wide* wide = new Wide[2];
            round_trip(aligned, bytes);
            round_trip(wide, 2 * sizeof(Wide));
            round_trip(grown = std::realloc(grown, bytes), bytes);
            delete[] wide;
            std::free(aligned);
        }
        std::free(grown);
    };
    std::thread threads[] = {std::thread(work), std::thread(work), std::thread(work)};
    for (std::thread& thread : threads) thread.join();
}

CASE(children_that_leave_the_device_alone) {
    fill<<<1, 32>>>(managed_ints(), 1);
    int status = 1;
    if (fork() == 0) _exit(0);
    EXPECT(wait(&status) > 0 && status == 0 && std::system("true") == 0);
}

CASE(fork_before_the_first_call) {
    int version = 0, status = 1;
    cudaRuntimeGetVersion(&version);
    const pid_t child = fork();
    fill<<<1, 32>>>(device_ints(), 1);
    EXPECT(cudaDeviceSynchronize() == cudaSuccess);
    EXPECT(child == 0 || (wait(&status) == child && status == 0));
}

namespace algebra {
template <typename T, int kSize, typename Allocator = std::allocator<T>>
struct vector {
    T elements[kSize];
};
}  // namespace algebra

CASE(part_of_a_vector_that_holds_its_elements) {
    algebra::vector<int, 16> local{};
    EXPECT(cudaMemcpy(device_ints(), local.elements, 4 * sizeof(int), cudaMemcpyHostToDevice) == cudaSuccess);
}

CASE(large_blocks_under_a_limit_on_addresses) {
    cudaFree(nullptr);
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlimit limit{pages * getpagesize() + (1 << 30), RLIM_INFINITY};
    EXPECT(setrlimit(RLIMIT_AS, &limit) == 0);
    for (int round = 0; round < 40; ++round) {
        void* volatile block = std::malloc(100 << 20);
        EXPECT(block != nullptr);
        std::free(block);
    }
}

int main(int /*argc*/, char** argv) {
    cases.at(argv[1])();
    if (resets) EXPECT(cudaDeviceReset() == cudaSuccess);
}
