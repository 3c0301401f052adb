#pragma once

#include "cameras/camera.hpp"
#include "geometry/geometry.hpp"
#include "lights/lights.hpp"
#include "materials/material_table.hpp"
#include "scene/film_settings.hpp"
#include "scene/material_assignment.hpp"
#include "scene/render_settings.hpp"
#include "scene/scene_compiler.hpp"

namespace lucida {
namespace textbook {
struct Accelerator;
}

/// An immutable snapshot of a document, as flat tables that the kernels read.
struct Scene {
    RenderSettings settings;
    /// Has the parameters of the integrator that the settings name.
    std::optional<Node> integrator;
    FilmSettings film;
    Camera camera;
    Geometry geometry;
    /// Null if Embree traces the rays.
    std::shared_ptr<const textbook::Accelerator> accelerator;
    MaterialTable materials;
    MaterialAssignment assignment;
    /// One for each shape.
    std::vector<ObjectTraits> traits;
    /// The RayKinds from which any shape is hidden.
    std::uint8_t hidden_from = 0;
    /// Whether it has several shapes or sorts of solid glass, so that two may share a face.
    bool glass_may_touch = false;
    Lights lights;
    /// The materials point into them.
    std::vector<std::shared_ptr<const Image>> images;
    bool has_shadow_catcher = false;
    SceneStatistics statistics;
};

}  // namespace lucida
