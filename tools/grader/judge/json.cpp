// The judge's three JSON formats, in one file because the library takes seconds to compile.
#include <nlohmann/json.hpp>

#include "judge/results.h"
#include "judge/run.h"

namespace judge {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kReportVersion = 1;
constexpr int kResultsVersion = 1;

std::string text_at(const Json& object, const char* key) { return object.at(key).get<std::string>(); }

long long number_at(const Json& object, const char* key) { return object.at(key).get<long long>(); }

Journal::Limit::Relation relation_of(const std::string& name) {
    using Limit = Journal::Limit;
    return name == "at-most" ? Limit::at_most : name == "at-least" ? Limit::at_least : Limit::exactly;
}

void add_record(const Json& record, Journal& journal) {
    const std::string event = text_at(record, "event");
    const auto text = [&](const char* key) { return text_at(record, key); };
    const auto number = [&](const char* key) { return number_at(record, key); };
    if (event == "cases") journal.cases = std::max<int>(journal.cases, number("count"));
    if (event == "given") journal.given.push_back(text("name") + " = " + text("value"));
    if (event == "finished") journal.finished = true;
    if (event == "compared") journal.compared = true;
    if (event == "wrong" && !journal.first_wrong) {
        journal.first_wrong = {text("name"), text("got"), text("want"), number("count"), number("size")};
    }
    if (event == "device-failed" && !journal.first_device_failure) journal.first_device_failure = text("status");
    if (event == "line") journal.wanted_lines.push_back(text("text"));
    if (event == "printed") journal.printed_bytes.push_back(number("bytes"));
    if (event == "on-device") journal.on_device = true;
    if (event == "parallel") journal.parallel_threads.push_back(number("threads"));
    if (event == "limit") journal.limits.push_back({relation_of(text("relation")), {text("counter"), number("value")}});
    if (event == "measured") journal.measured.push_back({text("counter"), number("value")});
    if (event == "not-in-ptx") journal.not_in_ptx.push_back(text("part"));
    if (event == "provoked") journal.provoked.push_back(text("kind"));
}

Journal read_journal(const std::string& text) {
    Journal journal;
    // A last line with no line break was cut off by the program's end.
    for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string::npos; start = end + 1) {
        add_record(Json::parse(valid_utf8({&text[start], end - start})), journal);
    }
    return journal;
}

long long volume(const Json& dimensions) {
    unsigned long long product = 1;
    for (const Json& dimension : dimensions) product *= dimension.get<long long>();
    return static_cast<long long>(product);
}

Launch launch_of(const Json& entry) {
    Launch launch{text_at(entry, "kernel"), volume(entry.at("grid")), volume(entry.at("block")), {}};
    if (!entry.contains("counters")) return launch;
    for (const auto& [name, count] : entry.at("counters").get_ref<const Json::object_t&>()) {
        launch.counters.push_back({name, count.get<long long>()});
    }
    return launch;
}

void add_report(const Json& report, Language language, Run& run) {
    if (const long long version = number_at(report, "version"); version != kReportVersion) {
        throw Error(say(language, words::kOtherReport, {version, kReportVersion}));
    }
    const auto finding_of = [&](const Json& entry) {
        const std::string text = text_at(entry.at("text"), language == Language::chinese ? "zh" : "en");
        return Finding{text_at(entry, "kind"), std::string(trim_end(text))};
    };
    run.has_report = true;
    const Json& ending = report.at("program");
    run.signal = ending.contains("signal") ? number_at(ending, "signal") : 0;
    run.exit_status = run.signal != 0 ? kStatusOfSignal + run.signal : number_at(ending, "exit");
    for (const Json& entry : report.at("unsupported")) run.refusals.push_back(finding_of(entry));
    for (const Json& entry : report.at("findings")) {
        (text_at(entry, "severity") == "error" ? run.errors : run.warnings).push_back(finding_of(entry));
    }
    for (const Json& entry : report.at("launches")) run.launches.push_back(launch_of(entry));
}

Json json_of(const Result& result) {
    const Score& score = result.score;
    Json cases = Json::array();
    for (int i = 0; i < score.cases_passed; ++i) cases.push_back({{"passed", true}, {"reason", nullptr}});
    if (!score.reason.empty()) cases.push_back({{"passed", false}, {"reason", score.reason}});
    Json entry{{"file", result.file}, {"passed", score.passed()}, {"score", score.share()}, {"cases", cases}};
    if (!result.error.empty()) entry["error"] = result.error;
    return entry;
}

}  // namespace

Run read_run(Evidence evidence, Language language) {
    Run run;
    run.exit_status = evidence.status;
    run.out = std::move(evidence.out);
    run.err = std::move(evidence.err);
    try {
        run.journal = read_journal(evidence.journal);
        if (evidence.report) add_report(Json::parse(std::move(*evidence.report)), language, run);
    } catch (const Json::exception& error) {
        throw Error(say(language, words::kCouldNotRun, {printable(error.what())}));
    }
    return run;
}

std::string results_json(const std::vector<Result>& results, unsigned seed) {
    Json entries = Json::array();
    for (const Result& result : results) entries.push_back(json_of(result));
    const Json all{{"version", kResultsVersion}, {"seed", seed}, {"results", entries}};
    return all.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace judge
