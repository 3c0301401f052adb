#include "film/pixel_filter.hpp"

namespace lucida {
namespace {

double radius_of(Filter filter) { return filter == Filter::box ? 0.5 : filter == Filter::tent ? 1 : 1.5; }

/// `x` goes from -1 to 1 over the filter.
double weight_of(Filter filter, double x) {
    const double angle = std::numbers::pi * x;
    switch (filter) {
        case Filter::blackman_harris:
            return 0.35875 + 0.48829 * std::cos(angle) + 0.14128 * std::cos(2 * angle) + 0.01168 * std::cos(3 * angle);
        case Filter::gaussian: return std::exp(-0.5 * square(3 * x));
        case Filter::tent: return 1 - std::abs(x);
        case Filter::box: break;
    }
    return 1;
}

}  // namespace

PixelFilter::PixelFilter(Filter filter) {
    const auto offset = [](double slice) { return 3 * slice / slices - 1.5; };
    std::vector<double> cumulative(slices + 1);
    for (std::size_t i = 0; i < slices; ++i) {
        const double x = offset(static_cast<double>(i) + 0.5) / radius_of(filter);
        cumulative[i + 1] = cumulative[i] + (std::abs(x) < 1 ? weight_of(filter, x) : 0);
    }
    for (std::size_t i = 0; i < slices; ++i)
        densities[i] = static_cast<float>((cumulative[i + 1] - cumulative[i]) / cumulative.back() * slices / 3);

    std::size_t slice = 0;
    for (std::size_t step = 0; step <= steps; ++step) {
        const double wanted = cumulative.back() * static_cast<double>(step) / steps;
        while (slice + 1 < slices && (cumulative[slice + 1] < wanted || cumulative[slice + 1] == 0)) ++slice;
        const double within = (wanted - cumulative[slice]) / (cumulative[slice + 1] - cumulative[slice]);
        quantiles[step] = static_cast<float>(offset(static_cast<double>(slice) + within));
    }
}

}  // namespace lucida
