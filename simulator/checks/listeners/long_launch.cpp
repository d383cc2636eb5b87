#include "checks/listeners/long_launch.h"

#include <cmath>

#include "checks/common/wording.h"

namespace warpsim::checks {
namespace {

using machine::Launch;
using machine::Progress;

// Nothing is shown until the program's launches have taken this long together.
constexpr double kQuietSeconds = 2;
// After a shorter launch than this, drawing at the start of the next would cost more than it shows.
constexpr double kVisibleSeconds = 0.005;

report::Share share_of(const Launch& launch, const Progress& progress) {
    return {progress.finished_blocks, launch.grid.count(), progress.seconds,
            progress.stalled ? 0 : progress.seconds_needed};
}

class ProgressMeter final : public machine::Listener {
public:
    explicit ProgressMeter(report::ProgressDisplay& display) : display_(display) {}

    void begin_launch(const Launch& launch, std::span<const machine::Region* const> /*shared*/) override {
        display_.note({.blocks = launch.grid.count()});
        if (unseen_seconds_ >= kVisibleSeconds) draw(launch, {});
    }

    void on_progress(const Launch& launch, const Progress& progress) override {
        display_.note(share_of(launch, progress));
        draw(launch, progress);
    }

    void end_launch(const Launch& /*launch*/, const machine::Outcome& outcome) override {
        display_.clear();
        display_.note({});
        earlier_seconds_ += outcome.progress.seconds;
        unseen_seconds_ += outcome.progress.seconds;
    }

private:
    void draw(const Launch& launch, const Progress& progress) {
        const double now = earlier_seconds_ + progress.seconds;
        if (now < kQuietSeconds) return;
        unseen_seconds_ = 0;
        // A long name would push the figures off the screen.
        const std::string name = kernel_name(launch);
        display_.draw(say("[launch {0}] {1}  {2}", "[第 {0} 次启动] {1}  {2}", launch.number + 1,
                          report::share_text(share_of(launch, progress)), name.substr(0, name.find('<'))),
                      now);
    }

    report::ProgressDisplay& display_;
    double earlier_seconds_ = 0, unseen_seconds_ = 0;
};

/// With room to spare, in two figures.
double timeout_for(double seconds) {
    const double unit = std::pow(10, std::floor(std::log10(1.5 * seconds)) - 1);
    return std::ceil(1.5 * seconds / unit) * unit;
}

}  // namespace

std::unique_ptr<machine::Listener> make_progress_meter(report::ProgressDisplay& display) {
    return std::make_unique<ProgressMeter>(display);
}

report::Finding explain_timeout(const Launch& launch, const machine::Stop& stop, const Progress& progress,
                                const machine::Settings& settings) {
    report::Finding finding{.kind = report::Kind::timeout,
                            .message = say("the kernel was still running after {:g} s", "核函数运行了 {:g} 秒仍未结束",
                                           settings.timeout_seconds)};
    const Text share = report::share_text(share_of(launch, progress));
    if (!progress.stalled) {
        if (settings.overtime_seconds > 0) {
            finding.message = say("the launch was stopped, because it would take the simulator more than {}",
                                  "这次启动在模拟器上需要的时间超过了 {}，因此被提前停止",
                                  report::duration_text(settings.overtime_seconds));
        }
        finding.context = say("kernel {}", "核函数 {}", kernel_name(launch));
        finding.notes = {say("{}.", "{}。", share),
                         {"Blocks kept finishing, so there is just a lot of work. A GPU is far faster.",
                          "线程块一直在陆续完成，所以只是工作量大。GPU 要快得多。"}};
        constexpr double kLongestTimeout = 1e6;
        const double seconds = timeout_for(progress.seconds_needed);
        finding.help = seconds > kLongestTimeout ? Text{"use a smaller input, and check the size of the grid.",
                                                        "缩小输入，并检查网格的大小。"}
                                                 : say("use a smaller input, or let it finish with --timeout {:g}.",
                                                       "缩小输入，或者加上 --timeout {:g} 让它运行完。", seconds);
        add_launch(finding, launch);
        return finding;
    }
    finding.context = kernel_and_block(launch, stop.block);
    finding.locations = {
        at(stop.reader_site, launch,
           say("{} was here", "{}当时执行到这里", thread_name(launch, first_thread(stop.warp, stop.lanes))))};
    if (progress.finished_blocks == 0) {
        finding.notes = {say("{}, so there is no telling how long it needs.", "{}，因此无法估计还需要多久。", share)};
        finding.help = {
            "check that the loop around this line can end. If there is just a lot of work, use a smaller input or a "
            "larger --timeout.",
            "检查这一行所在的循环能否结束。如果只是工作量大，就缩小输入，或者调大 --timeout。"};
    } else {
        finding.notes = {say("{}. What is left takes far longer than those did, and may never end.",
                             "{}。剩下的比已完成的慢得多，也许永远不会结束。", share)};
        finding.help = {
            "check that the loop around this line can end for this thread's data. If it can, use a larger "
            "--timeout.",
            "检查这一行所在的循环对这个线程的数据能否结束。如果能，就调大 --timeout。"};
    }
    add_launch(finding, launch);
    return finding;
}

}  // namespace warpsim::checks
