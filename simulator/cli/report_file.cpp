#include "cli/report_file.h"

#include <nlohmann/json.hpp>

#include "cli/layout.h"
#include "cli/sections.h"

namespace warpsim::cli {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const report::Counts& counts) {
    Json named;
    for (std::size_t i = 0; i < counts.values.size(); ++i) named[report::kCounterNames[i]] = counts.values[i];
    return named;
}

Json json_of(const Finding& finding, Sources& sources) {
    Json locations = Json::array();
    for (const Place& place : finding.places) {
        locations.push_back({{"file", sources.name(place.file)}, {"line", place.line}, {"label", place.label.en}});
    }
    Json entry{{"kind", name_of(finding.kind)},
               {"severity", finding.is_error ? "error" : "warning"},
               {"message", finding.message.en},
               {"locations", locations},
               {"count", finding.count},
               {"text",
                {{"en", lay_out(finding, sources, {Language::english})},
                 {"zh", lay_out(finding, sources, {Language::chinese})}}}};
    if (const Section* section = section_for(name_of(finding.kind))) {
        entry["link"] = {{"en", section_link(*section, Language::english)},
                         {"zh", section_link(*section, Language::chinese)}};
    }
    return entry;
}

Json json_of(const Launch& launch, const Sources& sources) {
    Json entry{{"kernel", launch.kernel}, {"grid", launch.grid}, {"block", launch.block}};
    if (!launch.counted) return entry;
    entry["counters"] = json_of(launch.counts);
    entry["lines"] = Json::array();
    for (const auto& [place, counts] : launch.line_counts) {
        entry["lines"].push_back(
            {{"file", sources.name(place.file)}, {"line", place.line}, {"counters", json_of(counts)}});
    }
    return entry;
}

/// An array with one item a line: easy to search, and a million launches never stand in memory as one tree.
class List {
public:
    void add(const Json& item) {
        text_ += text_.empty() ? "\n  " : ",\n  ";
        text_ += item.dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

}  // namespace

std::string report_json(const Run& run, const Exit& exit, Sources& sources) {
    List findings, refusals, launches;
    for (const Finding& finding : run.findings)
        (finding.is_refusal() ? refusals : findings).add(json_of(finding, sources));
    for (const Launch& launch : run.launches) launches.add(json_of(launch, sources));
    const Json program = exit.signal != 0 ? Json{{"signal", exit.signal}} : Json{{"exit", exit.code}};
    return fmt::format(R"({{"version": 1,
 "program": {},
 "findings": [{}],
 "findings_dropped": {},
 "unsupported": [{}],
 "launches": [{}]}}
)",
                       program.dump(), findings.text(), run.findings_dropped, refusals.text(), launches.text());
}

}  // namespace warpsim::cli
