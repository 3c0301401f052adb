#pragma once

#include "core/node.hpp"

namespace lucida {

enum class Filter : std::uint8_t { blackman_harris, gaussian, tent, box };

struct FilmSettings {
    /// Of the camera's whole view.
    std::uint32_t width;
    std::uint32_t height;
    Filter filter;
    bool transparent;
};

const Type& film_type();

FilmSettings read_film_settings(const Node& node);

}  // namespace lucida
