#include "cli/page.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/files.h"
#include "cli/sections.h"

namespace warpsim::cli {
namespace {

using nlohmann::json;

constexpr std::string_view kTemplate =
#include "page_template.inc"
    ;
constexpr std::size_t kMostFindings = 100;

json pair_of(const Text& text) { return json::array({text.en, text.zh}); }

/// With no "<" in it, the JSON cannot close its element, whatever a source file says.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char& c : text) result += c == '<' ? "\\u003c" : std::string_view(&c, 1);
    return result;
}

class PageData {
public:
    explicit PageData(Sources& sources) : sources_(sources) {}

    /// The page refers to a file by its place in the list.
    std::size_t number_of(const std::string& path) {
        if (std::ranges::count(paths_, path) == 0) paths_.push_back(path);
        return std::ranges::find(paths_, path) - paths_.begin();
    }

    json files() {
        json all = json::array();
        for (const std::string& path : paths_) {
            all.push_back({{"name", fs::path(path).filename().string()}, {"lines", sources_.lines(path)}});
        }
        return all;
    }

    json describe(const Finding& finding) {
        json places = json::array(), notes = json::array();
        for (const Place& place : finding.places)
            places.push_back({{"at", at(place)}, {"label", pair_of(place.label)}});
        for (const Text& note : finding.notes) notes.push_back(pair_of(note));
        json entry{{"kind", name_of(finding.kind)},
                   {"is_error", finding.is_error},
                   {"message", pair_of(finding.message)},
                   {"context", pair_of(finding.context)},
                   {"places", places},
                   {"notes", notes},
                   {"help", pair_of(finding.help)},
                   {"count", finding.count}};
        if (const Section* section = section_for(name_of(finding.kind))) {
            entry["section"] = json::array({section->english, section->chinese});
        }
        return entry;
    }

    json describe(const Launch& launch, std::size_t number) {
        json entry = json::parse(launch.trace);
        number_files(entry);
        entry.update({{"number", number}, {"kernel", launch.kernel}, {"grid", launch.grid}, {"block", launch.block}});
        entry["counts"] = launch.counts.values;
        entry["lines"] = json::array();
        for (const auto& [place, counts] : launch.line_counts) {
            entry["lines"].push_back({{"at", at(place)}, {"counts", counts.values}});
        }
        return entry;
    }

private:
    json at(const SourceLine& place) { return {number_of(place.file), place.line}; }

    void number_files(json& node) {
        if (node.is_object() && node.contains("at") && !node["at"].is_null()) node["at"][0] = number_of(node["at"][0]);
        for (json& child : node) {
            if (child.is_structured()) number_files(child);
        }
    }

    Sources& sources_;
    std::vector<std::string> paths_;
};

}  // namespace

std::string run_page(const Run& run, const std::vector<std::string>& inputs, Sources& sources) {
    PageData page(sources);
    for (const fs::path input : inputs) {
        if (input.extension() == ".cu") page.number_of(full_path(input));
    }
    json launches = json::array(), findings = json::array();
    for (std::size_t i = 0; i < run.launches.size(); ++i) {
        if (!run.launches[i].trace.empty()) launches.push_back(page.describe(run.launches[i], i + 1));
    }
    for (const Finding& finding : run.findings) {
        if (findings.size() < kMostFindings) findings.push_back(page.describe(finding));
    }
    const Language language = language_of_environment();
    const json data{{"language", language == Language::chinese ? "zh" : "en"},
                    {"counter_names", report::kCounterNames},
                    {"launch_count", run.launches.size()},
                    {"launches", launches},
                    {"finding_count", run.findings.size() + run.findings_dropped},
                    {"findings", findings},
                    {"files", page.files()}};

    std::string html(kTemplate);
    constexpr std::string_view kMark = "/*DATA*/";
    return html.replace(html.find(kMark), kMark.size(),
                        escaped(data.dump(-1, ' ', false, json::error_handler_t::replace)));
}

}  // namespace warpsim::cli
