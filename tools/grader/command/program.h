// Running a compiled answer, each case in a process of its own.
#pragma once

#include "command/compiler.h"

namespace grade {

class NativeProgram : public judge::Program {
public:
    NativeProgram(ProgramFolder folder, const Tools& tools, unsigned seed, const Supervisor& supervisor);

    const judge::Compilation& compilation() const override { return compilation_; }
    judge::Evidence run_case(int number) override { return run(number, {}); }
    void draw_case(int number, const fs::path& picture) const { run(number, {"--html", picture}); }

private:
    judge::Evidence run(int number, const judge::Texts& warpsim_options) const;

    ProgramFolder folder_;
    judge::Compilation compilation_;
    const Tools& tools_;
    unsigned seed_;
    const Supervisor& supervisor_;
};

}  // namespace grade
