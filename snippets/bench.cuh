/// @file
/// A benchmark's `main`, and the timings that it reports, for `./hello bench` to gather
/// into the book's tables and plots.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iomanip>
#include <iostream>
#include <string>

#include "timer.cuh"

namespace hello {

/// Whether the program was started with `--bench`, which asks it to time itself at full
/// size.
inline bool bench_requested(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        if (std::string(argv[i]) == "--bench") return true;
    }
    return false;
}

/// One of the things that a program can be asked to do. If it finds a wrong result, it
/// ends the program.
using Action = void (*)();

/// An option that a program takes besides `--bench`.
struct Mode {
    const char* option;  ///< The option, such as "--profile".
    Action run;          ///< What it asks for.
};

/// The `main` of a program that has a benchmark. It calls one of the actions.
/// @param argc As `main` got it.
/// @param argv As `main` got it.
/// @param check Called with no option, as in the program's test.
/// @param bench Called with `--bench`.
/// @param modes The program's other options.
/// @return The exit status: 0, or 2 after a line of usage for any other arguments.
inline int bench_main(int argc, char** argv, Action check, Action bench,
                      std::initializer_list<Mode> modes = {}) {
    Action chosen = argc < 2 ? check : nullptr;
    if (argc == 2) {
        if (bench_requested(argc, argv)) chosen = bench;
        for (const Mode& mode : modes) {
            if (std::string(argv[1]) == mode.option) chosen = mode.run;
        }
    }
    if (chosen != nullptr) {
        chosen();
        return EXIT_SUCCESS;
    }
    std::fprintf(stderr, "usage: %s [--bench", argv[0]);
    for (const Mode& mode : modes) std::fprintf(stderr, " | %s", mode.option);
    std::fputs("]\n", stderr);
    return 2;
}

/// Ends the program with exit status 1. It is the whole of a benchmark in a build that
/// lacks the baseline, since rows with no baseline, or a weaker one, would mislead.
/// @param what What is missing, such as "CUB".
/// @param remedy A sentence on how to get it.
[[noreturn]] inline void bench_needs(
    const char* what,
    const char* remedy = "Compile with -DHELLO_BENCH, as ./hello bench does.") {
    std::fprintf(stderr, "--bench needs %s, which this build lacks. %s\n", what,
                 remedy);
    std::exit(EXIT_FAILURE);
}

/// One measurement, beside the baseline that it is held against.
struct Row {
    std::string name;        ///< What was measured, such as "warp shuffle".
    std::string size;        ///< The input, such as "2^28 floats".
    double ms = 0;           ///< Its time in milliseconds.
    std::string baseline;    ///< What it is compared with, such as "cub::DeviceReduce".
    double baseline_ms = 0;  ///< The baseline's time on the same input.
    double bytes =
        0;  ///< The bytes that one run must read and write, if bandwidth is the point.
    double flops =
        0;  ///< The floating-point operations in one run, if arithmetic is the point.
};

/// Prints a row as one line of JSON. Report rows from the first attempt to the best.
inline void report_row(const Row& row) {
    std::cout << std::setprecision(6) << "{\"name\": " << std::quoted(row.name)
              << ", \"size\": " << std::quoted(row.size) << ", \"ms\": " << row.ms
              << ", \"baseline\": " << std::quoted(row.baseline)
              << ", \"baseline_ms\": " << row.baseline_ms << std::setprecision(15);
    if (row.bytes > 0) std::cout << ", \"bytes\": " << row.bytes;
    if (row.flops > 0) std::cout << ", \"flops\": " << row.flops;
    std::cout << "}\n" << std::flush;
}

}  // namespace hello
