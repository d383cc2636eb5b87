// Compiling an answer together with its check.
#pragma once

#include "command/options.h"
#include "command/supervisor.h"
#include "judge/verdict.h"

namespace grade {

/// Where the files of one compiled answer are.
struct ProgramFolder {
    fs::path path;

    fs::path executable() const { return path / "check"; }
    fs::path ptx() const { return path / "check.ptx"; }
    fs::path messages() const { return path / "compiler.txt"; }

    judge::Compilation read() const;
    /// Of an answer that compiled.
    void copy_to(const ProgramFolder& other) const;
};

/// The folder must be empty. It gets the messages, and the rest too if the answer compiles.
void compile(const Options& options, const fs::path& answer, const ProgramFolder& program,
             const Supervisor& supervisor);

/// All that `compile` would tell nvcc, wherever it did its work.
std::string compiler_instructions(const Options& options, const fs::path& answer, const Supervisor& supervisor);

}  // namespace grade
