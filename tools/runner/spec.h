#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "runner/text.h"

namespace runner {

namespace fs = std::filesystem;

// What one add_snippet line asks for, as cmake/AddSnippet.cmake wrote it to spec.txt.
struct Spec {
    explicit Spec(const fs::path& path);

    fs::path file;
    fs::path build_dir;
    fs::path source_dir;
    fs::path header_dir;
    fs::path work_dir;
    fs::path warpsim;  // empty where there is no simulator
    std::string test;
    std::string name;
    std::string arch;
    std::string output;
    std::string finds;
    std::string fails_to_compile;
    std::string not_built;  // why the program was not compiled, if it was not
    std::string accept_command;
    Lines sources;
    Lines needs;
    Lines args;
    Lines options;
    Lines warpsim_options;
    Lines writes;
    std::optional<int> exit_status;
    int timeout_seconds = 0;

    fs::path program() const { return build_dir / name; }
    fs::path compiler_words() const { return build_dir / (name + ".messages"); }
    fs::path plain_ptx() const { return build_dir / (name + ".plain"); }
    fs::path modules() const { return build_dir / (name + ".modules"); }
    fs::path expected_output() const { return source_dir / (name + ".out"); }
    fs::path main_source() const { return source_dir / sources.at(0); }
};

}  // namespace runner
