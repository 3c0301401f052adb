#pragma once

#include "materials/lobes/beckmann.simd.hpp"
#include "materials/lobes/lobe_style.hpp"
#include "sampling/warps.simd.hpp"

namespace lucida {

/// A distribution of microfacets about +Z, with Smith's masking. By default it is GGX (Trowbridge-Reitz), and the
/// masking is height-correlated.
class Microfacets {
public:
    /// Below this alpha a surface counts as smooth: single precision cannot resolve the highlight.
    static constexpr float smallest_alpha = 1e-4F;

    /// Anisotropy stretches the highlight along X: ten to one at 1.
    explicit Microfacets(Float roughness, Float anisotropy = 0, Distribution distribution = Distribution::ggx)
        : distribution_(distribution), is_smooth_(square(roughness) < smallest_alpha) {
        const Float aspect = sqrt(1 - 0.9F * anisotropy);
        const Float alpha = max(square(roughness), smallest_alpha);
        alpha_ = {alpha / aspect, alpha * aspect};
    }

    Bool is_smooth() const { return is_smooth_; }

    /// The density, per steradian of `facet`, of the facets that the viewer sees.
    Float visible_pdf(const Vec3& to_viewer, const Vec3& facet) const {
        const Float stretched = square(facet.x / alpha_.x) + square(facet.y / alpha_.y) + square(facet.z);
        const Float upright = max(square(facet.z), 1e-6F);
        const Float spread = distribution_ == Distribution::beckmann
                                 ? square(upright) * exp(min(stretched / upright - 1, 80))
                                 : square(stretched);
        const Float density = 1 / (pi * alpha_.x * alpha_.y * spread);
        return 2 * density * dot(to_viewer, facet) / (to_viewer.z + projected(to_viewer));
    }

    /// The share of those facets that the light sees too.
    Float unshadowed(const Vec3& to_viewer, const Vec3& to_light) const {
        const Float light_cosine = abs(to_light.z);
        if (distribution_ == Distribution::ggx_separable)
            return 2 * light_cosine / (light_cosine + projected(to_light));
        return light_cosine * (to_viewer.z + projected(to_viewer)) /
               (light_cosine * projected(to_viewer) + to_viewer.z * projected(to_light));
    }

    /// Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical Caps".
    Vec3 sample_visible(const Vec3& to_viewer, const Vec2& random) const {
        const Vec3 view = normalize(stretch(to_viewer));
        if (distribution_ == Distribution::beckmann) return normalize(stretch(beckmann_visible_facet(view, random)));
        return normalize(stretch(uniform_cap(random, 1 + view.z) + view));
    }

private:
    Vec3 stretch(const Vec3& v) const { return {v.x * alpha_.x, v.y * alpha_.y, v.z}; }
    /// cos θ (1 + 2 Λ), which stays finite at the horizon.
    Float projected(const Vec3& direction) const {
        return distribution_ == Distribution::beckmann ? beckmann_projected(stretch(direction))
                                                       : length(stretch(direction));
    }

    Distribution distribution_;
    Bool is_smooth_;
    Vec2 alpha_;
};

/// From 0 to 1 as the anisotropy is, in even steps of the logarithm of the stretch.
inline Float anisotropy_coordinate(Float anisotropy) {
    return log(1 - 0.9F * anisotropy) * -std::numbers::log10e_v<float>;
}

/// What is scattered once, with the share `returned` of what is `lost` added in the same directions.
inline Color scaled_up(const Color& once, const Color& returned, Float lost) {
    return once + once * returned * (lost / max(1 - lost, 0.01F));
}

}  // namespace lucida
