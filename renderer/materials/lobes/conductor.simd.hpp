#pragma once

#include "materials/lobes/fresnel.simd.hpp"
#include "materials/lobes/ggx.simd.hpp"
#include "materials/lobes/ggx_loss.simd.hpp"
#include "materials/lobes/lobe.simd.hpp"

namespace lucida {

/// Reflection off GGX facets. What their first reflection loses comes back as a broad, reciprocal term
/// (Kulla and Conty 2017, "Revisiting Physically Based Shading at Imageworks").
class Conductor {
public:
    static constexpr bool glossy = true;
    Frame frame;

    Conductor(const Frame& own_frame, const Color& color, Float roughness)
        : frame(own_frame), color_(color), facets_(roughness), loss_(ggx_loss_table(), roughness) {
        const Float mean_loss = max(loss_.mean(), 1e-7F);
        const Color fresnel = mean_schlick_fresnel(color);
        returned_ = square(fresnel) * ((1 - mean_loss) / mean_loss) / (Color::all(1) - fresnel * mean_loss);
    }

    Float weight(const Vec3& to_viewer) const { return average(schlick_fresnel(color_, to_viewer.z)); }

    Scattering evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
        const Bool lit = to_light.z > 0 && !facets_.is_smooth();
        if (!any(lit)) return Scattering::none();
        const Vec3 facet = normalize(to_viewer + to_light);
        const Float cosine = dot(to_viewer, facet);
        const Float first_pdf = facets_.visible_pdf(to_viewer, facet) / (4 * cosine);
        const Float broad_pdf = to_light.z * (1 / pi);
        const Float lost = loss_.towards(to_viewer.z);
        return only_where(lit && cosine > 0, Scattering{schlick_fresnel(color_, cosine) *
                                                                (first_pdf * facets_.unshadowed(to_viewer, to_light)) +
                                                            returned_ * (lost * loss_.towards(to_light.z) * broad_pdf),
                                                        mix(first_pdf, broad_pdf, lost)});
    }

    LobeSample sample(const Vec3& to_viewer, const Vec2& random, Float choice) const {
        const Bool smooth = facets_.is_smooth();
        Vec3 to_light = mirror_direction(to_viewer);
        if (!all(smooth)) {
            to_light = select(smooth, to_light, reflect(to_viewer, facets_.sample_visible(to_viewer, random)));
            const Bool broad = !smooth && choice < loss_.towards(to_viewer.z);
            if (any(broad)) to_light = select(broad, cosine_hemisphere(random), to_light);
        }
        return {to_light, smooth, {schlick_fresnel(color_, to_viewer.z), 1}};
    }

private:
    Color color_;
    Ggx facets_;
    GgxLoss loss_;
    Color returned_;
};

}  // namespace lucida
