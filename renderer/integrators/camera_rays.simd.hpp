#pragma once

#include "integrators/media.simd.hpp"
#include "integrators/path_sampler.simd.hpp"

namespace lucida {

/// Starts paths at the camera.
class CameraRays {
public:
    struct Start {
        Ray<Float> ray;
        /// On the film, as generate_ray() takes it.
        Vec2 point;
        Media media;
    };

    explicit CameraRays(const RenderContext& context);

    Start through(UInt pixel, const Randoms& random, Float time) const;

private:
    const RenderContext& context_;
    /// Those in which all rays start. Empty if that depends on the ray.
    std::optional<MediaOf<float>> media_;
};

}  // namespace lucida
