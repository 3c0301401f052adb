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

/// An immutable snapshot of a document, as flat tables that the kernels read.
struct Scene {
    RenderSettings settings;
    FilmSettings film;
    Camera camera;
    Geometry geometry;
    MaterialTable materials;
    MaterialAssignment assignment;
    Lights lights;
    /// The materials point into them.
    std::vector<std::shared_ptr<const Image>> images;
    bool has_shadow_catcher = false;
    SceneStatistics statistics;
};

}  // namespace lucida
