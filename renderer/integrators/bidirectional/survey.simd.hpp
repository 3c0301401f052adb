#pragma once

#include "integrators/bidirectional/light_side.hpp"

namespace lucida {

/// Surveys the scene with a work unit of paths that add nothing to the film.
LightSide prepare_light_side(const RenderContext& context);

}  // namespace lucida
