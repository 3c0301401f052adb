#include "geometry/procedural.hpp"

namespace lucida {
namespace {

/// Padded, since Embree's robust mode does not cover user geometry.
void bound_part(const RTCBoundsFunctionArguments* arguments) {
    const Bounds box = static_cast<const Procedural*>(arguments->geometryUserPtr)->bounds_of(arguments->primID);
    const Vector3f margin = max(abs(box.lower), abs(box.upper)) * (32 * unit_roundoff);
    const Vector3f lower = box.lower - margin, upper = box.upper + margin;
    *arguments->bounds_o = {lower.x, lower.y, lower.z, 0, upper.x, upper.y, upper.z, 0};
}

template <class Arguments, class OnCrossing>
void for_each_crossing(const Arguments& arguments, RTCRayN* rays, OnCrossing on_crossing) {
    const auto& shape = *static_cast<const Procedural*>(arguments.geometryUserPtr);
    for (unsigned i = 0, n = arguments.N; i < n; ++i) {
        if (arguments.valid[i] == 0) continue;
        const Ray<float> ray{{RTCRayN_org_x(rays, n, i), RTCRayN_org_y(rays, n, i), RTCRayN_org_z(rays, n, i)},
                             RTCRayN_tfar(rays, n, i),
                             {RTCRayN_dir_x(rays, n, i), RTCRayN_dir_y(rays, n, i), RTCRayN_dir_z(rays, n, i)}};
        if (const auto crossing = shape.intersect(arguments.primID, ray)) on_crossing(i, *crossing);
    }
}

void intersect_part(const RTCIntersectFunctionNArguments* arguments) {
    const unsigned n = arguments->N;
    RTCRayN* rays = RTCRayHitN_RayN(arguments->rayhit, n);
    RTCHitN* hits = RTCRayHitN_HitN(arguments->rayhit, n);
    for_each_crossing(*arguments, rays, [&](unsigned i, const Procedural::Crossing& crossing) {
        RTCRayN_tfar(rays, n, i) = crossing.distance;
        RTCHitN_u(hits, n, i) = crossing.local.x;
        RTCHitN_v(hits, n, i) = crossing.local.y;
        RTCHitN_Ng_z(hits, n, i) = crossing.local.z;
        RTCHitN_primID(hits, n, i) = crossing.primitive;
        RTCHitN_geomID(hits, n, i) = arguments->geomID;
        RTCHitN_instID(hits, n, i, 0) = arguments->context->instID[0];
        RTCHitN_instPrimID(hits, n, i, 0) = arguments->context->instPrimID[0];
    });
}

void occlude_by_part(const RTCOccludedFunctionNArguments* arguments) {
    for_each_crossing(*arguments, arguments->ray, [&](unsigned i, const Procedural::Crossing&) {
        RTCRayN_tfar(arguments->ray, arguments->N, i) = -infinity;
    });
}

}  // namespace

std::vector<OwnedGeometry> Procedural::geometries(const EmbreeDevice& device) const {
    std::vector<OwnedGeometry> result;
    RTCGeometry parts = result.emplace_back(new_geometry(device, RTC_GEOMETRY_TYPE_USER)).get();
    rtcSetGeometryUserPrimitiveCount(parts, static_cast<unsigned>(part_count()));
    rtcSetGeometryUserData(parts, const_cast<Procedural*>(this));
    rtcSetGeometryBoundsFunction(parts, bound_part, nullptr);
    rtcSetGeometryIntersectFunction(parts, intersect_part);
    rtcSetGeometryOccludedFunction(parts, occlude_by_part);
    return result;
}

UvMap<float> spherical_map(const Vector3f& offset) {
    const auto& [x, y, z] = offset;
    const float from_axis = std::hypot(x, z);
    const Vector2f uv{0.5F + std::atan2(x, z) / (2 * pi), 0.5F + std::atan2(y, from_axis) / pi};
    if (from_axis < 1e-18F) return {uv};
    const Vector3f east = Vector3f{z, 0, -x} / from_axis;
    return {uv, east / (2 * pi * from_axis), cross(offset, east) / (pi * squared_length(offset))};
}

LocalPoint<float> painted(LocalPoint<float> point, const Array<float>& colors, std::size_t index) {
    point.color = colors.empty() ? Vector3f::all(1) : triple_at(colors, index, 4);
    point.alpha = colors.empty() ? 1 : colors[4 * index + 3];
    return point;
}

}  // namespace lucida
