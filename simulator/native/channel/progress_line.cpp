#include "native/channel/progress_line.h"

#include <fmt/format.h>
#include <unistd.h>

#include <tuple>
#include <utility>

namespace warpsim::native {
namespace {

using report::Terminal;

constexpr double kSecondsBetweenPlainLines = 10;

/// Not through stdio, whose lock the program may hold while it waits for the launch.
void show(const std::string& text) {
    // The program may have sent its stderr elsewhere.
    if (isatty(STDERR_FILENO) != 0) std::ignore = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace

void ProgressLine::draw(const report::Text& text, double now) {
    const std::string& line = chinese_ ? text.zh : text.en;
    if (terminal_ == Terminal::capable) {
        // Save the cursor and turn wrapping off; then the reverse.
        show(
            fmt::format("\x1b"
                        "7\x1b[?7l{}{}\x1b[?7h\x1b"
                        "8",
                        kClearProgress, line));
        drawn_ = true;
    } else if (terminal_ == Terminal::plain && now >= next_plain_line_) {
        show(line + "\n");
        next_plain_line_ = now + kSecondsBetweenPlainLines;
    }
}

void ProgressLine::clear() {
    if (std::exchange(drawn_, false)) show(kClearProgress);
}

}  // namespace warpsim::native
