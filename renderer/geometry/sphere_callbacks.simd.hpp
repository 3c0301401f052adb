// What Embree calls when rays reach a sphere's bounds. It passes N rays as a structure of arrays, for any N.
#pragma once

#include <embree4/rtcore.h>

#include "geometry/spheres.hpp"
#include "math/simd.hpp"

namespace lucida {
namespace detail {

/// Reads and writes one ray of a packet.
struct OneRay {
    using Number = float;

    static bool valid(const int* flags) { return *flags != 0; }
    static float read(const float& field) { return field; }
    template <class T>
    static void write(bool /*always*/, T& field, T value) {
        field = value;
    }
};

/// Reads and writes a vector of rays of a packet.
struct VectorOfRays {
    using Number = Float;

    static Bool valid(const int* flags) { return UInt::load(reinterpret_cast<const std::uint32_t*>(flags)) != 0; }
    static Float read(const float& field) { return Float::load(&field); }
    static void write(Bool chosen, float& field, Float value) {
        select(chosen, value, Float::load(&field)).store(&field);
    }
    static void write(Bool chosen, unsigned& field, unsigned value) {
        select(chosen, UInt(value), UInt::load(&field)).store(&field);
    }
};

/// Calls `on_hit(access, first ray, hit)` for the rays that hit: full vectors first, then those that are left over.
template <class Arguments, class OnHit>
inline void for_each_sphere_hit(const Arguments& arguments, RTCRayN* rays, OnHit on_hit) {
    const unsigned n = arguments.N;
    const auto test = [&]<class Access>(Access access, unsigned i) {
        const auto valid = Access::valid(arguments.valid + i);
        if (!any(valid)) return;
        const Ray<typename Access::Number> ray{
            {Access::read(RTCRayN_org_x(rays, n, i)), Access::read(RTCRayN_org_y(rays, n, i)),
             Access::read(RTCRayN_org_z(rays, n, i))},
            Access::read(RTCRayN_tfar(rays, n, i)),
            {Access::read(RTCRayN_dir_x(rays, n, i)), Access::read(RTCRayN_dir_y(rays, n, i)),
             Access::read(RTCRayN_dir_z(rays, n, i))}};
        auto hit = intersect_sphere(*static_cast<const SphereSet*>(arguments.geometryUserPtr), arguments.primID, ray);
        hit.found = hit.found && valid;
        if (any(hit.found)) on_hit(access, i, hit);
    };
    unsigned first = 0;
    for (; first + lanes <= n; first += lanes) test(VectorOfRays(), first);
    for (; first < n; ++first) test(OneRay(), first);
}

}  // namespace detail

/// Leaves the point of the unit sphere in u, v and Ng_z.
inline void intersect_spheres(const RTCIntersectFunctionNArguments* arguments) {
    const unsigned n = arguments->N;
    RTCRayN* rays = RTCRayHitN_RayN(arguments->rayhit, n);
    RTCHitN* hits = RTCRayHitN_HitN(arguments->rayhit, n);
    detail::for_each_sphere_hit(*arguments, rays, [&](auto access, unsigned i, const auto& hit) {
        access.write(hit.found, RTCRayN_tfar(rays, n, i), hit.distance);
        access.write(hit.found, RTCHitN_u(hits, n, i), hit.point.x);
        access.write(hit.found, RTCHitN_v(hits, n, i), hit.point.y);
        access.write(hit.found, RTCHitN_Ng_z(hits, n, i), hit.point.z);
        access.write(hit.found, RTCHitN_primID(hits, n, i), arguments->primID);
        access.write(hit.found, RTCHitN_geomID(hits, n, i), arguments->geomID);
        access.write(hit.found, RTCHitN_instID(hits, n, i, 0), arguments->context->instID[0]);
        access.write(hit.found, RTCHitN_instPrimID(hits, n, i, 0), arguments->context->instPrimID[0]);
    });
}

inline void occlude_by_spheres(const RTCOccludedFunctionNArguments* arguments) {
    detail::for_each_sphere_hit(*arguments, arguments->ray, [&](auto access, unsigned i, const auto& hit) {
        access.write(hit.found, RTCRayN_tfar(arguments->ray, arguments->N, i), -infinity);
    });
}

}  // namespace lucida
