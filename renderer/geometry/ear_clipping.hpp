#pragma once

#include <array>
#include <span>
#include <vector>

#include "math/vector.hpp"

namespace lucida {

/// Splits a counter-clockwise polygon of n corners into n - 2 triangles, as indices of its corners.
/// They cover it exactly unless its edges cross. It may touch itself, as one with a bridge to a hole does.
std::vector<std::array<std::uint32_t, 3>> clip_ears(std::span<const Vector2f> polygon);

}  // namespace lucida
