#pragma once

#include "materials/lobes/albedo_tables.hpp"
#include "materials/lobes/fresnel.simd.hpp"
#include "materials/lobes/lobe.simd.hpp"
#include "materials/lobes/microfacets.simd.hpp"
#include "sampling/table.simd.hpp"

namespace lucida {

inline Vec3 refract(const Vec3& to_viewer, const Vec3& normal, Float relative_ior, const Refraction& refraction) {
    return (normal * dot(to_viewer, normal) - to_viewer) / relative_ior - normal * refraction.cosine;
}

/// A boundary of microfacets that reflect and refract (Walter et al. 2007). What their first scattering loses comes
/// back as a broad term, which is reciprocal if each side's directions count by the square of its index.
class Dielectric {
public:
    /// What multiplies the light on each of its two ways.
    struct Tints {
        Color transmitted, reflected;
    };

    /// `relative_ior` is the far side's index over the viewer's.
    Dielectric(Float relative_ior, Float roughness, const Tints& tints, LobeStyle style)
        : style_(style),
          ior_(select(is_matched(relative_ior), 1, relative_ior)),
          roughness_(only_where(!is_matched(relative_ior), roughness)),
          tints_(tints),
          facets_(roughness_, 0, style.distribution) {
        if (all(is_sharp()) || !style.multiscatter) return;
        near_coordinate_ = ior_coordinate(ior_);
        const Float far = square(ior_) * look_up(dielectric_loss().mean, {roughness_, 1 - near_coordinate_});
        near_loss_ = look_up(dielectric_loss().mean, {roughness_, near_coordinate_});
        total_loss_ = max(near_loss_ + far, 1e-7F);
        far_share_ = far / total_loss_;
    }

    /// The same boundary, across which radiance stays as it is.
    Dielectric keeping_radiance() const {
        Dielectric result = *this;
        result.gain_ = square(ior_);
        return result;
    }

    Color albedo(Float /*cosine*/) const { return mix(tints_.transmitted, tints_.reflected, Float(0.1F)); }
    Bool is_sharp() const { return facets_.is_smooth(); }
    Float relative_ior() const { return ior_; }
    std::optional<FacetShape> lossless_shape() const {
        return style_.has_broad_term() ? std::optional(FacetShape{roughness_, {}, ior_}) : std::nullopt;
    }

    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        if (all(is_sharp())) return Scattering::none();
        const Bool transmitted = to_light.z < 0;
        const Float ior = select(transmitted, ior_, 1);
        const Vec3 sum = to_viewer + to_light * ior;
        const Vec3 facet = sum * (copysign(Float(1), sum.z) / length(sum));
        const Float view_cosine = dot(to_viewer, facet);
        const Float light_cosine = dot(to_light, facet);
        const Float reflectance = fresnel(view_cosine).reflectance;
        const Float jacobian = square(ior) * abs(light_cosine) / squared_length(sum);
        const Float first_pdf = only_where(
            view_cosine > 0 && (light_cosine < 0) != !transmitted,
            facets_.visible_pdf(to_viewer, facet) * select(transmitted, 1 - reflectance, reflectance) * jacobian);

        const Float cosine = abs(to_light.z) * (1 / pi);
        const Float once = first_pdf * facets_.unshadowed(to_viewer, to_light) / square(ior);
        const Float lost = style_.multiscatter ? loss(to_viewer) : 0;
        const Scattering total =
            style_.has_broad_term()
                ? Scattering{tint(transmitted) * (once + lost * loss(to_light) * cosine / total_loss_),
                             mix(first_pdf, cosine * select(transmitted, far_share_, 1 - far_share_), lost)}
                : Scattering{scaled_up(tint(transmitted) * once, returned(), lost), first_pdf};
        return only_where(!is_sharp() && cosine > 0, total);
    }

    LobeSample sample(const Vec3& to_viewer, const Vec2& random, Float choice) const {
        Vec3 facet{0, 0, 1};
        Choice broad{false, 1, choice};
        if (!all(is_sharp())) {
            const Float lost = style_.has_broad_term() ? only_where(!is_sharp(), loss(to_viewer)) : 0;
            broad = choose(1 - lost, lost, choice);
            facet = select(is_sharp(), facet, facets_.sample_visible(to_viewer, random));
        }
        const Refraction refraction = fresnel(dot(to_viewer, facet));
        const Bool transmitted = broad.random >= select(broad.second, 1 - far_share_, refraction.reflectance);
        Vec3 to_light = select(transmitted, refract(to_viewer, facet, ior_, refraction), reflect(to_viewer, facet));
        if (any(broad.second)) {
            const Vec3 any_way = cosine_hemisphere(random);
            to_light = select(broad.second, select(transmitted, through_plane(any_way), any_way), to_light);
        }
        // Radiance is denser by the square of the index in a denser medium.
        const Float share = select(transmitted, 1 - refraction.reflectance, refraction.reflectance);
        return {to_light, transmitted, {tint(transmitted) * select(transmitted, share / square(ior_), share), share}};
    }

private:
    static Bool is_matched(Float relative_ior) { return abs(relative_ior - 1) < 1e-3F; }

    Color tint(Bool transmitted) const { return select(transmitted, tints_.transmitted * gain_, tints_.reflected); }

    Refraction fresnel(Float cosine) const {
        Refraction refraction = dielectric_fresnel(cosine, ior_);
        if (!style_.reflects) refraction.reflectance = floor(refraction.reflectance);
        return refraction;
    }

    /// The share of the lost light that comes out in the end.
    Color returned() const {
        const Color& color = tints_.transmitted;
        return color * (1 - near_loss_) / (Color::all(1) - color * near_loss_);
    }

    Float loss(const Vec3& direction) const {
        return look_up(dielectric_loss().loss, {sqrt(abs(direction.z)), roughness_,
                                                select(direction.z < 0, 1 - near_coordinate_, near_coordinate_)});
    }

    LobeStyle style_;
    Float ior_;
    Float roughness_;
    Tints tints_;
    Float gain_ = 1;
    Microfacets facets_;
    Float near_coordinate_ = 0;
    Float near_loss_ = 0;
    Float total_loss_ = 1;
    Float far_share_ = 0;
};

}  // namespace lucida
