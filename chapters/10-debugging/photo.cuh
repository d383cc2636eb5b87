// The photograph of the chapter's first case, and the check of its development.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "ceil_div.cuh"
#include "compare.h"
#include "image.h"

using Pixel = unsigned char;
constexpr int kWidth = 96, kHeight = 64;

// region: invert
__host__ __device__ inline Pixel invert(Pixel value) { return 255 - value; }

inline std::vector<Pixel> develop_on_cpu(const std::vector<Pixel>& film) {
    std::vector<Pixel> photo(film.size());
    for (size_t i = 0; i < film.size(); ++i) photo[i] = invert(film[i]);
    return photo;
}
// endregion: invert

// The negative of a moon above two ranges of hills.
inline std::vector<Pixel> load_film() {
    std::vector<Pixel> film(kWidth * kHeight);
    for (int y = 0; y < kHeight; ++y) {
        for (int x = 0; x < kWidth; ++x) {
            int light = 90 + 2 * y;
            if (std::hypot(x - 66, y - 18) < 10.5) light = 250;
            if (y > 40 + 5 * std::sin(x / 9.0)) light = 110;
            if (y > 51 + 4 * std::cos(x / 14.0)) light = 60;
            film[y * kWidth + x] = invert(light);
        }
    }
    return film;
}

// Writes photo.ppm, and compares the picture with the CPU's.
inline bool save_and_check(const std::vector<Pixel>& photo) {
    std::vector<hello::Rgb> greys(photo.size());
    std::transform(photo.begin(), photo.end(), greys.begin(),
                   [](Pixel grey) { return hello::Rgb{grey, grey, grey}; });
    hello::write_ppm("photo.ppm", greys, kWidth, kHeight);
    return hello::report_match(photo, develop_on_cpu(load_film()));
}
