// Noise and error, from two independent pictures A and B of each contender. docs/compare.md has the definitions.
#pragma once

#include <optional>
#include <vector>

#include "renderer.hpp"

namespace lucida::cli {

/// At most 512 x 512 evenly spaced pixels of an image, which bounds the memory that a trial's moments take.
Image thinned(const Image& image);

/// Two renders with different seeds, each at the same stage. Their mean is the picture that is judged.
struct Moment {
    /// Of both together.
    double seconds = 0;
    Image first;
    Image second;
};

/// Noise, bias and error are root mean squares, relative to the brightness around each pixel.
struct Score {
    double seconds = 0;
    double noise = 0;
    /// The part of the difference from the baseline that noise does not explain; 0 if none is sure.
    double bias = 0;
    double error = 0;
    /// How much brighter than the baseline the whole picture is, as a share of that.
    double extra_light = 0;
};

struct Scores {
    /// For each contender, one for each of its moments.
    std::vector<std::vector<Score>> curves;
    /// The contender that the others are held against. Empty if there is a reference, or no moment at all.
    std::optional<std::size_t> baseline;
};

/// All images are linear and of one size. A contender may have no moments.
Scores measure(const std::vector<std::vector<Moment>>& contenders, const std::optional<Image>& reference);

}  // namespace lucida::cli
