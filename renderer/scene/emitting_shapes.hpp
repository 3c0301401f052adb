#pragma once

#include "scene/scene.hpp"

namespace lucida {

/// Makes an emitter of each primitive whose material shines.
void add_emitting_shapes(Scene& scene, const Monitor& monitor);

}  // namespace lucida
