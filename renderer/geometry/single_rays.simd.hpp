// Among triangles, Embree itself goes over to single rays when a packet falls apart. Among user geometry it does not,
// and a packet then visits every node that any of its rays needs.
#pragma once

#include <embree4/rtcore.h>

#include "math/bounds.hpp"
#include "math/simd.hpp"

namespace lucida {

/// Judges whether the rays of a packet would part in a BVH of user geometry.
class Parting {
public:
    Parting(const Bounds& bounds, std::size_t primitives)
        : is_deep_(primitives >= fewest_primitives),
          way_(length(bounds.diagonal()) / 4),
          spacing_(way_ / std::cbrt(static_cast<float>(primitives))) {}

    /// Whether any is further from the first than the primitives are from each other, at its start or on its way.
    bool is_likely(const Vec3& origins, const Vec3& directions) const {
        if (!is_deep_) return false;
        const auto spread = [](const Vec3& v) {
            return length(v - Vec3{v.x.per_lane()[0], v.y.per_lane()[0], v.z.per_lane()[0]});
        };
        return any(spread(origins) + spread(normalize(directions)) * way_ > 2 * spacing_);
    }

private:
    /// Among fewer, packets are as quick.
    static constexpr std::size_t fewest_primitives = 1000;

    bool is_deep_;
    float way_;
    float spacing_;
};

/// Does what rtcIntersect8 and the like do, for a packet of `lanes` rays.
inline void intersect_singly(const int* valid, RTCScene scene, void* packet, RTCIntersectArguments* arguments) {
    auto* all = static_cast<RTCRayHitN*>(packet);
    for (unsigned lane = 0; lane < lanes; ++lane) {
        if (valid[lane] == 0) continue;
        RTCRayHit one{rtcGetRayFromRayN(RTCRayHitN_RayN(all, lanes), lanes, lane), {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(scene, &one, arguments);
        RTCRayN_tfar(RTCRayHitN_RayN(all, lanes), lanes, lane) = one.ray.tfar;
        rtcCopyHitToHitN(RTCRayHitN_HitN(all, lanes), &one.hit, lanes, lane);
    }
}

inline void occlude_singly(const int* valid, RTCScene scene, void* packet, RTCOccludedArguments* arguments) {
    auto* all = static_cast<RTCRayN*>(packet);
    for (unsigned lane = 0; lane < lanes; ++lane) {
        if (valid[lane] == 0) continue;
        RTCRay one = rtcGetRayFromRayN(all, lanes, lane);
        rtcOccluded1(scene, &one, arguments);
        RTCRayN_tfar(all, lanes, lane) = one.tfar;
    }
}

}  // namespace lucida
