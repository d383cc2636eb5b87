// Values are compared here. Whatever needs warpsim's report is only written down, for the judge to decide.
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include "compare.h"
#include "grader.cuh"
#include "journal.h"
#include "memory.h"

namespace grader {
namespace {

template <typename T>
std::string shown(T value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string element(std::string name, int index, int columns) {
    if (columns != 0) name.append("[").append(shown(index / columns)).append("]");
    return name.append("[").append(shown(columns != 0 ? index % columns : index)).append("]");
}

template <typename T>
bool is_unwritten(T value) {
    unsigned bits = 0;
    std::memcpy(&bits, &value, sizeof value);
    return bits == kUnwritten;
}

template <typename T>
void compare(const char* name, const T* source, const Array<T>& want, double tolerance) {
    record("compared");
    std::vector<T> got(want.size);
    if (!fetch(got.data(), source, want.bytes)) return;
    int first = 0;
    int wrong = 0;
    for (int i = 0; i < want.size; ++i) {
        if (!hello::is_close(got[i], want[i], tolerance) && wrong++ == 0) first = i;
    }
    if (wrong == 0) return;
    record("wrong", {{"name", element(name, first, want.columns)},
                     {"got", is_unwritten(got[first]) ? "" : shown(got[first])},
                     {"want", shown(want[first])},
                     {"count", wrong},
                     {"size", want.size}});
}

void compare(const char* name, const std::string& got, const std::string& want) {
    record("compared");
    if (got != want) record("wrong", {{"name", name}, {"got", got}, {"want", want}, {"count", 1}, {"size", 1}});
}

void limit(const char* relation, const char* counter, long long value) {
    record("limit", {{"relation", relation}, {"counter", counter}, {"value", value}});
}

}  // namespace

void expect_equal(const char* name, const int* got, const Array<int>& want) { compare(name, got, want, 0); }

void expect_equal(const char* name, const unsigned* got, const Array<unsigned>& want) { compare(name, got, want, 0); }

void expect_equal(const char* name, const unsigned char* got, const Array<unsigned char>& want) {
    compare(name, got, want, 0);
}

void expect_equal(const char* name, const float* got, const Array<float>& want, double tolerance) {
    compare(name, got, want, tolerance);
}

void expect_equal(const char* name, long long got, long long want) { compare(name, shown(got), shown(want)); }

void expect_status(const char* name, cudaError_t got, cudaError_t want) {
    compare(name, cudaGetErrorName(got), cudaGetErrorName(want));
}

void want_line(const char* text) { record("line", {{"text", text}}); }

void expect_printed() {
    std::fflush(stdout);
    record("compared");
    record("printed", {{"bytes", lseek(STDOUT_FILENO, 0, SEEK_CUR)}});
}

void expect_on_device() { record("on-device"); }

void expect_parallel(int threads) {
    if (threads == 0) return;  // an empty array needs no launch
    expect_on_device();
    record("parallel", {{"threads", threads}});
}

void expect_at_most(const char* counter, long long value) { limit("at-most", counter, value); }

void expect_at_least(const char* counter, long long value) { limit("at-least", counter, value); }

void expect_exactly(const char* counter, long long value) { limit("exactly", counter, value); }

void expect_not_in_ptx(const char* part) { record("not-in-ptx", {{"part", part}}); }

void provoke(const char* kind) { record("provoked", {{"kind", kind}}); }

void measure(const char* counter, long long value) { record("measured", {{"counter", counter}, {"value", value}}); }

}  // namespace grader
