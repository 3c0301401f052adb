#pragma once

#include "scene/scene.hpp"

namespace lucida {

/// Whether all rays but the camera's see the same objects and materials, so that a path carries the same light however
/// it was found.
inline bool is_reciprocal(const Scene& scene) {
    return !scene.lights.rays_disagree && std::ranges::none_of(scene.materials.shaders, &Shader::depends_on_ray);
}

}  // namespace lucida
