#include "film/adaptive.hpp"

#include <tbb/parallel_for.h>

#include "film/estimate.hpp"

namespace lucida {
namespace {

/// Darker pixels are allowed the error of this brightness, because a display hides theirs.
constexpr double darkest = 0.05;
/// A pixel that has not yet found its light looks clean, so it also takes the mean variance within this distance.
constexpr std::uint32_t reach = 2;
/// Fewer samples say too little of the variance.
constexpr double fewest_for_variance = 32;

}  // namespace

AdaptiveSampling::AdaptiveSampling(const RenderSettings& settings, const Crop& crop)
    : crop_(crop),
      threshold_(settings.noise),
      // n samples easily miss what covers 1 / n of a pixel.
      fewest_samples_(std::max(fewest_for_variance, 1 / threshold_)),
      most_samples_(settings.samples),
      needed_(crop.pixel_count()) {}

double AdaptiveSampling::drop_clean_pixels(const Sums& sums, std::vector<PixelId>& pixels) {
    const double done = sums.samples(sums.index_of(pixels.front()));
    tbb::parallel_for(std::size_t{0}, pixels.size(), [&](std::size_t i) {
        const std::size_t index = sums.index_of(pixels[i]);
        needed_[index] = samples_needed(sums, index);
    });
    std::vector<float> wanted(pixels.size());
    tbb::parallel_for(std::size_t{0}, pixels.size(), [&](std::size_t i) {
        wanted[i] = std::max(needed_[sums.index_of(pixels[i])], mean_needed_around(pixels[i]));
    });

    std::size_t kept = 0;
    double to_come = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const double left = std::min(std::max<double>(wanted[i], fewest_samples_), most_samples_) - done;
        if (left <= 0) continue;
        pixels[kept++] = pixels[i];
        to_come += left;
    }
    pixels.resize(kept);
    return to_come / static_cast<double>(crop_.pixel_count());
}

/// The variance of a mean falls as 1 / n.
float AdaptiveSampling::samples_needed(const Sums& sums, std::size_t index) const {
    const Estimate pixel(sums, index);
    const double brightness = std::max(average(pixel.radiance(Plane::color)), darkest);
    const double relative_variance = std::max(average(pixel.variance()) / square(brightness), pixel.alpha_variance());
    return static_cast<float>(sums.samples(index) * relative_variance / square(threshold_));
}

float AdaptiveSampling::mean_needed_around(PixelId pixel) const {
    const std::uint32_t x = column_of(pixel) - crop_.left;
    const std::uint32_t y = row_of(pixel) - crop_.top;
    float total = 0;
    float count = 0;
    for (std::uint32_t row = y - std::min(y, reach); row <= std::min(y + reach, crop_.height - 1); ++row) {
        for (std::uint32_t column = x - std::min(x, reach); column <= std::min(x + reach, crop_.width - 1); ++column) {
            total += needed_[std::size_t{row} * crop_.width + column];
            ++count;
        }
    }
    return total / count;
}

}  // namespace lucida
