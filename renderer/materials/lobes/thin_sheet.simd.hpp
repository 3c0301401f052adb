#pragma once

#include "materials/lobes/conductor.simd.hpp"

namespace lucida {

/// The reflection or the transmission of a pane too thin to shift a ray. Both are those of white facets, the second
/// mirrored through the pane, and they share the light by Fresnel's weights for all bounces between its two faces.
class ThinSheet {
public:
    ThinSheet(Float ior, Float roughness, bool transmits)
        : facets_({Color::all(1), Color::all(1)}, roughness, std::nullopt), ior_(ior), transmits_(transmits) {}

    Color albedo(Float cosine) const {
        const Float once = dielectric_fresnel(cosine, ior_).reflectance;
        const Float reflected = 2 * once / (1 + once);
        return Color::all(transmits_ ? 1 - reflected : reflected);
    }

    Bool is_sharp() const { return facets_.is_sharp(); }
    std::optional<FacetShape> lossless_shape() const { return facets_.lossless_shape(); }

    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        const Vec3 above = on_own_side(to_light);
        const Scattering white = facets_.evaluate(to_viewer, above);
        return {white.value * albedo(0.5F * length(to_viewer + above)), white.pdf};
    }

    LobeSample sample(const Vec3& to_viewer, const Vec2& random, Float choice) const {
        return {on_own_side(facets_.sample(to_viewer, random, choice).to_light), transmits_, {albedo(to_viewer.z), 1}};
    }

private:
    Vec3 on_own_side(const Vec3& direction) const { return transmits_ ? through_plane(direction) : direction; }

    Conductor facets_;
    Float ior_;
    bool transmits_;
};

}  // namespace lucida
