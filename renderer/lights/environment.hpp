#pragma once

#include <memory>

#include "image/image.hpp"
#include "math/affine.hpp"
#include "sampling/grid_distribution.hpp"

namespace lucida {

/// An environment image, and where to aim at it.
struct EnvironmentMap {
    explicit EnvironmentMap(std::shared_ptr<const Image> source);

    std::shared_ptr<const Image> image;
    /// Over the sphere and the three colours.
    float mean_radiance = 0;
    /// Empty if the image is black.
    GridDistribution distribution;
};

/// The light from infinitely far away.
struct Environment {
    /// The radiance, or what multiplies the map.
    Vector3f scale{0, 0, 0};
    /// Null if the radiance is the same everywhere.
    std::shared_ptr<const EnvironmentMap> map;

    /// Keeps lengths and angles.
    Affine<float> to_world = Affine<float>::identity();

    float mean_radiance() const { return average(scale) * (map ? map->mean_radiance : 1); }
    bool is_black() const { return mean_radiance() <= 0; }
};

}  // namespace lucida
