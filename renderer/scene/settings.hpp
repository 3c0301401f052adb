#pragma once

#include "core/node.hpp"

namespace lucida {

struct RenderSettings {
    std::string integrator;
    std::string instruction_set;
    std::uint32_t samples;
    /// 0 is no limit.
    double seconds;
    std::uint32_t seed;
    std::uint32_t max_bounces;
    Vector3f ambient;
};

enum class Filter : std::uint8_t { blackman_harris, gaussian, tent, box };

struct FilmSettings {
    std::uint32_t width;
    std::uint32_t height;
    Filter filter;
};

/// The schema of the render settings, given the names of the integrators, with the default first.
Type render_type(std::vector<std::string_view> integrators);
const Type& film_type();

RenderSettings read_render_settings(const Node& node);
FilmSettings read_film_settings(const Node& node);

}  // namespace lucida
