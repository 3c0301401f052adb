#pragma once

#include "materials/lobes/albedo_tables.hpp"
#include "materials/lobes/lambert.simd.hpp"

namespace lucida {

/// Gives back the light that a lobe of facets sends towards the horizon, where the layers over it pass less than they
/// did on the viewer's side. Weighted by lost(to_viewer), it is the reciprocal lost(v) lost(l) / mean lost.
class Backscatter {
public:
    /// What the layers pass at each of the layer_knots.
    using Passed = std::array<Float, layer_knots.size()>;

    Backscatter(const FacetShape& facets, Passed passed, bool transmits);

    /// Where the facets have any such light.
    static Bool exists(const FacetShape& facets);
    /// The share of the light that white facets lose.
    Float lost(const Vec3& direction) const;

    static Color albedo(Float /*cosine*/) { return Color::all(1); }
    /// Inside nearly smooth glass it is a mirror, since a broad lobe would make the glass milky.
    Bool is_sharp() const {
        return facets_.relative_ior ? *facets_.relative_ior < 1 && facets_.roughness < 0.2F : false;
    }
    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const;
    LobeSample sample(const Vec3& to_viewer, const Vec2& random, Float choice) const;

private:
    Float mean_lost() const;

    FacetShape facets_;
    /// Of the Newton polynomials.
    std::array<Float, layer_terms> coefficients_;
    Lambert broad_;
    Float mean_lost_;
};

/// A place on the first axis of dielectric_layer_loss(). The critical angle is in the middle. Above it, the steps are
/// even in the cosine on the thinner side.
inline Float critical_coordinate(Float cosine, Float relative_ior) {
    const Float critical = safe_sqrt(1 - square(relative_ior));
    const Float beyond = square(cosine) - square(critical);
    return 0.5F +
           0.5F * select(beyond >= 0, safe_sqrt(beyond) / min(relative_ior, 1), -safe_sqrt(1 - cosine / critical));
}

}  // namespace lucida
