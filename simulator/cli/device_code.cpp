#include "cli/device_code.h"

#include <algorithm>
#include <optional>
#include <sstream>

#include "cli/language.h"
#include "compile/architectures.h"
#include "compile/programs.h"
#include "compile/recipe.h"
#include "ptx/resource_usage.h"

namespace warpsim::cli {
namespace {

using compile::kDevice;
using compile::resource_file_of;
using compile::Words;

constexpr auto kNowhere = std::string_view::npos;

/// What a PTX file says about how it was compiled.
struct Source {
    explicit Source(const fs::path& file) : path(file) {
        const std::string text = read_file(file);
        std::istringstream(text.substr(std::min(text.find("\n.target "), text.size()), 64)) >> target >> target;
        debug = target.ends_with(',');  // ".target sm_80, debug"
        if (debug) target.pop_back();
        exports_functions = !debug && text.find("\n.visible .func") != kNowhere;
    }

    /// The device compiles older PTX for itself.
    std::string architecture() const {
        return ptx::architecture_in(target) > kDevice ? target : fmt::format("sm_{}", kDevice);
    }

    bool has_current_messages() const {
        std::error_code absent;
        const fs::path messages = resource_file_of(path);
        if (fs::last_write_time(messages, absent) < fs::last_write_time(path, absent)) return false;
        const auto runs = ptx::parse_resource_usage(read_file(messages));
        return ptx::assembly_for(runs, ptx::architecture_in(target), kDevice) != nullptr;
    }

    fs::path path;
    std::string target;
    bool debug = false;
    bool exports_functions = false;  ///< as only -rdc=true makes it do
};

class Assembler {
public:
    Assembler(const Words& flags, const fs::path& folder, Supervisor& supervisor)
        : flags_(flags), folder_(folder), supervisor_(supervisor) {}

    /// The messages for a file that is a whole program.
    std::optional<std::string> assemble(const Source& source) { return ptxas(source, {"-o", "/dev/null"}); }

    /// The messages for each of several files that are linked; none if that fails.
    Words assemble_and_link(const std::vector<Source>& sources) {
        Words messages, link{"-v", "-arch=" + sources.front().architecture(), "-o", folder_ / "linked.cubin"};
        for (const Source& source : sources) {
            link.push_back(folder_ / fmt::format("part{}.cubin", messages.size()));
            const auto said = ptxas(source, {"--compile-only", "-o", link.back()});
            if (!said) return {};
            messages.push_back(*said);
        }
        const auto linked = run("nvlink", link);
        if (!linked) return {};
        for (std::string& each : messages) each += *linked;
        return messages;
    }

    const Text& trouble() const { return trouble_; }

private:
    std::optional<std::string> ptxas(const Source& source, Words words) {
        words.insert(words.end(), {"-v", "-arch=" + source.architecture(), source.path});
        if (source.debug) words.insert(words.end(), {"-g", "--dont-merge-basicblocks", "--return-at-end"});
        words.insert(words.end(), flags_.begin(), flags_.end());
        return run("ptxas", std::move(words));
    }

    std::optional<std::string> run(const std::string& tool, Words words) {
        fs::path program = compile::find_on_path(tool);
        if (const fs::path nvcc = compile::find_on_path("nvcc"); !nvcc.empty()) {
            if (const fs::path beside = fs::canonical(nvcc).replace_filename(tool); fs::exists(beside))
                program = beside;
        }
        trouble_ = both("{} is not on the PATH", "PATH 中找不到 {}", tool);
        if (program.empty() || supervisor_.interrupted()) return std::nullopt;
        words.insert(words.begin(), program);
        std::string said;
        if (supervisor_.run({std::move(words), {{"TMPDIR", folder_}}, &said}).status() == 0) return said;
        trouble_ = both("{} refuses the PTX", "{} 不接受这些 PTX", tool);
        return std::nullopt;
    }

    const Words& flags_;
    const fs::path& folder_;
    Supervisor& supervisor_;
    Text trouble_;
};

}  // namespace

bool limits_registers(std::string_view flag) {
    return flag.starts_with("-maxrregcount=") || flag.starts_with("--maxrregcount=");
}

ResourceFiles gather_resource_files(const Words& ptx_paths, const Words& nvcc_flags, const fs::path& folder,
                                    Supervisor& supervisor) {
    const std::vector<Source> sources(ptx_paths.begin(), ptx_paths.end());
    ResourceFiles files{Words(sources.size())};
    const auto keep = [&](std::size_t index, const std::string& messages) {
        files.paths[index] = folder / fmt::format("{}.resources", index);
        write_file(files.paths[index], messages);
        files.assembled_here = true;
    };
    const auto is_complete = [&] { return std::ranges::count(files.paths, "") == 0; };
    const bool separable = std::ranges::any_of(sources, &Source::exports_functions);
    Words flags;
    std::ranges::copy_if(nvcc_flags, std::back_inserter(flags), limits_registers);
    Assembler assembler(flags, folder, supervisor);
    for (std::size_t index = 0; index < sources.size(); ++index) {
        if (sources[index].has_current_messages()) {
            files.paths[index] = resource_file_of(sources[index].path);
        } else if (const auto messages = separable ? std::nullopt : assembler.assemble(sources[index])) {
            keep(index, *messages);
        }
    }
    if (is_complete()) return files;
    // A file that uses another's device code cannot be assembled alone.
    for (std::size_t index = 0; const std::string& messages : assembler.assemble_and_link(sources))
        keep(index++, messages);
    if (!is_complete() && !supervisor.interrupted()) {
        const Text& trouble = assembler.trouble();
        say({fmt::format("note: {}, so registers and stack frames are only estimated, and no launch fails for them.",
                         trouble.en),
             fmt::format("注：{}，因此寄存器数和栈帧大小只是估计值，启动不会因它们而失败。", trouble.zh)});
    }
    return files;
}

}  // namespace warpsim::cli
