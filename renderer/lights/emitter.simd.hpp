#pragma once

#include "lights/light_sample.simd.hpp"
#include "lights/sphere_light.simd.hpp"

namespace lucida {
namespace detail {

/// Calls `use(lanes, light)` for each sort of emitter with an extent that some lane has.
template <class Use>
HWY_INLINE void for_each_sort(const Emitter<Float>& emitter, const Vec3& viewpoint, Use use) {
    const Bool is_quad = emitter.kind == +quad_emitter;
    const Bool is_polygon = is_quad || emitter.kind == +triangle_emitter;
    const Bool is_sphere = emitter.kind == +sphere_emitter;
    if (any(is_polygon)) use(is_polygon, PolygonLight(emitter.frame, is_quad, viewpoint));
    if (any(is_sphere)) use(is_sphere, SphereLight(emitter.frame, viewpoint));
}

}  // namespace detail

inline LightSample sample_emitter(const Emitter<Float>& emitter, const Vec3& viewpoint, const Vec2& random) {
    const Affine<Float>& frame = emitter.frame;
    const Float magnitude = max_component(abs(frame.origin) + abs(frame.x) + abs(frame.y));

    LightSample sample = LightSample::none();
    const Bool is_point = emitter.kind == +point_emitter;
    if (any(is_point)) {
        const Vec3 offset = frame.origin - viewpoint;
        const Float distance = length(offset);
        const Vec3 to_light = offset / distance;
        // The ray stops short, so that a light which lies on a surface is not shadowed by it.
        const Vec3 target = frame.origin - to_light * (16 * unit_roundoff * (magnitude + distance));
        sample = {to_light,
                  only_where(is_point && distance > 1e-15F, Float(1)),
                  emitter.strength / square(distance),
                  0,
                  target,
                  0};
    }
    detail::for_each_sort(emitter, viewpoint, [&](Bool chosen, const auto& light) {
        const EmitterPoint point = light.sample(random);
        const Float distance = length(point.position - viewpoint);
        const Vec3 to_light = (point.position - viewpoint) / distance;
        const Vec3 target = point.position + point.normal * (16 * unit_roundoff * (magnitude + distance));
        const Float pdf = only_where(distance > 0, light.pdf(to_light, distance));
        sample = select(chosen, LightSample{to_light, pdf, emitter.strength, 1, target, 0}, sample);
    });
    return sample;
}

/// The density, per steradian, with which sample_emitter() gives a point.
inline Float emitter_pdf(const Emitter<Float>& emitter, const Vec3& viewpoint, const Vec3& point) {
    const Float distance = length(point - viewpoint);
    const Vec3 to_light = (point - viewpoint) / distance;
    Float pdf = 0;
    detail::for_each_sort(emitter, viewpoint, [&](Bool chosen, const auto& light) {
        pdf = select(chosen && distance > 0, light.pdf(to_light, distance), pdf);
    });
    return pdf;
}

}  // namespace lucida
