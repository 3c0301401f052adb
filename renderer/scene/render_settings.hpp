#pragma once

#include <optional>

#include "core/node.hpp"

namespace lucida {

struct BounceLimits {
    std::uint32_t bounces;
    /// By RayKind: diffuse, glossy and transmission. Empty if there is no limit.
    std::array<std::optional<std::uint32_t>, 3> bounces_of_kind;
    std::uint32_t transparent_surfaces;
};

struct RenderSettings {
    std::string integrator;
    std::string instruction_set;
    Location instruction_set_at;
    std::uint32_t samples;
    /// 0 is no limit, here and in the next two lines.
    double seconds;
    float noise;
    float clamp_direct, clamp_indirect;
    std::uint32_t seed;
    BounceLimits limits;
    Vector3f ambient;
    double frame_rate;
};

/// The schema of the render settings, given the names of the integrators, with the default first.
Type render_type(std::vector<std::string_view> integrators);

RenderSettings read_render_settings(const Node& node);

}  // namespace lucida
