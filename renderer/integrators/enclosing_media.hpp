#pragma once

#include "integrators/integrator.hpp"
#include "integrators/media.simd.hpp"

namespace lucida {

/// The glasses that each point is inside when the shutter opens.
std::vector<MediaOf<float>> media_around(const RenderContext& context, std::span<const Vector3f> points);

}  // namespace lucida
