#pragma once

#include <span>

#include "core/node.hpp"

namespace lucida {

enum class Projection : std::uint8_t { perspective, orthographic, panoramic, light_field };

struct Camera {
    Projection projection;
    /// From camera space, where the view is along -Z and +Y is up. There is one for each step of its Motion.
    std::vector<Affine<float>> to_world;
    /// Half the width and the height of the view, and its middle: at distance 1, in the world, or in radians.
    Vector2f half_size;
    Vector2f center;
    float aperture_radius;
    /// 0 is a round aperture.
    std::uint32_t aperture_blades;
    float aperture_rotation;
    float focus_distance;
    float clip_near, clip_far;
    /// The share of a frame for which the shutter is open.
    float shutter;
    /// What the film multiplies radiance by.
    float exposure = 1;
    /// The columns and rows of a light field. The rest describes one of its views.
    Vector2f views{1, 1};

    bool moves() const { return to_world.size() > 1; }
};

/// In the order of Projection.
std::span<const Type> camera_types();

/// `aspect` is the film's width over its height.
Camera read_camera(const Node& node, double aspect, double frame_rate);

}  // namespace lucida
