#pragma once

#include <array>

#include "scene/film_settings.hpp"

namespace lucida {

/// Samples are placed by the filter's weight instead of being weighted, so each belongs to one pixel and neighbours
/// have independent noise.
struct PixelFilter {
    static constexpr std::size_t steps = 1024;

    explicit PixelFilter(Filter filter);

    /// Along one axis: the offsets from the pixel's centre that cut the filter into parts of equal weight.
    /// Two more follow, since they are read four at a time.
    std::array<float, steps + 3> quantiles{};
};

}  // namespace lucida
