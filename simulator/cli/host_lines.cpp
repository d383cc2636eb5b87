#include "cli/host_lines.h"

#include <cpptrace/basic.hpp>
#include <cpptrace/utils.hpp>

#include "cli/files.h"
#include "report/names.h"

namespace warpsim::cli {
namespace {

/// The simulator, the C library and their like hold no line of the reader's, and reading them takes time.
bool is_system_object(const fs::path& object) {
    const std::string name = object.filename();
    return name.starts_with("libcudart.so") || name.starts_with("libc.so") || name.starts_with("libstdc++.so") ||
           name.starts_with("ld-linux");
}

/// nvcc gives each kernel a host function of the same name and at the same line, which calls
/// __device_stub_<mangled name>. A launch is the line that called that function.
bool is_kernel_of_stub(const std::string& function, const std::string& stub) {
    std::string name = report::without_signature(function);
    name = name.substr(0, name.find('<'));
    name = name.substr(name.rfind(':') + 1);
    return !name.empty() && stub.find(std::to_string(name.size()) + name) != std::string::npos;
}

}  // namespace

const std::vector<HostLines::Call>& HostLines::calls_at(const Frame& frame) {
    const auto [entry, is_new] = calls_.try_emplace(frame);
    if (is_new && !is_system_object(frame.first)) {
        cpptrace::absorb_trace_exceptions(true);
        const cpptrace::object_trace trace{{{frame.second, frame.second, frame.first}}};
        for (const cpptrace::stacktrace_frame& call : trace.resolve()) {
            entry->second.push_back({{full_path(call.filename), call.line.value_or(0)}, call.symbol});
        }
    }
    return entry->second;
}

std::optional<SourceLine> HostLines::resolve(const std::vector<Frame>& stack) {
    std::string stub;
    for (const Frame& frame : stack) {
        for (const Call& call : calls_at(frame)) {
            if (call.function.find("__device_stub_") != std::string::npos) {
                stub += call.function;
            } else if (!stub.empty() && is_kernel_of_stub(call.function, std::exchange(stub, ""))) {
                continue;
            } else if (call.place.line != 0 && sources_.is_readers(call.place.file) &&
                       !sources_.is_helper(call.place.file)) {
                return call.place;
            }
        }
    }
    return std::nullopt;
}

}  // namespace warpsim::cli
