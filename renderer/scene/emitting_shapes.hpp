#pragma once

#include "scene/scene.hpp"

namespace lucida {

/// Makes an emitter of each primitive whose material shines. Shape i is objects[i]. Procedural shapes cannot be
/// sampled, and get a warning.
void add_emitting_shapes(Scene& scene, std::span<const PlacedObject> objects, Monitor& monitor);

}  // namespace lucida
