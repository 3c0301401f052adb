#pragma once

#include <span>

#include "core/node.hpp"

namespace lucida {

/// A grey backdrop with soft boxes that the camera does not see, but that metals reflect.
Node studio_environment(const Node& camera);

/// The stops at which most of the points are well exposed under lights in candelas and lux, leaving shadows aside.
double exposure_for(std::span<const std::shared_ptr<const Node>> lights, std::span<const Vector3d> points);

}  // namespace lucida
