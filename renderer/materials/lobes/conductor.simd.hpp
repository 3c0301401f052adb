#pragma once

#include <optional>

#include "materials/lobes/albedo_tables.hpp"
#include "materials/lobes/fresnel.simd.hpp"
#include "materials/lobes/lobe.simd.hpp"
#include "materials/lobes/microfacets.simd.hpp"
#include "sampling/table.simd.hpp"

namespace lucida {

/// Reflection off microfacets. What their first reflection loses comes back as a broad, reciprocal term
/// (Kulla and Conty 2017, "Revisiting Physically Based Shading at Imageworks"), or else scales that
/// reflection up (Turquin 2019).
class Conductor {
public:
    Conductor(const Reflectance& reflectance, Float roughness, std::optional<Float> anisotropy, LobeStyle style = {})
        : style_(style),
          reflectance_(reflectance),
          roughness_(roughness),
          anisotropy_(style.reciprocal && anisotropy ? std::optional(anisotropy_coordinate(*anisotropy))
                                                     : std::nullopt),
          facets_(anisotropy ? Microfacets(roughness, *anisotropy, style.distribution)
                             : Microfacets(roughness, 0, style.distribution)) {
        if (all(is_sharp()) || !style.multiscatter) return;
        mean_loss_ = max(anisotropy_ ? look_up(anisotropic_reflection_loss().mean, {roughness, *anisotropy_})
                                     : look_up(reflection_loss().mean, {roughness}),
                         1e-7F);
        const Color mean = reflectance.mean();
        returned_ = (style.reciprocal ? square(mean) : mean) * (1 - mean_loss_) / (Color::all(1) - mean * mean_loss_);
    }

    Color albedo(Float cosine) const { return reflectance_.at(cosine); }

    /// The exact albedo, for GGX facets with Schlick's or a dielectric's reflectance. `bearing()` is only asked for if
    /// they are anisotropic.
    template <class Bearing>
    Color covering_albedo(Float cosine, Bearing bearing) const {
        if (all(is_sharp())) return albedo(cosine);
        const std::array point{safe_sqrt(cosine), roughness_};
        Float tabled = reflectance_.curve == FresnelCurve::dielectric
                           ? look_up(dielectric_grazing_albedo(style_.reciprocal),
                                     {point[0], roughness_, 2 * ior_coordinate(reflectance_.edge.x) - 1})
                           : look_up(grazing_albedo(style_.reciprocal), point);
        Float lost;
        if (anisotropy_) {
            const std::array stretched{point[0], bearing(), roughness_, *anisotropy_};
            lost = look_up(anisotropic_reflection_loss().loss, stretched);
            // A dielectric's curve is taken to change as much as Schlick's.
            tabled += look_up(anisotropic_grazing_albedo(), stretched) - look_up(grazing_albedo(true), point);
        } else {
            lost = look_up(reflection_loss().loss, point);
        }
        const Float grazing = style_.reciprocal ? tabled * (1 - lost) : tabled;
        const Color once = reflectance_.first * (1 - lost - grazing) + reflectance_.second * grazing;
        return select(is_sharp(), albedo(cosine),
                      style_.reciprocal ? once + returned_ * lost : scaled_up(once, returned_, lost));
    }

    bool depends_on_bearing() const { return anisotropy_.has_value(); }
    Bool is_sharp() const { return facets_.is_smooth(); }
    std::optional<FacetShape> lossless_shape() const {
        return style_.has_broad_term() ? std::optional(FacetShape{roughness_, anisotropy_, {}}) : std::nullopt;
    }

    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        const Bool lit = to_light.z > 0 && !is_sharp();
        if (!any(lit)) return Scattering::none();
        const Vec3 facet = normalize(to_viewer + to_light);
        const Float cosine = dot(to_viewer, facet);
        const Float first_pdf = facets_.visible_pdf(to_viewer, facet) / (4 * cosine);
        const Color once = reflectance_.at(cosine) * (first_pdf * facets_.unshadowed(to_viewer, to_light));
        if (!style_.has_broad_term()) {
            return only_where(
                lit && cosine > 0,
                Scattering{style_.multiscatter ? scaled_up(once, returned_, loss(to_viewer)) : once, first_pdf});
        }
        const Float broad_pdf = to_light.z * (1 / pi);
        const Float lost = loss(to_viewer);
        return only_where(lit && cosine > 0,
                          Scattering{once + returned_ * (lost * loss(to_light) * broad_pdf / mean_loss_),
                                     mix(first_pdf, broad_pdf, lost)});
    }

    LobeSample sample(const Vec3& to_viewer, const Vec2& random, Float choice) const {
        Vec3 to_light = mirror_direction(to_viewer);
        if (!all(is_sharp())) {
            to_light = select(is_sharp(), to_light, reflect(to_viewer, facets_.sample_visible(to_viewer, random)));
            const Bool broad = style_.has_broad_term() ? !is_sharp() && choice < loss(to_viewer) : false;
            if (any(broad)) to_light = select(broad, cosine_hemisphere(random), to_light);
        }
        return {to_light, false, {reflectance_.at(to_viewer.z), 1}};
    }

private:
    Float loss(const Vec3& direction) const {
        if (!anisotropy_) return look_up(reflection_loss().loss, {safe_sqrt(direction.z), roughness_});
        return look_up(anisotropic_reflection_loss().loss,
                       {safe_sqrt(direction.z), bearing_of(direction), roughness_, *anisotropy_});
    }

    LobeStyle style_;
    Reflectance reflectance_;
    Float roughness_;
    /// Its coordinate in the tables. Like Cycles, a lobe that is scaled up takes its loss for that of isotropic facets.
    std::optional<Float> anisotropy_;
    Microfacets facets_;
    Float mean_loss_ = 1;
    /// The share of the lost light that comes out in the end.
    Color returned_ = Color::all(0);
};

}  // namespace lucida
