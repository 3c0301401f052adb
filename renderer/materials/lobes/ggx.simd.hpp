#pragma once

#include "sampling/warps.simd.hpp"

namespace lucida {

/// The GGX (Trowbridge-Reitz) distribution of microfacets about +Z, with Smith's height-correlated masking.
class Ggx {
public:
    /// Below this alpha a surface counts as smooth: single precision cannot resolve the highlight.
    static constexpr float smallest_alpha = 1e-4F;

    /// Anisotropy stretches the highlight along X, by up to ten to one.
    explicit Ggx(Float roughness, Float anisotropy = 0) : is_smooth_(square(roughness) < smallest_alpha) {
        const Float aspect = sqrt(1 - 0.9F * anisotropy);
        const Float alpha = max(square(roughness), smallest_alpha);
        alpha_ = {alpha / aspect, alpha * aspect};
    }

    Bool is_smooth() const { return is_smooth_; }

    /// The density, per steradian of `facet`, of the facets that the viewer sees.
    Float visible_pdf(const Vec3& to_viewer, const Vec3& facet) const {
        const Float stretched = square(facet.x / alpha_.x) + square(facet.y / alpha_.y) + square(facet.z);
        const Float density = 1 / (pi * alpha_.x * alpha_.y * square(stretched));
        return 2 * density * dot(to_viewer, facet) / (to_viewer.z + projected(to_viewer));
    }

    /// The share of those facets that the light sees too.
    Float unshadowed(const Vec3& to_viewer, const Vec3& to_light) const {
        const Float light_cosine = abs(to_light.z);
        return light_cosine * (to_viewer.z + projected(to_viewer)) /
               (light_cosine * projected(to_viewer) + to_viewer.z * projected(to_light));
    }

    /// Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical Caps".
    Vec3 sample_visible(const Vec3& to_viewer, const Vec2& random) const {
        const Vec3 view = normalize(stretch(to_viewer));
        return normalize(stretch(uniform_cap(random, 1 + view.z) + view));
    }

private:
    Vec3 stretch(const Vec3& v) const { return {v.x * alpha_.x, v.y * alpha_.y, v.z}; }
    /// cos θ (1 + 2 Λ), which stays finite at the horizon.
    Float projected(const Vec3& direction) const { return length(stretch(direction)); }

    Bool is_smooth_;
    Vec2 alpha_;
};

}  // namespace lucida
