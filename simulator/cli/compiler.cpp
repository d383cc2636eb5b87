#include "cli/compiler.h"

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "cli/endings.h"
#include "cli/language.h"
#include "cli/other_libraries.h"
#include "cli/stray_characters.h"
#include "compile/programs.h"
#include "compile/recipe.h"

namespace warpsim::cli {
namespace {

using compile::has_flag;
using compile::Words;

constexpr std::string_view kCudaMajorVersion = "13";

bool contains(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

/// nvcc hands paths to a shell between double quotes, where these characters would act rather than be read. It also
/// puts a file's own name, and the whole path of what it writes, into a list with commas.
void require_plain_path(const fs::path& path, bool is_written = false) {
    const std::string text = fs::absolute(path).string();
    const auto at = std::min(text.find_first_of("\"`$\\\n"), text.find(',', is_written ? 0 : text.rfind('/')));
    if (at != std::string::npos) {
        throw Failure(both("nvcc cannot take a path that holds the character {}. Rename or move {}",
                           "nvcc 无法处理含有字符 {} 的路径。请重命名或移动 {}", text[at], text));
    }
}

void require_source(const fs::path& input, const Words& flags) {
    require_plain_path(input);
    const std::array sources{".cu", ".cpp", ".cc", ".cxx", ".c"};
    if (std::ranges::count(sources, input.extension()) != 0 || compile::is_already_compiled(input) ||
        has_flag(flags, {"-x", "--x"})) {
        return;
    }
    throw Failure(both("{} is not a .cu file. A program that is already built runs with --ptx; see --help.",
                       "{} 不是 .cu 文件。已编译好的程序请用 --ptx 运行，见 --help。", input.string()));
}

class Build {
public:
    Build(const Options& options, const Guide& guide, const TemporaryFolder& folder, Supervisor& supervisor)
        : options_(options),
          guide_(guide),
          temporary_(folder),
          folder_(folder.path()),
          supervisor_(supervisor),
          nvcc_(compile::find_on_path("nvcc")) {}

    void require_nvcc() {
        if (nvcc_.empty()) {
            const auto& advice = guide_.without_nvcc;
            const Text other_way = advice ? Text{", or " + advice->en, "，或" + advice->zh} : Text{};
            throw Failure(both("nvcc is not on the PATH. Install the CUDA Toolkit {0}{1}.",
                               "PATH 中找不到 nvcc。请安装 CUDA Toolkit {0}{2}。", kCudaMajorVersion, other_way.en,
                               other_way.zh));
        }
        const auto [ran, said] = nvcc({"--version"});
        if (supervisor_.interrupted()) return;
        constexpr std::string_view kMark = "release ";
        const auto mark = said.find(kMark);
        if (!ran || mark == std::string::npos) {
            throw Failure(both("{} does not say its version:\n{}", "{} 没有给出版本号：\n{}", nvcc_.string(), said));
        }
        const auto start = mark + kMark.size();
        const std::string release = said.substr(start, said.find_first_of(",\n", start) - start);
        if (release.substr(0, release.find('.')) != kCudaMajorVersion) {
            throw Failure(
                both("{0} is from CUDA {1}, and warpsim needs CUDA {2}. Put that version's nvcc first on the PATH.",
                     "{0} 来自 CUDA {1}，而 warpsim 需要 CUDA {2}。请把该版本的 nvcc 放在 PATH 的最前面。",
                     nvcc_.string(), release, kCudaMajorVersion));
        }
    }

    std::optional<Program> attempt(bool separable) {
        compile::Recipe recipe{.inputs = options_.inputs,
                               .flags = options_.nvcc_flags,
                               .executable = folder_ / "bin" / fs::path(options_.inputs.front()).stem(),
                               .ptx_folder = folder_ / "ptx",
                               .scratch = folder_};
        drop_other_libraries(recipe.flags);
        for (const fs::path& headers : guide_.include_folders) {
            require_plain_path(headers);
            recipe.flags.push_back("-I" + headers.string());
        }
        if (separable) recipe.flags.emplace_back("-rdc=true");

        compile::Build build;
        try {
            build = compile::build(recipe, [this](Words arguments) { return nvcc(std::move(arguments)); });
        } catch (const fs::filesystem_error& error) {
            temporary_.fail(error.code().value());
        }
        words_ = std::move(build.words);
        if (!build.succeeded) return std::nullopt;
        Program program{recipe.executable, {}};
        for (const compile::Module& module : build.modules) program.ptx_paths.push_back(module.ptx);
        return program;
    }

    /// Whether the last attempt met device code that one file declares and another defines.
    bool crosses_files() const {
        // 20044 is "extern declaration of the entity ... is treated as a static definition".
        return options_.inputs.size() > 1 && !compile::is_separable(options_.nvcc_flags) &&
               (contains(words_, "Unresolved extern") || contains(words_, "#20044-D"));
    }

    const std::string& words() const { return words_; }

private:
    compile::Answer nvcc(Words arguments) {
        if (supervisor_.interrupted()) return {};
        arguments.insert(arguments.begin(), nvcc_);
        std::string said;
        const Exit exit = supervisor_.run({std::move(arguments), {{"TMPDIR", folder_}}, &said});
        if (supervisor_.interrupted()) return {};
        temporary_.require_room(exit.status() != 0 ? said : "");
        if (exit.status() == 0) return {true, said};
        // The others are how nvcc, gcc and a shell tell of a tool that was killed.
        if (exit.status() == 128 + SIGKILL || contains(said, "died due to signal 9") ||
            contains(said, "Killed signal terminated")) {
            throw Failure(explain_kill({"the compiler", "编译器"}, exit));
        }
        if (compile::without_resource_lines(said).empty()) {
            throw Failure(both("nvcc ended with status {}, and gave no reason", "nvcc 以退出码 {} 结束，没有给出原因",
                               exit.status()));
        }
        return {false, said};
    }

    const Options& options_;
    const Guide& guide_;
    const TemporaryFolder& temporary_;
    const fs::path& folder_;
    Supervisor& supervisor_;
    fs::path nvcc_;
    std::string words_;  ///< what nvcc said in the last attempt
};

}  // namespace

std::optional<Program> compile_program(const Options& options, const Guide& guide, const TemporaryFolder& folder,
                                       Supervisor& supervisor) {
    require_plain_path(folder.path(), /*is_written=*/true);
    for (const std::string& input : options.inputs) require_source(input, options.nvcc_flags);
    Build build(options, guide, folder, supervisor);
    build.require_nvcc();
    std::optional<Program> program = build.attempt(false);
    if (build.crosses_files()) {
        program = build.attempt(true);
        if (program) {
            say(both("note: device code in one file uses another's, so they were compiled with -rdc=true.",
                     "注：设备代码跨文件引用，因此编译时加上了 -rdc=true。"));
        }
    }
    if (supervisor.interrupted()) return std::nullopt;
    const std::string& words = build.words();
    if (!program) refuse_if_build_needs_other_library(words);
    std::fwrite(words.data(), 1, words.size(), stderr);
    if (!program) explain_stray_characters(options.inputs);
    return program;
}

}  // namespace warpsim::cli
