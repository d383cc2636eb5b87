#include "report/progress.h"

#include <fmt/format.h>

namespace warpsim::report {
namespace {

Text amount(double number, const char* english, const char* chinese) {
    const std::string digits = number < 10 ? fmt::format("{:.2g}", number) : fmt::format("{:.0f}", number);
    return {digits + " " + english, digits + " " + chinese};
}

}  // namespace

Text duration_text(double seconds) {
    if (seconds < 120) return amount(seconds, "s", "秒");
    if (seconds < 2 * 3600) return amount(seconds / 60, "min", "分钟");
    return seconds < 48 * 3600 ? amount(seconds / 3600, "h", "小时") : amount(seconds / (24 * 3600), "days", "天");
}

Text share_text(const Share& share) {
    const auto percent =
        static_cast<int>(100 * static_cast<double>(share.finished) / static_cast<double>(share.blocks));
    const Text taken = duration_text(share.seconds), needed = duration_text(share.seconds_needed);
    Text text{fmt::format("{} of {} block{} finished ({}%) in {}", share.finished, share.blocks,
                          share.blocks == 1 ? "" : "s", percent, taken.en),
              fmt::format("{} 个线程块已完成 {} 个（{}%），用时 {}", share.blocks, share.finished, percent, taken.zh)};
    if (share.seconds_needed > 0) {
        text.en += fmt::format("; it needs about {} in all", needed.en);
        text.zh += fmt::format("；总共需要约 {}", needed.zh);
    }
    return text;
}

}  // namespace warpsim::report
