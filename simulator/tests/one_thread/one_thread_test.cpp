// The runtime, embedded as a web page would embed it: no thread, no page protection, and a journal in memory.
#include <gtest/gtest.h>
#include <pthread.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>
#include <sstream>
#include <thread>

#include "program.h"
#include "report/memory_journal.h"
#include "runtime/embedding.h"

namespace {

using nlohmann::json;
using warpsim::report::Kind;
using Numbers = std::vector<int>;
using Kinds = std::vector<Kind>;

constexpr std::size_t kBytes = kCount * sizeof(int);

int threads_asked_for = 0;

struct Embedder {
    warpsim::report::MemoryJournal journal;
    warpsim::report::ProgressDisplay progress;
    warpsim::report::Session session{
        {.ptx_paths = {PROGRAM_MODULE ".ptx"}, .resource_paths = {PROGRAM_MODULE ".resources"}, .threads = 4},
        journal,
        progress};
};

Embedder& embedder() {
    static auto* const made = new Embedder;
    return *made;
}

}  // namespace

warpsim::report::Session& warpsim::runtime::current_session() { return embedder().session; }

// Takes the place of the C library's, for the C++ library too.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" __attribute__((visibility("default"))) int pthread_create(pthread_t* /*thread*/,
                                                                     const pthread_attr_t* /*attributes*/,
                                                                     void* (* /*start*/)(void*),
                                                                     void* /*argument*/) noexcept {
    ++threads_asked_for;
    return EAGAIN;
}

namespace {

/// 0, 1, 2 and so on, times `factor`, plus `amount`.
Numbers ramp(int amount = 0, int factor = 1) {
    Numbers numbers(kCount);
    for (int i = 0; i < kCount; ++i) numbers[i] = i * factor + amount;
    return numbers;
}

class Embedded : public testing::Test {
protected:
    void SetUp() override {
        threads_asked_for = 0;
        ASSERT_EQ(cudaMalloc(reinterpret_cast<void**>(&data_), kBytes), cudaSuccess);
        ASSERT_EQ(cudaMemcpy(data_, ramp().data(), kBytes, cudaMemcpyHostToDevice), cudaSuccess);
        ASSERT_EQ(cudaStreamCreate(&stream_), cudaSuccess);
    }

    void TearDown() override {
        cudaFree(data_);
        EXPECT_EQ(threads_asked_for, 0);
        EXPECT_EQ(kinds_found(), kinds_due_) << new_records();
    }

    Numbers download() const {
        Numbers numbers(kCount);
        EXPECT_EQ(cudaMemcpy(numbers.data(), data_, kBytes, cudaMemcpyDeviceToHost), cudaSuccess);
        return numbers;
    }

    std::string new_records() const { return embedder().journal.text().substr(earlier_text_); }

    std::vector<json> records(std::string_view type) const {
        std::vector<json> found;
        std::istringstream lines(new_records());
        for (std::string line; std::getline(lines, line);) {
            if (const json record = json::parse(line); record.at("record") == type) found.push_back(record);
        }
        return found;
    }

    /// Without the consequences of others, such as the uninitialised read that comes of a race.
    Kinds kinds_found() const {
        std::set<Kind> kinds;
        for (const json& finding : records("finding")) kinds.insert(finding.at("kind").get<Kind>());
        for (const json& finding : records("finding")) {
            const auto is_cause = [&](Kind other) {
                return other != finding.at("kind").get<Kind>() && kinds.contains(other);
            };
            if (std::ranges::any_of(finding.at("gives_way_to").get<Kinds>(), is_cause))
                kinds.erase(finding.at("kind").get<Kind>());
        }
        return {kinds.begin(), kinds.end()};
    }

