// The command line, and where the grader's other parts are.
#pragma once

#include <optional>
#include <vector>

#include "command/files.h"

namespace grade {

struct Tools {
    fs::path nvcc;
    fs::path library;
    std::vector<fs::path> headers;
    fs::path warpsim;  ///< empty to run on the GPU, where only values can be judged
};

struct Options {
    fs::path exercise;  ///< in full
    std::vector<fs::path> answers;
    Tools tools;
    std::optional<unsigned> seed;
    fs::path json;
    fs::path picture;
    bool prove = false;
    fs::path cache;
};

/// Nothing if the command line asked only for help or the version, which has been printed. Throws judge::Error.
std::optional<Options> read_options(int argc, char** argv);

}  // namespace grade
