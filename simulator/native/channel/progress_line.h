// A launch's progress: shown in a terminal, and kept where the command finds it if the program is killed.
#pragma once

#include "report/progress.h"
#include "report/settings.h"

namespace warpsim::native {

/// Rubs out a line that ProgressLine has drawn.
inline constexpr const char* kClearProgress = "\x1b[K";

/// Draws on stderr, from the cursor on, and leaves the cursor where it was: the program may be half-way along a line.
/// A terminal that cannot do that gets a line now and then instead.
class ProgressLine final : public report::ProgressDisplay {
public:
    ProgressLine(const report::Settings& settings, report::Share& running)
        : terminal_(settings.terminal), chinese_(settings.chinese), running_(running) {}

    void note(const report::Share& share) override { running_ = share; }
    void draw(const report::Text& text, double now) override;
    void clear() override;

private:
    report::Terminal terminal_;
    bool chinese_;
    report::Share& running_;
    bool drawn_ = false;
    double next_plain_line_ = 0;
};

}  // namespace warpsim::native
