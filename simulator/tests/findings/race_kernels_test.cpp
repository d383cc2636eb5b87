// Whole kernels on the machine, with the race check listening on several workers at once.
#include <gtest/gtest.h>

#include "checks/listeners/race/race_check.h"
#include "tests/machine/rig.h"

namespace warpsim::checks {
namespace {

constexpr std::uint32_t kBlocks = 60, kThreads = 64;
constexpr std::size_t kLastWord = machine::Rig::kWords - 1;

/// Keeps a block busy for long enough that the other workers start.
const std::string kDelay =
    "mov.u32 %r90, 0; delay: add.u32 %r90, %r90, 1; setp.lt.u32 %p8, %r90, 1000; @%p8 bra delay;";

class Race : public ::testing::Test, report::Sink {
protected:
    /// Launches twice, so that the second finds shadows that other workers have used.
    void run(const std::string& body, bool races_on_first_word = false) {
        rig.emplace(kDelay + body, machine::Settings{.threads = 4}, "", [&](machine::Machine& machine) {
            check_ = make_race_check(machine, std::make_shared<Catalog>(), *this);
            machine.add_listener(check_.get());
        });
        if (races_on_first_word) rig->excuse_races_on_first_word();
        for (int launch = 0; launch < 2; ++launch)
            ASSERT_EQ(rig->run(kBlocks, kThreads).ending, machine::Ending::finished);
    }

    void expect_one_race_a_launch() const {
        ASSERT_EQ(findings.size(), 2U);
        for (const report::Finding& finding : findings) {
            EXPECT_EQ(finding.kind, report::Kind::race);
            EXPECT_EQ(finding.severity, report::Severity::error);
        }
    }

    void TearDown() override { rig.reset(); }

    std::optional<machine::Rig> rig;
    std::vector<report::Finding> findings;

private:
    void add(report::Finding finding) override { findings.push_back(std::move(finding)); }

    std::unique_ptr<machine::Listener> check_;
};

/// Each thread puts its number in shared memory, and takes that of the thread opposite.
std::string mirror(const std::string& barrier) {
    return ".shared .align 4 .b8 tile[256]; mov.u32 %r1, tile; mad.lo.u32 %r2, %tid.x, 4, %r1;"
           "st.shared.u32 [%r2], %r0;" +
           barrier +
           "\nsub.u32 %r3, 63, %tid.x; mad.lo.u32 %r4, %r3, 4, %r1; ld.shared.u32 %r5, [%r4];"
           "st.global.u32 [%rd1], %r5;";
}

TEST_F(Race, NoneAmongThreadsThatKeepToTheirOwnWords) {
    run("ld.global.u32 %r1, [%rd1]; ld.global.u32 %r2, [%rd0+16380]; add.u32 %r1, %r1, %r0; add.u32 %r1, %r1, %r2;"
        "st.global.u32 [%rd1], %r1;");
    EXPECT_TRUE(findings.empty());
    EXPECT_EQ(rig->word(3000), 6000U);
}

TEST_F(Race, NoneAmongAtomics) {
    run("red.global.add.u32 [%rd0+16380], 1;");
    EXPECT_TRUE(findings.empty());
    EXPECT_EQ(rig->word(kLastWord), 2 * kBlocks * kThreads);
}

TEST_F(Race, NoneAcrossABarrier) {
    run(mirror("bar.sync 0;"));
    EXPECT_TRUE(findings.empty());
    EXPECT_EQ(rig->word(64), 127U);
}

TEST_F(Race, NoneUnderALockThatBlocksShare) {
    run("setp.ne.u32 %p0, %tid.x, 0; @%p0 ret;\n"
        "take: atom.acquire.gpu.global.cas.b32 %r1, [%rd0], 0, 1; setp.ne.u32 %p1, %r1, 0; @%p1 bra take;\n"
        "ld.global.u32 %r2, [%rd0+16380]; add.u32 %r2, %r2, 1; st.global.u32 [%rd0+16380], %r2;\n"
        "atom.release.gpu.global.exch.b32 %r3, [%rd0], 0;");
    EXPECT_TRUE(findings.empty());
    EXPECT_EQ(rig->word(kLastWord), 2 * kBlocks);
}

TEST_F(Race, OneInSharedMemoryWithoutTheBarrier) {
    run(mirror(""));
    expect_one_race_a_launch();
}

TEST_F(Race, OneBetweenBlocksThatWriteTheSameWord) {
    run("setp.ne.u32 %p0, %tid.x, 0; @%p0 ret; st.global.u32 [%rd0], %r0;", true);
    expect_one_race_a_launch();
}

}  // namespace
}  // namespace warpsim::checks
