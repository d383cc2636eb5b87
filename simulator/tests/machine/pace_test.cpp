#include "machine/pace.h"

#include <gtest/gtest.h>

namespace warpsim::machine {
namespace {

const Settings kByDefault{.timeout_seconds = 60, .overtime_seconds = 600};
const Settings kExplicit{.timeout_seconds = 60};

/// Finishes one block after another on each worker. Gives the time at which the launch is stopped, or 0.
double stopped_at(Pace& pace, int blocks, int workers, double seconds_each) {
    double now = 0;
    for (int finished = 0; finished < blocks; finished += workers) {
        if (pace.is_out_of_time(now + seconds_each / 2, seconds_each / 2)) return now + seconds_each / 2;
        now += seconds_each;
        pace.note_finished(workers, workers * seconds_each, now);
    }
    return 0;
}

TEST(Pace, ALaunchThatKeepsFinishingBlocksGoesOn) {
    Pace quick(kByDefault, 1000, 2), slow(kByDefault, 10, 1);
    EXPECT_EQ(stopped_at(quick, 1000, 2, 1), 0);
    EXPECT_EQ(stopped_at(slow, 10, 1, 50), 0);
}

TEST(Pace, OneThatNeedsTooLongIsStoppedAtTheTimeoutAndToldHowLong) {
    Pace pace(kByDefault, 4000, 2);
    EXPECT_EQ(stopped_at(pace, 4000, 2, 1), 60.5);
    const Progress progress = pace.progress(60.5, 0.5);
    EXPECT_EQ(progress.finished_blocks, 120U);
    EXPECT_NEAR(progress.seconds_needed, 2000, 1);
    EXPECT_FALSE(progress.stalled);
}

TEST(Pace, AnExplicitTimeoutAllowsNoMore) {
    Pace pace(kExplicit, 100, 1);
    EXPECT_EQ(stopped_at(pace, 100, 1, 1), 60.5);
}

TEST(Pace, AnEndlessBlockIsCaughtAloneOrAmongOthersThatFinish) {
    const Pace alone(kByDefault, 1, 1);
    EXPECT_FALSE(alone.is_out_of_time(59, 59));
    EXPECT_TRUE(alone.is_out_of_time(61, 61));

    Pace among(kByDefault, 200, 2);
    among.note_finished(61, 61, 61);
    EXPECT_FALSE(among.is_out_of_time(61, 1));
    EXPECT_TRUE(among.is_out_of_time(61, 61));
    EXPECT_TRUE(among.progress(61, 61).stalled);
}

TEST(Pace, AWaitThatStartsLateGetsTheWholeTimeout) {
    Pace pace(kByDefault, 101, 1);
    pace.note_finished(100, 100, 100);
    EXPECT_FALSE(pace.is_out_of_time(159, 0));
    EXPECT_TRUE(pace.is_out_of_time(161, 0));
}

}  // namespace
}  // namespace warpsim::machine
