#pragma once

#include <array>
#include <cstddef>

namespace lucida {

/// The share of the light that white GGX facets lose when only their first reflection is counted.
struct GgxLossTable {
    static constexpr std::size_t size = 32;

    /// In rows of equal roughness, by the square root of the cosine. Both go from 0 to 1 in equal steps.
    std::array<float, size * size> directional;
    /// The cosine-weighted mean of each row.
    std::array<float, size> mean;
};

/// Integrated on first use.
const GgxLossTable& ggx_loss_table();

}  // namespace lucida
