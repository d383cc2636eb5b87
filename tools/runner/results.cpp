#include "runner/results.h"

#include <algorithm>
#include <cstdlib>

namespace runner {
namespace {

fs::path pass_file(const Spec& spec) { return spec.work_dir / ".passed"; }

std::string json_string(const std::string& text) {
    constexpr std::string_view kHexDigits = "0123456789abcdef";
    std::string json = "\"";
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        if (byte < 0x20 || character == '"' || character == '\\') {
            json += {'\\', 'u', '0', '0', kHexDigits[byte / 16], kHexDigits[byte % 16]};
        } else {
            json += character;
        }
    }
    return json + "\"";
}

std::string json_list(Lines items) {
    for (std::string& item : items) item = json_string(item);
    return "[" + join(items, ", ") + "]";
}

std::string name_of(Status status) {
    if (status == Status::kPassed) return "passed";
    return status == Status::kFailed ? "failed" : "skipped";
}

std::string mode_of(const Spec& spec) {
    if (!spec.fails_to_compile.empty()) return "fails-to-compile";
    return spec.finds.empty() ? spec.output : "finds";
}

}  // namespace

std::string fingerprint(const Spec& spec) {
    const char* device = std::getenv("HELLO_DEVICE");
    std::string text = device != nullptr ? device : "";
    const fs::path runtime = spec.warpsim.parent_path() / "../lib/warpsim/libcudart.so.13";
    const fs::path guide = spec.warpsim.parent_path() / "../share/warpsim/guide.json";
    const fs::path self = "/proc/self/exe";
    for (const fs::path& file :
         {spec.file, spec.compiler_words(), spec.expected_output(), spec.warpsim, runtime, guide, self}) {
        std::error_code absent;  // an absent file has a fixed time and size, which is a state like any other
        text += " " + std::to_string(fs::last_write_time(file, absent).time_since_epoch().count());
        text += ":" + std::to_string(fs::file_size(file, absent));
    }
    return text;
}

void record(const Spec& spec, const Verdict& verdict, const std::string& fingerprint_before) {
    const Lines fields{
        "\"status\": " + json_string(name_of(verdict.status)),
        "\"runner\": " + json_string(verdict.runner),
        "\"mode\": " + json_string(mode_of(spec)),
        "\"output\": " + json_string(spec.output),
        "\"kind\": " + (spec.finds.empty() ? "null" : json_string(spec.finds)),
        "\"reason\": " + (verdict.status == Status::kSkipped ? json_string(verdict.message) : "null"),
        "\"sources\": " + json_list(spec.sources),
        "\"args\": " + json_list(spec.args),
        "\"options\": " + json_list(spec.options),
        "\"needs\": " + json_list(spec.needs),
    };
    write_file(spec.work_dir / "result.json", "{" + join(fields, ",\n ") + "}\n");
    if (verdict.status == Status::kPassed) write_file(pass_file(spec), fingerprint_before);
}

bool passed_and_unchanged(const Spec& spec) {
    return fs::exists(pass_file(spec)) && read_file(pass_file(spec)) == fingerprint(spec);
}

Lines finding_kinds(const std::string& report) {
    // Follows JSON's strings and nesting just far enough to find the values at findings[].kind.
    Lines kinds;
    Lines keys;  // the latest key of each open object
    std::string last_string;
    char last_mark = 0;
    for (size_t at = 0; at < report.size(); ++at) {
        const char character = report[at];
        if (character == '"') {
            const size_t start = ++at;
            while (at < report.size() && report[at] != '"') at += report[at] == '\\' ? 2 : 1;
            last_string = report.substr(start, at - start);
            if (last_mark == ':' && keys == Lines{"findings", "kind"}) kinds.push_back(last_string);
        } else if (character == '{') {
            keys.emplace_back();
        } else if (character == '}' && !keys.empty()) {
            keys.pop_back();
        } else if (character == ':' && !keys.empty()) {
            keys.back() = last_string;
        }
        if (std::string_view("{}[]:,\"").find(character) != std::string_view::npos) last_mark = character;
    }
    return kinds;
}

}  // namespace runner
