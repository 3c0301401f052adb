#pragma once

#include <cstdint>

#include "math/vector.hpp"

namespace lucida {

/// What a finding teaches. Each of the first two has a histogram in every cell.
enum class Aim : std::uint8_t {
    /// Light along the path's own ray.
    onwards,
    /// Light straight from the environment.
    sky,
    /// Light along a ray that no histogram could have chosen.
    sharp,
    /// Light along a shadow ray to another light.
    lamps,
    /// That a path came by, whatever it found, and that it had met no rough surface before.
    visit,
    first_visit,
};

/// Light that a path found from one of its vertices. The vertex's "reach" is what light that arrives there is
/// multiplied by on its way to the pixel, summed over the three colours.
struct Finding {
    /// A visit is kept as often as light that adds this share of its pixel's brightness.
    static constexpr float visit_weight = 0.15F;

    Vector3f position;
    /// From 0 to 5: the axis that its normal is nearest to, and which way.
    std::uint8_t facing;
    Aim aim;
    /// A point of the unit square, by the octahedral map.
    Vector2f direction;
    /// With which it would be found without a guide, over that square.
    float density;
    /// What it adds to its pixel, compared with the pixel's brightness and with other findings. For a visit, what a
    /// radiance of 1 would add.
    float weight;
    /// The radiance that it would have estimated without roulette, or zero if another finding counts that. For a
    /// visit, its reach.
    float value;
};

}  // namespace lucida
