#include "sampling/grid_distribution.hpp"

#include <algorithm>
#include <numeric>

namespace lucida {

GridDistribution::GridDistribution(std::uint32_t columns, std::uint32_t rows, std::vector<float> weights)
    : width(columns), height(rows) {
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    for (float& weight : weights) weight = static_cast<float>(weight / mean);

    while (levels.empty() || weights.size() > 1) {
        const std::uint32_t blocks_across = (columns + 1) / 2;
        const std::uint32_t blocks_down = (rows + 1) / 2;
        Level level{blocks_across, std::vector<std::array<float, 4>>(std::size_t{blocks_across} * blocks_down)};
        for (std::size_t y = 0; y < rows; ++y) {
            for (std::size_t x = 0; x < columns; ++x) {
                level.blocks[y / 2 * blocks_across + x / 2][y % 2 * 2 + x % 2] = weights[y * columns + x];
            }
        }
        weights.resize(level.blocks.size());
        std::ranges::transform(level.blocks, weights.begin(), [](const auto& b) { return b[0] + b[1] + b[2] + b[3]; });
        levels.insert(levels.begin(), std::move(level));
        columns = blocks_across;
        rows = blocks_down;
    }
}

}  // namespace lucida
