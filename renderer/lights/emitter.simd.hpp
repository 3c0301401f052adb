#pragma once

#include "geometry/shape_points.simd.hpp"
#include "lights/light_sample.simd.hpp"
#include "lights/sphere_light.simd.hpp"

namespace lucida {

inline Bool has_flag(UInt flags, UInt wanted) { return (flags & wanted) != 0; }

/// The Emitter::frame of the primitives that the points are on. They may be of any sort, whatever `points` takes them
/// for.
inline Affine<Float> emitter_frame(const ShapePoints& points, UInt flags) {
    const Affine<Float>& to_world = points.placement().to_world;
    const auto [a, b, c] = points.vertices();
    Affine<Float> flat = select(has_flag(flags, quad_emitter), to_world,
                                Affine<Float>{to_world.vector(b - a), to_world.vector(c - a), a, to_world.point(a)});
    flat.z = normalize_or(cross(flat.x, flat.y) * points.placement().handedness, Vec3::all(0));
    return select(has_flag(flags, sphere_emitter), to_world, flat);
}

/// The hit that a ray would report at a point in an emitter's frame. It is on this primitive or, for a quad, on one of
/// its two.
inline Hit<Float> hit_in_frame(const Emitter<Float>& emitter, UInt shape, UInt primitive, const Vec3& local) {
    const Bool is_quad = has_flag(emitter.flags, quad_emitter);
    const Bool upper = local.y > local.x;
    const Vec3 on_quad = select(upper, Vec3{local.x, local.y - local.x, 0}, Vec3{local.x - local.y, local.y, 0});
    return {select(is_quad, on_quad, local), 0, shape, select(is_quad && upper, UInt(1), primitive)};
}

inline Hit<Float> hit_on_emitter(const Emitter<Float>& emitter, UInt shape, UInt primitive, const Vec3& point) {
    return hit_in_frame(emitter, shape, primitive, emitter.frame.inverse().vector(point - emitter.frame.origin));
}

/// How much of a point's intensity goes in a direction.
inline Float beam_share(const Affine<Float>& frame, const Vec3& direction) {
    const Float beam = clamp(frame.x.y + frame.x.x * dot(direction, frame.z), 0, 1);
    return square(beam) * (3 - 2 * beam);
}

/// How far rays keep from a point light, so that one which lies on a surface is not shadowed by it.
inline Float point_clearance(const Vec3& position, Float distance) {
    return 16 * unit_roundoff * (max_component(abs(position)) + distance);
}

namespace detail {

/// Calls `use(lanes, light)` for each sort of emitter with an extent that some lane has.
template <class Use>
HWY_INLINE void for_each_sort(const Emitter<Float>& emitter, const Vec3& viewpoint, Use use) {
    const Bool is_polygon = has_flag(emitter.flags, triangle_emitter | quad_emitter);
    const Bool is_sphere = has_flag(emitter.flags, sphere_emitter);
    const Bool two_sided = has_flag(emitter.flags, two_sided_emitter);
    if (any(is_polygon))
        use(is_polygon, PolygonLight(emitter.frame, has_flag(emitter.flags, quad_emitter), two_sided, viewpoint));
    if (any(is_sphere)) use(is_sphere, SphereLight(emitter.frame, two_sided, viewpoint));
}

}  // namespace detail

/// `index` is the emitter's own.
inline LightSample sample_emitter(const Emitter<Float>& emitter, UInt index, const Vec3& viewpoint,
                                  const Vec2& random) {
    const Affine<Float>& frame = emitter.frame;
    LightSample sample = LightSample::none();
    const Bool is_point = has_flag(emitter.flags, point_emitter);
    if (any(is_point)) {
        const Vec3 offset = frame.origin - viewpoint;
        const Float distance = length(offset);
        const Vec3 to_light = offset / distance;
        sample = {to_light,
                  only_where(is_point && distance > 1e-15F, Float(1)),
                  emitter.strength * (beam_share(frame, -to_light) / square(distance)),
                  0,
                  frame.origin - to_light * point_clearance(frame.origin, distance),
                  0};
    }
    detail::for_each_sort(emitter, viewpoint, [&](Bool chosen, const auto& light) {
        const EmitterPoint point = light.sample(random);
        const Float distance = length(point.position - viewpoint);
        const Vec3 to_light = (point.position - viewpoint) / distance;
        const Float magnitude = max_component(abs(frame.origin) + abs(frame.x) + abs(frame.y)) + distance;
        const Vec3 target = point.position + point.normal * (16 * unit_roundoff * magnitude);
        sample = select(chosen,
                        LightSample{to_light, only_where(distance > 0, light.pdf(to_light, distance)), emitter.strength,
                                    1, target, 0},
                        sample);
    });
    sample.textured_emitter = select(has_flag(emitter.flags, textured_emitter), index, UInt(no_index));
    sample.hidden_from = emitter.flags >> 8;
    sample.source = index;
    return sample;
}

/// The pdf with which sample_emitter() gives a point.
inline Float emitter_pdf(const Emitter<Float>& emitter, const Vec3& viewpoint, const Vec3& point) {
    const Float distance = length(point - viewpoint);
    const Vec3 to_light = (point - viewpoint) / distance;
    Float pdf = only_where(has_flag(emitter.flags, point_emitter), Float(1));
    detail::for_each_sort(emitter, viewpoint, [&](Bool chosen, const auto& light) {
        pdf = select(chosen && distance > 0, light.pdf(to_light, distance), pdf);
    });
    return pdf;
}

}  // namespace lucida
