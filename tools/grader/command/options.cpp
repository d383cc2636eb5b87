#include "command/options.h"

#include <getopt.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <limits>

#include "compile/programs.h"
#include "judge/text.h"

namespace grade {
namespace {

namespace words = judge::words;

const std::string kUsage = "usage: hello-grade EXERCISE_FOLDER FILE... [--json OUT] [OPTION]...";
const std::string kHelp = kUsage + R"(

Grades each FILE as an answer to the exercise, with no GPU.

  --json OUT          write the verdicts and the scores
  --seed N            repeat the inputs of an earlier grading
  --picture OUT.html  draw the case that fails; for one FILE
  --include FOLDER    look for headers there too; may be repeated
  --warpsim PATH      the simulator, if not the one beside this program
  --prove             each FILE is the exercise's own, and must pass or fail as it declares
  --cache FOLDER      with --prove: keep programs and proofs there
  --gpu               with --prove: run on the GPU, and compare values only
  --version, --help

The exit status is 0 if all pass, 1 if one fails, and 2 if grading could not be done.)";

constexpr option kOptions[] = {
    {"json", required_argument, nullptr, 'j'},
    {"seed", required_argument, nullptr, 's'},
    {"picture", required_argument, nullptr, 'p'},
    {"include", required_argument, nullptr, 'I'},
    {"warpsim", required_argument, nullptr, 'w'},
    {"prove", no_argument, nullptr, 'P'},
    {"cache", required_argument, nullptr, 'c'},
    {"gpu", no_argument, nullptr, 'g'},
    {"version", no_argument, nullptr, 'v'},
    {"help", no_argument, nullptr, 'h'},
    {},
};

void require(bool holds, const std::string& rule) {
    if (!holds) throw judge::Error(rule + '\n' + kUsage);
}

unsigned seed_of(const std::string& text) {
    constexpr unsigned kLargest = std::numeric_limits<unsigned>::max();
    const unsigned long long seed = std::strtoull(text.c_str(), nullptr, 10);
    require(text.find_first_not_of("0123456789") == std::string::npos && seed <= kLargest,
            "--seed is a whole number from 0 to " + std::to_string(kLargest));
    return seed;
}

fs::path installed(const fs::path& path) {
    if (!fs::exists(path)) fail(words::kNotInstalled, {path.native()});
    return fs::canonical(path);
}

/// A build folder and the package have one layout. Only headers.txt differs, which lists the folders of headers.
void find_tools(Tools& tools, bool on_gpu) {
    const fs::path bin = fs::canonical("/proc/self/exe").parent_path(), lib = bin.parent_path() / "lib/hello-grade";
    tools.nvcc = warpsim::compile::find_on_path("nvcc");
    if (tools.nvcc.empty()) fail(words::kNoNvcc);
    tools.library = installed(lib / "libgrader.a");
    for (const std::string& folder : judge::lines_of(read_file(installed(lib / "headers.txt")))) {
        tools.headers.push_back(installed(lib / folder));
    }
    if (tools.warpsim.empty() && !on_gpu) tools.warpsim = installed(bin / "warpsim");
}

/// Before any grading, which may take long. "--json *.cu" must not cost anyone an answer.
void require_writable(const char* option, const fs::path& output, const Options& options) {
    if (output.empty()) return;
    bool is_source = output.extension() == ".cu" || output.extension() == ".cuh";
    for (const fs::path& answer : options.answers) {
        std::error_code absent;
        is_source = is_source || fs::equivalent(output, answer, absent);
    }
    if (is_source) fail(words::kWouldOverwrite, {option, output.native()});
    errno = EISDIR;
    const fs::path needed = fs::exists(output) ? output : output.parent_path() / "";
    if (fs::is_directory(output) || access(needed.c_str(), W_OK) != 0) fail_to_write(output);
}

fs::path existing_folder(const fs::path& path, const judge::Phrase& complaint) {
    if (!fs::is_directory(path)) fail(complaint, {path.native()});
    return fs::canonical(path);
}

}  // namespace

std::optional<Options> read_options(int argc, char** argv) {
    Options options;
    bool on_gpu = false;
    for (int letter = 0; (letter = getopt_long(argc, argv, "h", kOptions, nullptr)) != -1;) {
        require(letter != '?', "--help lists the options");  // getopt has said what is wrong
        require(optarg == nullptr || *optarg != '\0', "an option's value is empty");
        if (letter == 'h' || letter == 'v') {
            print(letter == 'h' ? kHelp : "hello-grade " HELLO_VERSION);
            return std::nullopt;
        }
        if (letter == 'j') options.json = fs::absolute(optarg);
        if (letter == 's') options.seed = seed_of(optarg);
        if (letter == 'p') options.picture = fs::absolute(optarg);
        if (letter == 'I') options.tools.headers.push_back(existing_folder(optarg, words::kNoFolder));
        if (letter == 'w') options.tools.warpsim = fs::absolute(optarg);
        if (letter == 'P') options.prove = true;
        if (letter == 'c') options.cache = fs::absolute(optarg);
        if (letter == 'g') on_gpu = true;
    }
    require(argc - optind >= 2, "name the exercise's folder, and then the files to grade");
    require(options.prove || (options.cache.empty() && !on_gpu), "--cache and --gpu go with --prove");
    require(!options.prove || (options.json.empty() && options.picture.empty()),
            "--prove takes neither --json nor --picture");
    require(!on_gpu || options.tools.warpsim.empty(), "--gpu takes no --warpsim");
    require(options.picture.empty() || argc - optind == 2, "--picture is for one FILE");

    options.exercise = existing_folder(argv[optind], words::kNoExercise);
    if (const fs::path check = options.exercise / "check.cu"; !fs::is_regular_file(check)) {
        throw judge::Error(check.native() + ":1: this file is missing; docs/exercises.md lists what an exercise needs");
    }
    options.answers.assign(argv + optind + 1, argv + argc);
    require_writable("--json", options.json, options);
    require_writable("--picture", options.picture, options);
    find_tools(options.tools, on_gpu);
    return options;
}

}  // namespace grade
