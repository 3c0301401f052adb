#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lucida {

/// A distribution over the unit square that follows a grid of weights, interpolated bilinearly between the cells'
/// centres. It wraps around in x, as a latitude-longitude image does.
struct GridDistribution {
    /// The weights of a level, in blocks of 2×2 cells. Each cell holds the sum of a block of the next level.
    struct Level {
        std::uint32_t blocks_across;
        std::vector<std::array<float, 4>> blocks;
    };

    GridDistribution() = default;
    /// The weights are in rows, none is negative, and some are positive.
    GridDistribution(std::uint32_t columns, std::uint32_t rows, std::vector<float> weights);

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    /// From a single block down to the grid itself, whose weights are scaled to a mean of one.
    std::vector<Level> levels;
};

}  // namespace lucida
