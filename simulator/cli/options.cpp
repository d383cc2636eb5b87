#include "cli/options.h"

#include <sched.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdio>
#include <limits>
#include <map>

#include "cli/device_code.h"
#include "cli/files.h"
#include "cli/language.h"

namespace warpsim::cli {
namespace {

const Text kHelp{R"(Runs a CUDA program without a GPU, and explains its mistakes.

  warpsim [options] FILE.cu... [-- ARGS]
  warpsim [options] --ptx FILE.ptx PROGRAM [-- ARGS]    a program already built; --ptx repeats

  --report FILE.json  write the findings and launches, for machines
  --counters          count memory traffic for each launch and source line
  --html FILE         write a page that draws the run
  --trace FILE.json   write what that page draws, for machines
  --no-checks         run without the checks
  --threads N         host threads (default: all)
  --seed N            order of blocks and warps (default: 0)
  --timeout S         seconds a launch may take (default: 60; up to 600 while its blocks keep finishing)
  --nvcc FLAG         pass a flag on to nvcc; repeatable
  --explain           only look for characters in the files that nvcc refuses
  --kinds             list the kinds of finding
  --version, --help

Stdout is the program's alone; findings go to stderr. The exit status is 3 after an error is found,
2 if the program does not compile or uses something unsupported, and otherwise the program's own.
)",
                 R"(不用 GPU 也能运行 CUDA 程序，并解释其中的错误。

  warpsim [选项] FILE.cu... [-- 参数]
  warpsim [选项] --ptx FILE.ptx PROGRAM [-- 参数]    运行已编译好的程序；--ptx 可重复

  --report FILE.json  写出发现的问题和各次启动，供其他程序读取
  --counters          按每次启动、每行源代码统计访存
  --html FILE         写出一个网页，画出这次运行
  --trace FILE.json   写出这个网页所画的数据，供其他程序读取
  --no-checks         不做检查
  --threads N         主机线程数（默认：全部）
  --seed N            线程块和线程束的执行顺序（默认：0）
  --timeout S         一次启动最多运行多少秒（默认：60；线程块陆续完成时可延长到 600）
  --nvcc FLAG         把一个选项传给 nvcc；可重复
  --explain           只查找文件里 nvcc 不接受的字符
  --kinds             列出问题的种类
  --version, --help

标准输出只属于程序，发现的问题写到标准错误。发现错误时退出码为 3；
程序无法编译或用到不支持的功能时为 2；其余情况就是程序自己的退出码。
)"};

unsigned available_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// Leaves `value` as it is if the option was not given.
template <typename Number>
void read_number(const CLI::Option& option, Number least, Number most, Number& value) {
    if (option.empty()) return;
    const std::string& word = option.results().back();
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error == std::errc() && end == word.data() + word.size() && value >= least && value <= most) return;
    throw Failure(both("{0} takes a number from {1} to {2}, not \"{3}\"",
                       "{0} 需要一个 {1} 到 {2} 之间的数，而不是“{3}”", option.get_name(), least, most, word));
}

