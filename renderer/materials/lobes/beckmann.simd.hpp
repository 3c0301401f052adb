// Beckmann's distribution of microfacets, for an alpha of 1. Other ones are stretched to it.
#pragma once

#include "math/simd.hpp"

namespace lucida {

/// cos θ (1 + 2 Λ), times the length of the direction.
Float beckmann_projected(const Vec3& direction);
/// A facet that a unit vector sees. It is not of unit length.
Vec3 beckmann_visible_facet(const Vec3& to_viewer, const Vec2& random);

}  // namespace lucida
