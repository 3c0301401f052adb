// The one place that knows how the two transports differ at a surface (Veach 1997, chapter 5).
//
// Shading normals make a material unlike from its two sides, so the camera's BSDF always gives the value. What only
// the camera's rays do, such as starting above a facet, the other transport finds impossible, and the weights then
// leave those paths to the camera.
#pragma once

#include "integrators/bidirectional/weights.simd.hpp"
#include "materials/shading.simd.hpp"

namespace lucida {

/// Below this, a direction is taken to graze the surface.
inline constexpr float smallest_cosine = 1e-6F;

inline Float cosine_at(const Surface& surface, const Vec3& direction) {
    return max(abs(dot(direction, surface.normal)), smallest_cosine);
}

/// After shading.run(request). In the lanes that are `sharp`, the pdfs are probabilities. The value leaves out the
/// lobes whose RayKind is `forbidden`.
inline Passage passage_towards(Shading& shading, const Shading::Request& request, const Vec3& direction,
                               UInt forbidden = 0, Bool sharp = false) {
    const Bool crosses = dot(direction, request.surface.normal) < 0;
    const auto scattering = [&](const Bsdf& bsdf, const Vec3& towards) {
        const Scattering spread = all(sharp) ? Scattering::none() : bsdf.evaluate(towards, forbidden);
        return any(sharp) ? select(sharp, bsdf.evaluate_sharp(towards, crosses), spread) : spread;
    };
    const Bsdf& other = shading.reversed(request, direction);
    const Scattering forward = scattering(shading.bsdf(), direction);
    const Scattering reverse = scattering(other, request.to_viewer);
    const Float cosine = abs(dot(direction, request.surface.normal));

    if (request.transport == Transport::radiance) {
        const Bool is_open = select(sharp, forward.pdf > 0, !(shading.bsdf().transmits(direction) != crosses));
        return {forward.value, forward.pdf, reverse.pdf, only_where(is_open, cosine)};
    }
    const Bool is_open = sharp || !(other.transmits(request.to_viewer) != crosses);
    return {only_where(is_open, reverse.value * (cosine / cosine_at(request.surface, request.to_viewer))), forward.pdf,
            reverse.pdf, cosine};
}

/// A sample of a BSDF for importance, with the value that the `chosen` lanes really carry, and on their true side.
inline BsdfSample with_importance(BsdfSample sample, Bool chosen, const Passage& passage, const Surface& surface,
                                  const Bsdf& bsdf) {
    sample.scattering = select(chosen, Scattering{passage.value, passage.pdf}, sample.scattering);
    sample.transmitted = dot(sample.to_light, surface.normal) < 0;
    sample.refracted = sample.transmitted && bsdf.refracts();
    return sample;
}

}  // namespace lucida
