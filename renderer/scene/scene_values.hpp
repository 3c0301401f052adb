#pragma once

#include "scene/scene.hpp"

namespace lucida {

/// Gathers what the scene's textures read of its camera and its objects.
SceneValues read_scene_values(const Scene& scene, std::span<const PlacedObject> objects);

}  // namespace lucida