    const std::size_t earlier_text_ = embedder().journal.text().size();
    Kinds kinds_due_;
    int* data_ = nullptr;
    cudaStream_t stream_ = nullptr;
};

TEST(TheTest, WouldNoticeAThread) {
    threads_asked_for = 0;
    EXPECT_THROW(std::thread([] {}).join(), std::system_error);
    EXPECT_EQ(threads_asked_for, 1);
}

TEST_F(Embedded, CopiesAndLaunches) {
    scale_by_constant(data_, 3);
    add(data_, 5);
    EXPECT_EQ(download(), ramp(5, 3));
    EXPECT_EQ(records("launch").size(), 2U);
    EXPECT_EQ(records("launch").at(1).at("kernel"), "add_kernel");
}

TEST_F(Embedded, WorkRunsOnlyOnceTheHostWaits) {
    int* managed = nullptr;
    ASSERT_EQ(cudaMallocManaged(reinterpret_cast<void**>(&managed), kBytes), cudaSuccess);
    std::iota(managed, managed + kCount, 0);
    add(managed, 1, stream_);
    EXPECT_TRUE(records("launch").empty());
    ASSERT_EQ(cudaStreamSynchronize(stream_), cudaSuccess);
    EXPECT_EQ(Numbers(managed, managed + kCount), ramp(1));
    EXPECT_EQ(cudaFree(managed), cudaSuccess);
}

TEST_F(Embedded, AnEventOrdersTwoStreams) {
    cudaStream_t other = nullptr;
    cudaEvent_t start = nullptr, added = nullptr;
    int* pinned = nullptr;
    ASSERT_EQ(cudaMallocHost(reinterpret_cast<void**>(&pinned), kBytes), cudaSuccess);
    cudaStreamCreate(&other);
    cudaEventCreate(&start);
    cudaEventCreate(&added);
    cudaEventRecord(start, stream_);
    add(data_, 7, stream_);
    cudaEventRecord(added, stream_);
    cudaStreamWaitEvent(other, added, 0);
    cudaMemcpyAsync(pinned, data_, kBytes, cudaMemcpyDeviceToHost, other);
    ASSERT_EQ(cudaStreamSynchronize(other), cudaSuccess);
    EXPECT_EQ(Numbers(pinned, pinned + kCount), ramp(7));
    float milliseconds = 0;
    EXPECT_EQ(cudaEventElapsedTime(&milliseconds, start, added), cudaSuccess);
    EXPECT_GT(milliseconds, 0);
    EXPECT_EQ(cudaFreeHost(pinned), cudaSuccess);
}

TEST_F(Embedded, PollingMakesProgress) {
    add(data_, 1, stream_);
    EXPECT_EQ(cudaStreamQuery(stream_), cudaErrorNotReady);
    EXPECT_EQ(cudaStreamQuery(stream_), cudaSuccess);
    cudaEvent_t event = nullptr;
    cudaEventCreate(&event);
    add(data_, 1, stream_);
    cudaEventRecord(event, stream_);
    EXPECT_EQ(cudaEventQuery(event), cudaErrorNotReady);
    EXPECT_EQ(cudaEventQuery(event), cudaSuccess);
    EXPECT_EQ(records("launch").size(), 2U);
    EXPECT_EQ(download(), ramp(2));
}

TEST_F(Embedded, AHostFunctionRunsInItsPlaceDuringTheWait) {
    int* pinned = nullptr;
    ASSERT_EQ(cudaMallocHost(reinterpret_cast<void**>(&pinned), kBytes), cudaSuccess);
    std::iota(pinned, pinned + kCount, 0);
    const auto twice = [](void* data) {
        for (int& number : std::span(static_cast<int*>(data), kCount)) number *= 2;
    };
    add(pinned, 1, stream_);
    cudaLaunchHostFunc(stream_, twice, pinned);
    add(pinned, 10, stream_);
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    EXPECT_EQ(Numbers(pinned, pinned + kCount), ramp(12, 2));
    EXPECT_EQ(cudaFreeHost(pinned), cudaSuccess);
}

TEST_F(Embedded, OnlyTheHostFunctionIsForbiddenToCallCuda) {
    cudaError_t inside = cudaSuccess;
    cudaLaunchHostFunc(
        stream_, [](void* result) { *static_cast<cudaError_t*>(result) = cudaDeviceSynchronize(); }, &inside);
    EXPECT_EQ(cudaStreamSynchronize(stream_), cudaSuccess);
    EXPECT_EQ(inside, cudaErrorNotPermitted);
    EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    kinds_due_ = {Kind::api_error};
}

TEST_F(Embedded, AGraphIsCapturedAndLaunchedTwice) {
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t exec = nullptr;
    int calls = 0;
    ASSERT_EQ(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal), cudaSuccess);
    add(data_, 1, stream_);
    cudaLaunchHostFunc(stream_, [](void* count) { ++*static_cast<int*>(count); }, &calls);
    add(data_, 10, stream_);
    ASSERT_EQ(cudaStreamEndCapture(stream_, &graph), cudaSuccess);
    ASSERT_EQ(cudaGraphInstantiate(&exec, graph, 0), cudaSuccess);
    cudaGraphLaunch(exec, stream_);
    cudaGraphLaunch(exec, stream_);
    EXPECT_EQ(download(), ramp(22));
    EXPECT_EQ(calls, 2);
}

