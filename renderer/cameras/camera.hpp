#pragma once

#include "core/node.hpp"

namespace lucida {

struct Camera {
    /// From camera space, where the view is along -Z and +Y is up. It keeps lengths and angles.
    Affine<float> to_world;
    /// Half the width and the height of the view at distance 1.
    Vector2f half_size;
    float aperture_radius;
    float focus_distance;
    /// What the film multiplies radiance by.
    float exposure = 1;
};

const Type& perspective_camera_type();

/// `aspect` is the film's width over its height.
Camera read_camera(const Node& node, double aspect);

}  // namespace lucida
