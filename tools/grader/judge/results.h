// The verdicts on several answers, for a program to read. docs/exercises.md gives the format.
#pragma once

#include <string>
#include <vector>

#include "judge/verdict.h"

namespace judge {

struct Result {
    std::string file;
    Score score;
    std::string error;  ///< why it could not be graded; empty if it was
};

std::string results_json(const std::vector<Result>& results, unsigned seed);

}  // namespace judge
