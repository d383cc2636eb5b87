#include "runner/matcher.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <stdexcept>

#include "runner/pattern.h"
#include "runner/text.h"

namespace runner {
namespace {

constexpr std::array kModes{Mode::kExact, Mode::kUnordered, Mode::kPattern};
constexpr int kRounds = 500;

std::string difference(const std::string& want, const std::string& got, Mode mode = Mode::kExact) {
    return describe_difference({"a.out", want, mode}, got);
}

std::string text_of(const Lines& lines) { return lines.empty() ? "" : join(lines, "\n") + "\n"; }

// Few distinct lines, so that repeats are common.
Lines random_lines(std::mt19937& random) {
    const Lines choices{"", "a", "a ", "b", "1 + 2 = 3", "线程", "{{1, 2}}"};
    Lines lines(random() % 9);
    for (std::string& line : lines) line = choices[random() % choices.size()];
    return lines;
}

TEST(Matcher, ShowsADiffUnderTheFileAndLine) {
    EXPECT_EQ(difference("1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\nfour\n5\n6\n7\n"),
              "a.out:4: the output differs (- expected, + printed)\n  2\n  3\n- 4\n+ four\n  5\n  6\n");
}

TEST(Matcher, MakesInvisibleDifferencesVisible) {
    EXPECT_TRUE(difference("a\n", "a \n").ends_with("+ a (white space ends this line)\n"));
    EXPECT_TRUE(difference("a\n", "a\n\n").ends_with("+ (an empty line)\n"));
}

TEST(Matcher, UnorderedCountsEachLine) {
    EXPECT_EQ(difference("a\nb\nc\n", "c\na\na\n", Mode::kUnordered),
              "a.out:2: the output differs in more than its order (- expected, + printed)\n- b\n+ a\n");
}

TEST(Matcher, CutsALongDiffShort) {
    Lines want;
    Lines got;
    for (int i = 0; i < 5000; ++i) {
        want.push_back("want " + std::to_string(i));
        got.push_back("got " + std::to_string(i));
    }
    const std::string diff = difference(text_of(want), text_of(got));
    EXPECT_TRUE(diff.ends_with("- want 29\n+ got 29\nand 9940 more lines that differ\n")) << diff;
    EXPECT_EQ(updated_expectation({"a.out", text_of(want)}, text_of(got)), text_of(got));
}

TEST(Matcher, OnlyPatternModeHasPlaceholders) {
    EXPECT_EQ(difference("{{int}}\n", "7\n", Mode::kPattern), "");
    EXPECT_NE(difference("{{int}}\n", "7\n", Mode::kExact), "");
}

TEST(Matcher, NamesTheLineOfAMisspeltPlaceholder) {
    for (const std::string line : {"{{integer}}", "{{int", "{{float~:1}}", "{{float~1e-3}}", "{{float~-1:1}}"}) {
        try {
            difference("fine\n" + line, "fine\n", Mode::kPattern);
            ADD_FAILURE() << line << " was accepted";
        } catch (const std::runtime_error& error) {
            EXPECT_TRUE(std::string(error.what()).starts_with("a.out:2: ")) << error.what();
        }
    }
}

TEST(Matcher, UpdatingKeepsPlaceholdersThatStillMatch) {
    EXPECT_EQ(updated_expectation({"a.out", "took {{float}} ms\nold\n", Mode::kPattern}, "first\ntook 1.5 ms\nnew\n"),
              "first\ntook {{float}} ms\nnew\n");
}

TEST(Pattern, AcceptsAndRefuses) {
    struct Case {
        std::string pattern;
        Lines accepted;
        Lines refused;
    };
    const std::vector<Case> cases{
        {"n={{int}}.", {"n=0.", "n=-12.", "n=   7."}, {"n=.", "n=1.5.", "n=x.", "n=-.", "n=1. ", " n=1."}},
        {"{{float}}", {"1", "-0.5", "1e-07", "+2.5E3"}, {"", "nan", "-nan", "inf", "1e999", "1.2.3", "0x10", "+-1"}},
        {"{{hex}}", {"0x7fAB", "ff"}, {"0x", "0xg", "-1"}},
        {"{{word}} {{word}}", {"H100 线程"}, {"a b c", "a ", "a"}},
        {"[{{text}}]", {"[a b]", "[a] [b]"}, {"[]", "[a"}},
        {"{{float~1e-3:100}}", {"100", "100.09", "9.991e1"}, {"100.2", "-100", "1000", "nan"}},
        {"{{float~1e-3:0.01}}", {"0.010009"}, {"0.01002"}},
        {"{{float~1e300:1e300}}", {"0"}, {"nan", "-nan", "inf", "-inf", "1e999"}},
        {"{{float~1e-3:0}}", {"0", "-0.0005"}, {"0.002"}},
        {"{{int}}x{{int}}", {"3x4"}, {"3x", "x4"}},
        {"{{{int}}, {{int}}}", {"{1, 2}"}, {"1, 2"}},
        {"a.*(b) {{1}}", {"a.*(b) {{1}}"}, {"axx(b) {{1}}"}},
    };
    for (const Case& test : cases) {
        const Pattern pattern(test.pattern);
        for (const std::string& line : test.accepted)
            EXPECT_TRUE(pattern.matches(line)) << test.pattern << " : " << line;
        for (const std::string& line : test.refused)
            EXPECT_FALSE(pattern.matches(line)) << test.pattern << " : " << line;
    }
}

TEST(MatcherProperty, PassesExactlyWhenTheLinesAreEqual) {
    std::mt19937 random(1);
    for (int round = 0; round < kRounds; ++round) {
        const Lines want = random_lines(random);
        Lines got = round % 2 == 0 ? want : random_lines(random);
        if (round % 4 == 0) std::shuffle(got.begin(), got.end(), random);
        for (const Mode mode : kModes) {
            const bool equal = mode == Mode::kUnordered ? std::ranges::is_permutation(want, got) : want == got;
            ASSERT_EQ(difference(text_of(want), text_of(got), mode).empty(), equal) << text_of(want) << "--\n"
                                                                                    << text_of(got);
        }
    }
}

TEST(MatcherProperty, ALostOrDoubledLineIsTheOnlyLineMarked) {
    std::mt19937 random(2);
    for (int round = 0; round < kRounds; ++round) {
        const Lines want = random_lines(random);
        if (want.empty()) continue;
        Lines got = want;
        const size_t at = random() % got.size();
        const bool lost = round % 2 == 0;
        if (lost) {
            got.erase(got.begin() + at);
        } else {
            got.insert(got.begin() + at, want[at]);
        }
        for (const Mode mode : kModes) {
            Lines marked = split_lines(difference(text_of(want), text_of(got), mode));
            std::erase_if(marked, [](const std::string& line) { return line[0] != '-' && line[0] != '+'; });
            ASSERT_EQ(marked.size(), 1U);
            ASSERT_TRUE(marked[0].starts_with((lost ? "- " : "+ ") + want[at])) << marked[0];
        }
    }
}

TEST(MatcherProperty, HowTheFileWasSavedMakesNoDifference) {
    std::mt19937 random(3);
    for (int round = 0; round < kRounds; ++round) {
        Lines want = random_lines(random);
        want.emplace_back("last");
        const std::string got = text_of(round % 2 == 0 ? want : random_lines(random));
        const std::string line_end = random() % 2 == 0 ? "\r\n" : "\n";
        std::string saved = (random() % 2 == 0 ? "\xEF\xBB\xBF" : "") + join(want, line_end);
        if (random() % 2 == 0) saved += line_end;
        for (const Mode mode : kModes) ASSERT_EQ(difference(saved, got, mode), difference(text_of(want), got, mode));
    }
}

TEST(MatcherProperty, AnUpdatedFilePasses) {
    std::mt19937 random(4);
    for (int round = 0; round < kRounds; ++round) {
        const std::string want = text_of(random_lines(random)) + "{{word}}\n";
        const std::string got = text_of(random_lines(random));
        for (const Mode mode : kModes)
            ASSERT_EQ(difference(updated_expectation({"a.out", want, mode}, got), got, mode), "");
    }
}

}  // namespace
}  // namespace runner
