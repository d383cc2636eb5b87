// warpsim-compile: the recipe as a command, for build tools and scripts. docs/compiling.md is its manual.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <system_error>

#include "compile/recipe.h"

namespace warpsim::compile {
namespace {

constexpr const char* kUsage =
    "usage: warpsim-compile --out=PROGRAM [--flag=WORD]... [--link=WORD]... [--nvcc=PATH] [--in=FOLDER]\n"
    "                       [--plain-ptx] [--fallback=WORD] [--may-fail] FILE...";

struct Options {
    Recipe recipe;
    std::string nvcc = "nvcc";
    fs::path working_folder;
    std::string fallback;
    bool plain_ptx = false;
    bool may_fail = false;
};

Options parse(const Words& words) {
    Options options;
    Recipe& recipe = options.recipe;
    for (const std::string& word : words) {
        const std::string name = word.substr(0, word.find('=') + 1), value = word.substr(name.size());
        if (name == "--out=") {
            recipe.executable = fs::absolute(value);
        } else if (name == "--flag=") {
            recipe.flags.push_back(value);
        } else if (name == "--link=") {
            recipe.link_flags.push_back(value);
        } else if (name == "--nvcc=") {
            options.nvcc = value;
        } else if (name == "--in=") {
            options.working_folder = value;
        } else if (word == "--plain-ptx") {
            options.plain_ptx = true;
        } else if (name == "--fallback=") {
            options.fallback = value;
        } else if (word == "--may-fail") {
            options.may_fail = true;
        } else if (word.starts_with('-')) {
            throw std::runtime_error(word + " is not an option\n" + kUsage);
        } else {
            recipe.inputs.push_back(word);
        }
    }
    if (recipe.executable.empty() || recipe.inputs.empty()) throw std::runtime_error(kUsage);
    recipe.ptx_folder = recipe.executable.native() + ".modules";
    recipe.scratch = recipe.executable.native() + ".scratch";
    return options;
}

Answer run(Words words) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, ends[1], STDERR_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    close(ends[1]);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);

    Answer answer;
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(ends[0], buffer.data(), buffer.size())) > 0;) {
        answer.words.append(buffer.data(), count);
    }
    close(ends[0]);
    int status = 0;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) {
        throw std::runtime_error(std::string("nvcc was ended by a signal: ") + strsignal(WTERMSIG(status)));
    }
    answer.succeeded = status == 0;
    return answer;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// As a reader would get it from `nvcc -ptx`, with no line information. The first is named after the program.
void write_plain_ptx(const Options& options, const fs::path& folder, const Nvcc& nvcc, Build& build) {
    fs::create_directories(folder);
    for (const Module& module : build.modules) {
        const bool is_first = module.source == options.recipe.inputs.front();
        const std::string name = is_first ? options.recipe.executable.filename() : fs::path(module.source).stem();
        Words step = options.recipe.flags;
        step.insert(step.end(), {"-ptx", module.source, "-o", folder / (name + ".ptx")});
        const Answer answer = nvcc(step);
        if (answer.succeeded) continue;
        build.succeeded = false;
        build.words += answer.words;
    }
}

/// In full, since nvcc names them from its working folder and a build tool would look elsewhere.
void write_files_read(const std::string& program, const Words& files) {
    std::string list, rule = replaced(program, " ", "\\ ") + ".messages:";
    for (const std::string& file : files) {
        const std::string path = fs::absolute(file).lexically_normal();
        list += path + '\n';
        rule += " \\\n  " + replaced(path, " ", "\\ ");
    }
    write_text(program + ".inputs", list);
    write_text(program + ".d", rule + '\n');
}

int compile(Options options) {
    Recipe& recipe = options.recipe;
    const std::string program = recipe.executable, messages = program + ".messages";
    const fs::path plain = program + ".plain";
    if (!options.working_folder.empty()) fs::current_path(options.working_folder);
    for (const std::string& input : recipe.inputs) {
        std::error_code absent;
        if (fs::equivalent(input, program, absent)) throw std::runtime_error("--out would overwrite " + input);
    }
    for (const std::string& file : {program, messages}) fs::remove(file);

    const Nvcc nvcc = [&](Words step) {
        step.insert(step.begin(), options.nvcc);
        return run(std::move(step));
    };
    const auto build_afresh = [&] {
        for (const fs::path& folder : {recipe.ptx_folder, recipe.scratch, plain}) fs::remove_all(folder);
        return build(recipe, nvcc);
    };
    Build made = build_afresh();
    if (!made.succeeded && !options.fallback.empty()) {
        const std::string name = options.fallback.substr(0, options.fallback.find('='));
        std::erase_if(recipe.flags, [&](const std::string& flag) { return has_flag({flag}, {name}); });
        recipe.flags.push_back(options.fallback);
        made = build_afresh();
    }
    if (made.succeeded && options.plain_ptx) write_plain_ptx(options, plain, nvcc, made);
    fs::remove_all(recipe.scratch);
    write_files_read(program, made.files_read);
    // The linker names objects, which are gone.
    for (std::size_t index = 0; index < recipe.inputs.size(); ++index) {
        made.words = replaced(std::move(made.words), recipe.scratch / std::to_string(index) / "", "");
    }

    if (!options.may_fail && !made.words.empty()) {
        if (!options.working_folder.empty()) std::fprintf(stderr, "In %s:\n", options.working_folder.c_str());
        std::fwrite(made.words.data(), 1, made.words.size(), stderr);
    }
    if (!options.may_fail && !made.succeeded) return 1;
    write_text(messages, made.words);
    return 0;
}

}  // namespace
}  // namespace warpsim::compile

int main(int argc, char** argv) {
    try {
        return warpsim::compile::compile(warpsim::compile::parse({argv + 1, argv + argc}));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpsim-compile: %s\n", error.what());
        return 2;
    }
}
