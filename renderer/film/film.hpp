#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "film/samples.hpp"
#include "image/image.hpp"
#include "math/vector.hpp"

namespace lucida {

/// A pixel's column in the lower 16 bits and its row, from the top, in the upper.
using PixelId = std::uint32_t;

/// Sums the samples of each pixel. Any thread may read it, and threads may add to different pixels at once.
class Film {
public:
    Film(std::uint32_t width, std::uint32_t height);

    /// What the film wants to be told of each sample.
    PlaneSet planes() const { return 1; }

    /// Samples are added one by one, so the sums do not depend on how the samples were split into passes.
    void add(std::span<const PixelId> pixels, const Samples& taken);

    /// A pixel without samples is black and transparent.
    Picture picture() const;
    double mean_samples() const;
    /// How many samples were not finite, and counted as black.
    std::uint64_t invalid_samples() const;

private:
    struct Pixel {
        Vector3d sum{0, 0, 0};
        std::uint64_t samples = 0;
    };

    std::uint32_t width_;
    std::uint32_t height_;
    mutable std::mutex mutex_;
    std::vector<Pixel> pixels_;
    std::uint64_t samples_ = 0;
    std::uint64_t invalid_samples_ = 0;
};

}  // namespace lucida
