#include "lights/environment.hpp"

#include <numeric>

#include "core/parallel.hpp"
#include "image/texels.simd.hpp"

namespace lucida {
namespace {

/// A larger image is sampled by the means of its blocks.
constexpr std::uint32_t widest_distribution = 2048;
/// Sampling the BSDF already finds the even part of the sky, so light samples go mostly to what is brighter than the
/// mean (Karlík et al. 2019, "MIS Compensation"). The rest keeps this share, for integrators that sample only lights.
constexpr float share_below_mean = 0.25F;

/// The mean brightness of each cell of a grid that is laid over the image.
std::vector<float> brightness_grid(const Image& image, std::uint32_t columns, std::uint32_t rows) {
    const auto width = static_cast<std::size_t>(image.width);
    const auto height = static_cast<std::size_t>(image.height);
    const Texels texels(image);
    std::vector<float> cells(std::size_t{columns} * rows);
    run_in_parallel(rows, [&](std::size_t row) {
        const std::size_t top = row * height / rows;
        const std::size_t bottom = (row + 1) * height / rows;
        std::vector<double> sums(width + lanes);
        for (std::size_t y = top; y < bottom; ++y) {
            for (std::size_t x = 0; x < width; x += lanes) {
                const Color color = max(texels.at(min(UInt::counting_from(x), width - 1), y), Color::all(0));
                const auto brightness = average(min(color, Color::all(1e30F))).per_lane();
                for (std::size_t lane = 0; lane < lanes; ++lane) sums[x + lane] += brightness[lane];
            }
        }
        for (std::size_t column = 0; column < columns; ++column) {
            const std::size_t left = column * width / columns;
            const std::size_t right = (column + 1) * width / columns;
            const double total = std::accumulate(&sums[left], &sums[right], 0.0);
            cells[row * columns + column] =
                static_cast<float>(total / static_cast<double>((right - left) * (bottom - top)));
        }
    });
    return cells;
}

}  // namespace

EnvironmentMap::EnvironmentMap(std::shared_ptr<const Image> source) : image(std::move(source)) {
    const auto cells_along = [](int pixels, std::uint32_t most) {
        return std::min(static_cast<std::uint32_t>(pixels), most);
    };
    const std::uint32_t columns = cells_along(image->width, widest_distribution);
    const std::uint32_t rows = cells_along(image->height, widest_distribution / 2);
    std::vector<float> weights = brightness_grid(*image, columns, rows);

    std::vector<float> areas(rows);
    for (std::size_t row = 0; row < rows; ++row)
        areas[row] = std::sin(pi * (static_cast<float>(row) + 0.5F) / static_cast<float>(rows));
    double total = 0;
    for (std::size_t cell = 0; cell < weights.size(); ++cell) total += weights[cell] * areas[cell / columns];
    mean_radiance = static_cast<float>(total / (columns * std::accumulate(areas.begin(), areas.end(), 0.0)));
    if (mean_radiance <= 0) return;

    for (std::size_t cell = 0; cell < weights.size(); ++cell) {
        const float above_mean = std::max(weights[cell] - mean_radiance, 0.0F);
        weights[cell] = mix(above_mean, weights[cell], share_below_mean) * areas[cell / columns];
    }
    distribution = GridDistribution(columns, rows, std::move(weights));
}

}  // namespace lucida
