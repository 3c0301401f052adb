#pragma once

#include "math/records.simd.hpp"
#include "sampling/bilinear.simd.hpp"
#include "sampling/grid_distribution.hpp"
#include "sampling/warps.simd.hpp"

namespace lucida {

/// Descends the levels to a cell (Clarberg et al. 2005), then spreads the point by a tent, which makes the density
/// bilinear.
inline Vec2 sample(const GridDistribution& grid, Vec2 random) {
    UInt x = 0;
    UInt y = 0;
    for (const GridDistribution::Level& level : grid.levels) {
        const auto blocks = (y * level.blocks_across + x).per_lane();
        const Float4 weights =
            load4(for_each_lane([&](std::size_t lane) { return level.blocks[blocks[lane]].data(); }));
        const Choice row = choose(weights[0] + weights[1], weights[2] + weights[3], random.y);
        const Choice column =
            choose(select(row.second, weights[2], weights[0]), select(row.second, weights[3], weights[1]), random.x);
        x = (x << 1) + select(column.second, UInt(1), UInt(0));
        y = (y << 1) + select(row.second, UInt(1), UInt(0));
        random = {column.random, row.random};
    }
    const Float across = (to_float(x) + 0.5F + tent(random.x)) / static_cast<float>(grid.width);
    const Float down = abs(to_float(y) + 0.5F + tent(random.y)) / static_cast<float>(grid.height);
    return {across - floor(across), min(down, 2 - down)};
}

inline Float pdf(const GridDistribution& grid, const Vec2& point) {
    const GridDistribution::Level& cells = grid.levels.back();
    return bilinear(neighbours(point.x, static_cast<float>(grid.width), Wrap::repeat),
                    neighbours(point.y, static_cast<float>(grid.height), Wrap::clamp), [&](UInt x, UInt y) {
                        const UInt block = (y >> 1) * cells.blocks_across + (x >> 1);
                        return gather(cells.blocks.front().data(), (block << 2) + ((y & 1) << 1) + (x & 1));
                    });
}

}  // namespace lucida