/// Fails before the run rather than after it, and keeps `--html a.cu b.cu` from destroying a.cu.
void check_destination(const char* option, const std::string& name, const Options& options) {
    const fs::path path = fs::absolute(name);
    std::error_code absent;
    const auto is_same = [&](const std::string& other) { return fs::equivalent(path, other, absent); };
    const std::array code{".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".ptx"};
    if (std::ranges::count(code, path.extension()) != 0 || std::ranges::any_of(options.inputs, is_same) ||
        std::ranges::any_of(options.settings.ptx_paths, is_same)) {
        throw Failure(both("{0} would write over {1}. Give {0} a file name of its own.",
                           "{0} 会覆盖 {1}。请给 {0} 另起一个文件名。", option, name));
    }
    if (fs::is_directory(path)) throw Failure(both("{} is a folder, not a file", "{} 是文件夹，不是文件", name));
    if (access((fs::exists(path) ? path : path.parent_path() / "").c_str(), W_OK) != 0) {
        throw Failure(both("cannot write {}: {}", "无法写入 {}：{}", name, std::strerror(errno)));
    }
}

void check_destinations(const Options& options) {
    std::map<fs::path, const char*> taken;
    for (const auto& [option, name] :
         {std::pair{"--report", options.report_path}, {"--trace", options.trace_path}, {"--html", options.html_path}}) {
        if (name.empty()) continue;
        check_destination(option, name, options);
        const auto [first, is_new] = taken.try_emplace(fs::weakly_canonical(fs::absolute(name)), option);
        if (is_new) continue;
        throw Failure(both("{} and {} name the same file", "{} 和 {} 指向同一个文件", first->second, option));
    }
}

void check(const Options& options) {
    check_destinations(options);
    if (options.settings.ptx_paths.empty()) {
        if (options.inputs.empty()) {
            throw Failure(both("name a file to run, as in `warpsim hello.cu`. --help lists the options.",
                               "请指定要运行的文件，例如 `warpsim hello.cu`。用 --help 查看选项。"));
        }
    } else if (options.inputs.size() != 1) {
        throw Failure(both("with --ptx, name exactly one program; its arguments go after --",
                           "使用 --ptx 时必须恰好指定一个程序，它的参数写在 -- 之后"));
    } else if (!std::ranges::all_of(options.nvcc_flags, limits_registers)) {
        throw Failure(both("--nvcc has no use with --ptx, where nothing is compiled, except to give -maxrregcount=N",
                           "--ptx 不编译任何文件，--nvcc 只能用来给出 -maxrregcount=N"));
    }
    for (const std::string& path : options.settings.ptx_paths) require_readable(path);
    for (const std::string& path : options.inputs) require_readable(path);
    if (!options.settings.ptx_paths.empty() && access(options.inputs[0].c_str(), X_OK) != 0) {
        throw Failure(both("cannot run {}: {}", "无法运行 {}：{}", options.inputs[0], std::strerror(errno)));
    }
}

}  // namespace

std::optional<Options> parse_options(std::vector<std::string> words) {
    Options options;
    if (const auto divider = std::ranges::find(words, "--"); divider != words.end()) {
        options.arguments.assign(divider + 1, words.end());
        words.erase(divider, words.end());
    }

    report::Settings& settings = options.settings;
    CLI::App app;
    app.set_help_flag();
    const auto* help = app.add_flag("-h,--help");
    const auto* version = app.add_flag("--version");
    const auto* kinds = app.add_flag("--kinds");
    const auto* no_checks = app.add_flag("--no-checks");
    const auto* threads = app.add_option("--threads")->take_last();
    const auto* seed = app.add_option("--seed")->take_last();
    const auto* timeout = app.add_option("--timeout")->take_last();
    app.add_flag("--counters", settings.counters);
    app.add_flag("--explain", options.explain);
    app.add_option("--report", options.report_path)->take_last();
    app.add_option("--trace", options.trace_path)->take_last();
    app.add_option("--html", options.html_path)->take_last();
    app.add_option("--ptx", settings.ptx_paths)->allow_extra_args(false);
    app.add_option("--nvcc", options.nvcc_flags)->allow_extra_args(false);
    app.add_option("FILE", options.inputs);
    try {
        std::ranges::reverse(words);  // as CLI11 wants them
        app.parse(words);
    } catch (const CLI::ExtrasError&) {
        throw Failure(
            both("unknown option {0}. Write `--nvcc {0}` for the compiler, or put it after -- for the program.",
                 "未知的选项 {0}。传给编译器请写 `--nvcc {0}`，传给程序请写在 -- 之后。", app.remaining().at(0)));
    } catch (const CLI::ParseError& error) {
        throw Failure(both("{}. --help lists the options.", "命令行有误（{}）。用 --help 查看选项。", error.what()));
    }
    if (*help || *version) {
        std::fputs(*help ? in(language_of_environment(), kHelp).c_str() : "warpsim " WARPSIM_VERSION "\n", stdout);
        return std::nullopt;
    }
    if (*kinds) {
        for (const std::string_view name : report::kKindNames) {
            if (name != name_of(report::Kind::unsupported)) fmt::print("{}\n", name);
        }
        return std::nullopt;
    }

    settings.checks = !*no_checks;
    settings.html = options.is_traced();
    settings.threads = available_cores();
    read_number(*threads, 1U, 1024U, settings.threads);
    read_number<std::uint64_t>(*seed, 0, std::numeric_limits<std::uint64_t>::max(), settings.seed);
    read_number(*timeout, 0.001, 1e6, settings.timeout_seconds);
    if (!timeout->empty()) settings.overtime_seconds = 0;
    check(options);
    for (std::string& path : settings.ptx_paths) path = fs::absolute(path);
    return options;
}

}  // namespace warpsim::cli
