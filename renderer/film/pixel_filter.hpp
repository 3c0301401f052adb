#pragma once

#include <array>

#include "scene/film_settings.hpp"

namespace lucida {

/// Samples are placed by the filter's weight instead of being weighted, so each belongs to one pixel and neighbours
/// have independent noise.
struct PixelFilter {
    static constexpr std::size_t steps = 1024;

    /// No filter reaches farther than 1.5 pixels, and this many slices of that span have a box's edges between them.
    static constexpr std::size_t slices = 1536;

    explicit PixelFilter(Filter filter);

    /// Along one axis: the offsets from the pixel's centre that cut the filter into parts of equal weight.
    /// Two more follow, since they are read four at a time.
    std::array<float, steps + 3> quantiles{};
    /// The density of those offsets in each slice.
    std::array<float, slices> densities{};
};

}  // namespace lucida
