// What a render has learned of where the light comes from (after Müller et al. 2017, "Practical Path Guiding").
//
// Directions are points of the unit square, by the octahedral map.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/monitor.hpp"
#include "math/vector.hpp"

namespace lucida {

/// Light that a path found from one of its vertices.
struct Finding {
    Vector3f position;
    /// From 0 to 5: the axis that its normal is nearest to, and which way.
    std::uint32_t facing;
    Vector2f direction;
    /// Of the BSDF, over the unit square. Negative if a shadow ray found the light.
    float bsdf_density;
    /// What it adds to its pixel, compared with the pixel's brightness and with other findings.
    float weight;
};

struct GuideCell {
    /// How often a direction is taken from the cell's histogram instead of the BSDF.
    float guided_share;
    /// How often a shadow ray is worth its time.
    float shadow_ray_share;
};

/// A k-d tree for each facing, with a histogram of directions in each leaf.
struct Guide {
    static constexpr std::uint32_t facings = 6;
    static constexpr std::uint32_t levels = 4;
    static constexpr std::uint32_t side = 1U << levels;

    struct Node {
        float split;
        /// Four times the first child, plus the axis. A leaf is its own first child, and its split is infinite.
        std::uint32_t link;
    };
    /// From one block of 2×2 sums down to the bins, which have a mean of 1. Each level is in Morton order.
    using Histogram = std::array<std::array<float, 4>, (side * side - 1) / 3>;
    static constexpr std::size_t first_bin_block = (side * side / 4 - 1) / 3;

    Guide() = default;
    /// Reorders the findings. Works on the threads of the caller's arena.
    Guide(std::span<Finding> findings, const Monitor& monitor);

    /// The first are the roots.
    std::vector<Node> nodes;
    /// For each node that is a leaf, its index in the next two.
    std::vector<std::uint32_t> leaves;
    std::vector<GuideCell> cells;
    std::vector<Histogram> histograms;
    /// The mean logarithm of how much likelier it makes the findings' directions than the BSDF did, each judged by a
    /// histogram without it.
    double gain = 0;
};

/// Interleaves the bits of a bin's column and row.
template <class Bits>
inline Bits morton_index(Bits column, Bits row) {
    const auto spread = [](Bits bits) {
        bits = (bits | bits << 4) & 0x0f0fU;
        bits = (bits | bits << 2) & 0x3333U;
        return (bits | bits << 1) & 0x5555U;
    };
    return spread(column) | spread(row) << 1;
}

}  // namespace lucida
