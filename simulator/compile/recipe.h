// How nvcc builds a program that runs both on a GPU and on the simulator. Whatever compiles one comes through here.
#pragma once

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace warpsim::compile {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

struct Recipe {
    Words inputs;      ///< sources, objects and libraries
    Words flags;       ///< for every step; they take the place of the defaults that they contradict
    Words link_flags;  ///< after the objects
    fs::path executable;
    fs::path ptx_folder;  ///< gets each source's PTX, and beside it what the assembler said
    fs::path scratch;     ///< the caller removes it
};

struct Answer {
    bool succeeded = false;
    std::string words;  ///< stdout and stderr
};

/// Runs nvcc with these arguments.
using Nvcc = std::function<Answer(Words)>;

struct Module {
    std::string source;
    fs::path ptx;
};

struct Build {
    bool succeeded = false;
    std::string words;  ///< nvcc's, without the figures that only the simulator asked for
    std::vector<Module> modules;
    Words files_read;  ///< the inputs and the headers that they include, less the system's
};

/// Throws fs::filesystem_error if a file cannot be written.
Build build(const Recipe& recipe, const Nvcc& nvcc);

bool has_flag(const Words& flags, std::initializer_list<std::string_view> names);
bool is_separable(const Words& flags);
bool is_already_compiled(const fs::path& input);

/// Where the messages of `ptxas -v` and `nvlink -v` are kept for a PTX file.
fs::path resource_file_of(const fs::path& ptx);
/// What a compiler would have said without -v.
std::string without_resource_lines(std::string_view messages);

/// Throws fs::filesystem_error.
void write_text(const fs::path& path, std::string_view text);

}  // namespace warpsim::compile
