// hello-grade: the judge, for a terminal. docs/exercises.md is its manual.
#include "command/grading.h"
#include "command/proof.h"

int main(int argc, char** argv) {
    try {
        const auto options = grade::read_options(argc, argv);
        if (!options) return 0;
        const grade::Supervisor supervisor;
        return options->prove ? grade::prove_answers(*options, supervisor) : grade::grade_answers(*options, supervisor);
    } catch (const std::exception& error) {
        grade::complain(error.what());
        return 2;
    }
}
