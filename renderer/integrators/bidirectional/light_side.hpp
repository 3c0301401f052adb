#pragma once

#include "integrators/enclosing_media.hpp"
#include "lights/emission_plan.hpp"

namespace lucida {

/// Where a few paths from the camera went.
struct Survey {
    /// What the camera sees, directly or in mirrors and glass, and what lights that.
    std::vector<Vector3f> rough;
    /// The mirrors and glass on their way.
    std::vector<Vector3f> sharp;
    /// Nearly all that the camera sees is farther away. Zero if it sees nothing.
    float near_distance = 0;
};

/// What a render knows before it follows paths from the lights.
struct LightSide {
    LightSide(const RenderContext& context, Survey survey);

    EmissionPlan plan;
    /// Where each emitter's paths start. Empty if the scene has no glass.
    std::vector<MediaOf<float>> emitter_media;
    float near_distance;
};

/// The radius within which a photon counts. It grows with the distance from the camera, as pixels do.
struct MergeRadius {
    template <class F>
    F growth_at(const Vector3<F>& position) const {
        return max(length(position - eye.as<F>()) * F(inverse_near_distance), F(1));
    }

    Vector3f eye{0, 0, 0};
    /// Zero if the radius is the same everywhere.
    float inverse_near_distance = 0;
    float nearest = 0;
};

/// How many paths each way of making one has, which their weights must know.
struct Techniques {
    explicit Techniques(const FilmSettings& film)
        : view_scale(
              static_cast<float>(1.0 * film.width * film.height / static_cast<double>(film.crop.pixel_count()))) {}

    template <class F>
    F merging_at(const Vector3<F>& position) const {
        return photon_paths > 0 ? square(radius.growth_at(position) * F(radius.nearest)) * F(pi * photon_paths) : F(0);
    }

    /// The film's pixels over the paths that look at the camera, of which each sample of a rendered pixel has one.
    float view_scale;
    /// The paths that leave photons, in a pass.
    float photon_paths = 0;
    MergeRadius radius;
};

}  // namespace lucida
