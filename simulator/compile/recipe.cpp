#include "compile/recipe.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "compile/architectures.h"
#include "ptx/tool_messages.h"

namespace warpsim::compile {
namespace {

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words with_defaults(Words flags) {
    if (!has_flag(flags, {"-arch", "--gpu-architecture", "-gencode", "--generate-code"})) {
        flags.push_back("-arch=sm_" + std::to_string(kDevice));
    }
    if (!has_flag(flags, {"-G", "--device-debug"})) flags.emplace_back("-lineinfo");
    // A tail call would take the reader's line off the stack of a host finding.
    return joined(std::move(flags), {"-g", "-Xcompiler=-fno-optimize-sibling-calls"});
}

/// At the link step, "-x cu" would have nvcc read the objects as source.
Words without_language(const Words& flags) {
    Words kept;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (!has_flag({flags[i]}, {"-x", "--x"})) {
            kept.push_back(flags[i]);
        } else if (flags[i].find('=') == std::string::npos) {
            ++i;
        }
    }
    return kept;
}

bool asks_for_resources(const Words& flags) {
    return std::ranges::any_of(flags, [](const std::string& flag) {
        return flag.ends_with("-v") || flag.find("-v,") != std::string::npos ||
               flag.find("--verbose") != std::string::npos || flag.ends_with("-usage");
    });
}

/// The files after the colon of a Makefile's rule, where a backslash ends a line or shields a space.
Words prerequisites_in(const fs::path& rule) {
    std::ifstream file(rule);
    std::string word, name;
    std::getline(file, word, ':');
    Words names;
    while (file >> word) {
        if (word == "\\") continue;
        name += word;
        if (name.ends_with('\\')) {
            name.back() = ' ';
        } else {
            names.push_back(std::move(name));
            name.clear();
        }
    }
    return names;
}

class Builder {
public:
    Builder(const Recipe& recipe, const Nvcc& nvcc)
        : recipe_(recipe), nvcc_(nvcc), flags_(with_defaults(recipe.flags)) {}

    Build run() {
        build_.files_read = recipe_.inputs;
        fs::create_directories(recipe_.ptx_folder);
        fs::create_directories(recipe_.executable.parent_path());
        build_.succeeded =
            std::ranges::all_of(recipe_.inputs, [&](const auto& input) { return compile(input); }) && link();
        if (!asks_for_resources(recipe_.flags)) build_.words = without_resource_lines(build_.words);
        return std::move(build_);
    }

private:
    bool compile(const std::string& input) {
        if (is_already_compiled(input)) {
            objects_.push_back(input);
            return true;
        }
        // A folder each, because two sources may have one name.
        const std::string number = std::to_string(objects_.size()), stem = fs::path(input).stem();
        const fs::path kept = recipe_.scratch / number, rule = kept / "depends.d";
        fs::create_directories(kept);
        objects_.push_back(kept / (stem + ".o"));
        const Words step = joined(flags_, {"-Xptxas=-v", "--keep", "--keep-dir", kept, "-MMD", "-MF", rule, "-MT",
                                           "object", "-c", input, "-o", objects_.back()});
        const Answer answer = ask(step);
        build_.files_read = joined(std::move(build_.files_read), prerequisites_in(rule));
        if (!answer.succeeded) return false;
        if (const fs::path ptx = ptx_in(kept, step); !ptx.empty()) {
            build_.modules.push_back({input, recipe_.ptx_folder / (number + "-" + stem + ".ptx")});
            fs::rename(ptx, build_.modules.back().ptx);
            assembled_.push_back(answer.words);
        }
        return true;
    }

    bool link() {
        Words step = joined(joined(without_language(flags_), objects_), recipe_.link_flags);
        step.emplace_back(is_separable(flags_) ? "-Xnvlink=-v" : "--no-device-link");
        // The simulator takes the place of the shared runtime.
        if (!has_flag(recipe_.link_flags, {"-cudart"})) step.emplace_back("-cudart=shared");
        // nvcc adds these only with the static runtime. Before glibc 2.34, std::thread does not link without them.
        const Answer answer = ask(joined(std::move(step), {"-lrt", "-lpthread", "-ldl", "-o", recipe_.executable}));
        for (std::size_t index = 0; answer.succeeded && index < assembled_.size(); ++index) {
            write_text(resource_file_of(build_.modules[index].ptx), assembled_[index] + answer.words);
        }
        return answer.succeeded;
    }

    /// With several -gencode flags there is one for each virtual architecture.
    fs::path ptx_in(const fs::path& folder, const Words& step) const {
        std::vector<fs::path> files;
        for (const fs::path& file : fs::directory_iterator(folder)) {
            if (file.extension() == ".ptx") files.push_back(file);
        }
        if (files.size() < 2) return files.empty() ? fs::path() : files.front();
        return ptx_for_device(files, nvcc_(joined({"--dryrun"}, step)).words);
    }

    Answer ask(Words step) {
        Answer answer = nvcc_(std::move(step));
        build_.words += answer.words;
        return answer;
    }

    const Recipe& recipe_;
    const Nvcc& nvcc_;
    const Words flags_;
    Words objects_;
    Words assembled_;  ///< the assembler's messages for each module
    Build build_;
};

}  // namespace

Build build(const Recipe& recipe, const Nvcc& nvcc) { return Builder(recipe, nvcc).run(); }

bool has_flag(const Words& flags, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(
        flags, [&](std::string_view flag) { return std::ranges::count(names, flag.substr(0, flag.find('='))) != 0; });
}

bool is_separable(const Words& flags) { return has_flag(flags, {"-rdc", "--relocatable-device-code"}); }

bool is_already_compiled(const fs::path& input) {
    return input.extension() == ".o" || input.extension() == ".a" || input.extension() == ".so";
}

fs::path resource_file_of(const fs::path& ptx) { return fs::path(ptx).replace_extension(".resources"); }

std::string without_resource_lines(std::string_view messages) {
    std::string selected;
    while (!messages.empty()) {
        if (const std::string_view line = ptx::take_line(messages); !ptx::is_resource_line(line)) selected += line;
    }
    return selected;
}

void write_text(const fs::path& path, std::string_view text) {
    std::ofstream file(path, std::ios::binary);
    if (!(file << text << std::flush))
        throw fs::filesystem_error("cannot write", path, {errno, std::generic_category()});
}

}  // namespace warpsim::compile
