#pragma once

#include "geometry/surface.simd.hpp"
#include "integrators/hit_groups.simd.hpp"
#include "integrators/media.simd.hpp"
#include "lights/light_sample.simd.hpp"
#include "scene/render_settings.hpp"

namespace lucida {

/// In History::counts: the path may still hit a light, but bounces no more.
inline constexpr std::uint32_t last_bounce = 0x80000000;

/// The History::kinds of a ray from a point light, which passes any surface that the light lies on.
inline constexpr std::uint32_t from_point_light = std::uint32_t{passing_ray} << 24;

/// What a path has been through, packed because it is moved at every bounce.
template <class F>
struct History {
    /// Bounces in the lower half, and surfaces passed straight through in the upper.
    UIntOf<F> counts = 0;
    /// A byte each for the diffuse, glossy and transmission bounces, and one for the ray's RayKind and `has_spread`.
    UIntOf<F> kinds = std::uint32_t{camera_ray} << 24;

    UIntOf<F> bounces() const { return counts & 0xffff; }
    UIntOf<F> ray_kind() const { return (kinds >> 24) & 0x7f; }
    /// Whether the path has met a surface that is neither a perfect mirror nor clear.
    auto has_spread() const { return (kinds >> 31) != 0; }
};

/// `kind` is the RayKind with which the path leaves a surface.
inline History<Float> continued(const History<Float>& history, UInt kind, Bool spreads) {
    const UInt counted = select(kind == diffuse_ray, UInt(1), select(kind == glossy_ray, UInt(1 << 8), UInt(1 << 16)));
    // A count without a limit stops at 255.
    const UInt full = counted * 255;
    const UInt kinds = history.kinds + select((history.kinds & full) == full, UInt(0), counted);
    const UInt bounced = (kinds & 0x80ffffffU) | (kind << 24) | select(spreads, UInt(0x80000000U), UInt(0));
    return {history.counts + select(kind == passing_ray, UInt(1 << 16), UInt(1)),
            select(kind == passing_ray, history.kinds, bounced)};
}

/// Of a path that is made of two. Only its counts mean anything.
inline History<Float> joined(const History<Float>& a, const History<Float>& b) {
    return {a.counts + b.counts, (a.kinds & 0xffffff) + (b.kinds & 0xffffff)};
}

/// The RayKinds with which the limits do not let the path go on.
inline UInt forbidden_kinds(const History<Float>& history, const BounceLimits& limits) {
    const auto beyond = [](UInt count, std::uint32_t limit, std::uint32_t kinds) {
        return select(count < limit, UInt(0), UInt(kinds));
    };
    UInt forbidden = beyond(history.counts & (0xffff | last_bounce), limits.bounces, scattered_rays) |
                     beyond((history.counts >> 16) & 0x7fff, limits.transparent_surfaces, passing_ray);
    for (int kind = 0; kind < 3; ++kind) {
        if (const auto& limit = limits.bounces_of_kind[kind])
            forbidden = forbidden | beyond((history.kinds >> (8 * kind)) & 0xff, *limit, 1U << kind);
    }
    return forbidden;
}

/// What a path carries along its ray.
template <class F>
struct Path {
    Vector3<F> throughput;
    /// With which the ray was sampled, per steradian. Zero if no shadow ray could have taken its place.
    F pdf;
    /// Where the ray was sampled.
    Receiver<F> from;
    /// Which sample of the work unit it belongs to.
    UIntOf<F> slot;
    History<F> history;
    MediaOf<F> media;
};

/// A vector of paths that have hit a surface.
struct Vertex {
    const HitBatch& batch;
    const Hit<Float>& hit;
    Bool active;
    Path<Float> path;
    Surface surface;
    /// What is left of the ray beyond the hit.
    Float reach;
    /// The media on the far side, for a ray that is refracted.
    Media beyond;
    Receiver<Float> receiver;
};

inline Bool is_shadowless(const Scene& scene, UInt shape) {
    const auto shapes = shape.per_lane();
    return from_lanes([&](std::size_t lane) -> std::uint32_t { return scene.traits[shapes[lane]].casts_shadows; }) == 0;
}

/// The same, except that the chosen paths bounce for the last time.
inline Vertex ending(Vertex vertex, Bool chosen) {
    vertex.path.history.counts = vertex.path.history.counts | select(chosen, UInt(last_bounce), UInt(0));
    return vertex;
}

}  // namespace lucida