TEST_F(Embedded, AFullQueueEmptiesItself) {
    constexpr int kMoreThanFit = 5000;
    int calls = 0;
    for (int i = 0; i < kMoreThanFit; ++i) {
        cudaLaunchHostFunc(stream_, [](void* count) { ++*static_cast<int*>(count); }, &calls);
    }
    EXPECT_GT(calls, 0);
    EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    EXPECT_EQ(calls, kMoreThanFit);
}

TEST_F(Embedded, FreedPinnedMemoryIsNotTakenForTheHostsOwn) {
    void* pinned = nullptr;
    ASSERT_EQ(cudaMallocHost(&pinned, kBytes), cudaSuccess);
    ASSERT_EQ(cudaFreeHost(pinned), cudaSuccess);
    EXPECT_EQ(download(), ramp());
    EXPECT_EQ(cudaMemcpy(pinned, data_, kBytes, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
    kinds_due_ = {Kind::use_after_free};
}

TEST_F(Embedded, TheHostMayOverwriteUndefinedValuesUnseen) {
    int* managed = nullptr;
    ASSERT_EQ(cudaMallocManaged(reinterpret_cast<void**>(&managed), kBytes), cudaSuccess);
    add(managed, 1);
    cudaDeviceSynchronize();
    std::iota(managed, managed + kCount, 0);
    add(managed, 1);
    cudaMemcpy(data_, managed, kBytes, cudaMemcpyDefault);
    EXPECT_EQ(download(), ramp(1));
    EXPECT_EQ(cudaFree(managed), cudaSuccess);
}

TEST_F(Embedded, ADoubleFreeIsExplainedWithoutCallStacks) {
    void* twice = nullptr;
    ASSERT_EQ(cudaMalloc(&twice, kBytes), cudaSuccess);
    EXPECT_EQ(cudaFree(twice), cudaSuccess);
    EXPECT_EQ(cudaFree(twice), cudaErrorInvalidValue);
    EXPECT_NE(new_records().find("freed already"), std::string::npos);
    kinds_due_ = {Kind::api_error};
}

TEST_F(Embedded, TheProgramMayEndInsideAHostFunction) {
    const auto end = [](void* /*unused*/) {
        const std::uint64_t before = embedder().journal.tallies().launches;
        warpsim::runtime::end_program(1);
        std::_Exit(static_cast<int>(embedder().journal.tallies().launches - before));
    };
    const auto run = [&] {
        cudaLaunchHostFunc(stream_, end, nullptr);
        add(data_, 1, cudaStreamPerThread);
        cudaStreamSynchronize(stream_);
    };
    EXPECT_EXIT(run(), testing::ExitedWithCode(1), "");
}

TEST_F(Embedded, ARaceIsFoundAndItsRepeatsAreTallied) {
    mirror_without_barrier(data_);
    cudaDeviceSynchronize();
    const std::vector<json> first = records("finding");
    ASSERT_FALSE(first.empty());
    const std::uint64_t& count = embedder().journal.tallies().counts.at(first[0].at("slot"));
    const std::uint64_t once = count;
    mirror_without_barrier(data_);
    cudaDeviceSynchronize();
    EXPECT_GT(count, once);
    kinds_due_ = {Kind::race};
}

TEST_F(Embedded, AnOverrunIsFoundAtItsLine) {
    overrun(data_);
    cudaDeviceSynchronize();
    const json place = records("finding").at(0).at("locations").at(0);
    EXPECT_TRUE(place.at("file").get<std::string>().ends_with("program.cu"));
    EXPECT_EQ(place.at("line"), 14);
    kinds_due_ = {Kind::out_of_bounds};
}

// Last, since it ends the program.
TEST_F(Embedded, TheEndRunsWhatIsLeftAndFindsLeaks) {
    add(data_, 1, stream_);
    warpsim::runtime::end_program(0);
    EXPECT_EQ(records("launch").size(), 1U);
    kinds_due_ = {Kind::leak};
}

}  // namespace
