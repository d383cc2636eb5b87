#include <gtest/gtest.h>

#include <cstdint>
#include <fstream>
#include <iterator>
#include <limits>

#include "compare.h"
#include "image.h"

namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

template <typename T>
std::string report(const std::vector<T>& got, const std::vector<T>& want, double tolerance = 0) {
    testing::internal::CaptureStdout();
    const bool matched = hello::report_match(got, want, tolerance);
    std::string printed = testing::internal::GetCapturedStdout();
    EXPECT_EQ(matched, printed == "match\n");
    return printed;
}

TEST(Compare, EqualVectorsMatch) {
    EXPECT_EQ(report<int>({1, 2, 3}, {1, 2, 3}), "match\n");
    EXPECT_EQ(report<float>({kInfinity, -0.0F}, {kInfinity, 0.0F}), "match\n");
}

TEST(Compare, NamesTheFirstDifference) {
    EXPECT_EQ(report<int>({1, 5, 6}, {1, 2, 3}), "mismatch at 1: got 5, want 2\n");
    EXPECT_EQ(report<int>({1, 2}, {1, 2, 3}), "mismatch: got 2 elements, want 3\n");
    EXPECT_EQ(report<float>({std::nextafter(1.0F, 2.0F)}, {1.0F}), "mismatch at 0: got 1.00000012, want 1\n");
}

TEST(Compare, NoToleranceLetsNanOrInfinityPass) {
    for (const double tolerance : {0.0, 1e-5, 1e30}) {
        EXPECT_FALSE(hello::is_close(kNan, 1.0F, tolerance));
        EXPECT_FALSE(hello::is_close(1.0F, kNan, tolerance));
        EXPECT_FALSE(hello::is_close(kNan, kNan, tolerance));
        EXPECT_FALSE(hello::is_close(kInfinity, 1.0F, tolerance));
        EXPECT_FALSE(hello::is_close(1.0F, kInfinity, tolerance));
        EXPECT_FALSE(hello::is_close(-kInfinity, kInfinity, tolerance));
    }
}

TEST(Compare, ToleranceIsRelativeExceptNearZero) {
    EXPECT_TRUE(hello::is_close(1000.5, 1000.0, 1e-3));
    EXPECT_FALSE(hello::is_close(1001.5, 1000.0, 1e-3));
    EXPECT_TRUE(hello::is_close(5e-4, 0.0, 1e-3));
    EXPECT_FALSE(hello::is_close(2e-3, 0.0, 1e-3));
    EXPECT_TRUE(hello::is_close(0.0105, 0.01, 1e-3));
    EXPECT_FALSE(hello::is_close(0.0105, 0.01, 1e-3, /*floor=*/0));
}

TEST(Compare, TellsApartIntegersThatADoubleCannot) {
    constexpr int64_t kLarge = int64_t{1} << 60;
    EXPECT_EQ(report<int64_t>({kLarge + 1}, {kLarge}),
              "mismatch at 0: got 1152921504606846977, want 1152921504606846976\n");
}

TEST(Image, WritesHeaderAndPixels) {
    const std::string path = "two_pixels.ppm";
    hello::write_ppm(path.c_str(), std::vector<hello::Rgb>{{'a', 'b', 'c'}, {'d', 'e', 'f'}}, 2, 1);
    std::ifstream file(path, std::ios::binary);
    EXPECT_EQ(std::string(std::istreambuf_iterator<char>(file), {}), "P6\n2 1\n255\nabcdef");
}

TEST(Image, RefusesAWrongSizeOrPath) {
    const std::vector<hello::Rgb> pixels(4);
    EXPECT_EXIT(hello::write_ppm("a.ppm", pixels, 3, 1), testing::ExitedWithCode(1), "a.ppm: 12 bytes .* 3 x 1");
    EXPECT_EXIT(hello::write_ppm("absent/a.ppm", pixels, 2, 2), testing::ExitedWithCode(1), "absent/a.ppm: No such");
}

}  // namespace
