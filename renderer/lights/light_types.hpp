#pragma once

#include "core/document.hpp"
#include "image/image_library.hpp"
#include "lights/lights.hpp"

namespace lucida {

struct LightType : Type {
    /// A light with an area becomes an object, with its materials and textures, at the end of `lamps`.
    void (*add)(const Node& light, Lights& lights, std::vector<Node>& lamps);
};

std::span<const LightType> light_types();

struct EnvironmentType : Type {
    /// Shares what it can with `previous`.
    void (*add)(const Node& environment, Lights& lights, const ImageLibrary& images, const Lights& previous);
};

std::span<const EnvironmentType> environment_types();

}  // namespace lucida
