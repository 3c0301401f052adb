#pragma once

#include "lights/lights.hpp"

namespace lucida {

/// Where the paths that start at lights do so.
struct EmissionPlan {
    /// A ball at which distant lights aim some of their paths.
    struct Target {
        Vector3f center;
        float radius;
    };

    /// Most paths from distant lights go to the clusters of points in `interests`, where each list counts the same.
    EmissionPlan(const Lights& lights, const Bounds& scene_bounds, std::span<std::vector<Vector3f>> interests);

    bool empty() const { return cumulative_choices.back() == 0; }

    /// These start with a zero. The first follows Lights::probabilities.
    std::vector<float> cumulative_choices, cumulative_emitters, cumulative_targets;
    /// The first holds the whole scene.
    std::vector<Target> targets;
    /// A little larger than the scene.
    Bounds bounds;
};

}  // namespace lucida
