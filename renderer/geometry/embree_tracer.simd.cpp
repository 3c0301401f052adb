#include "geometry/embree_tracer.hpp"

#include <utility>

#include "geometry/procedural.hpp"
#include "geometry/single_rays.simd.hpp"
#include "geometry/sphere_callbacks.simd.hpp"
#include "math/records.simd.hpp"

namespace lucida {
namespace {

/// For the filter of Search::other_triangles.
struct Exclusion {
    RTCRayQueryContext context;
    const Geometry::Layer* layer;
    /// By the ray's id.
    const Hit<float>* excluded;
};

void reject_excluded(const RTCFilterFunctionNArguments* arguments) {
    const auto& exclusion = *reinterpret_cast<const Exclusion*>(arguments->context);
    const unsigned n = arguments->N;
    for (unsigned i = 0; i < n; ++i) {
        if (arguments->valid[i] == 0) continue;
        const bool baked = exclusion.layer->bvh->content() == Bvh::Content::triangles;
        const unsigned own_id =
            baked ? RTCHitN_geomID(arguments->hit, n, i) : RTCHitN_instPrimID(arguments->hit, n, i, 0);
        const Hit<float>& excluded = exclusion.excluded[RTCRayN_id(arguments->ray, n, i)];
        if (exclusion.layer->shapes[own_id] == excluded.shape &&
            RTCHitN_primID(arguments->hit, n, i) == excluded.primitive)
            arguments->valid[i] = 0;
    }
}

/// How many spheres, and parts of procedural shapes, a layer has.
std::size_t count_user_primitives(const Geometry::Layer& layer) {
    if (layer.bvh->content() == Bvh::Content::spheres) return layer.shapes.size();
    std::size_t count = 0;
    for (const PlacedShape& shape : layer.bvh->input().shapes) {
        if (shape.procedural) count += shape.procedural->part_count();
    }
    return count;
}

/// Embree's packet of as many rays as a vector has lanes.
class Packet {
public:
    Packet(std::span<const Ray<float>> batch, const PerLane<std::uint32_t>& indices, Bool valid) {
        const Ray<Float> rays = gather(batch.data(), indices);
        rays.origin.x.store(packet_.ray.org_x);
        rays.origin.y.store(packet_.ray.org_y);
        rays.origin.z.store(packet_.ray.org_z);
        rays.direction.x.store(packet_.ray.dir_x);
        rays.direction.y.store(packet_.ray.dir_y);
        rays.direction.z.store(packet_.ray.dir_z);
        rays.reach.store(packet_.ray.tfar);
        Float(0).store(packet_.ray.tnear);
        rays.time.store(packet_.ray.time);
        UInt::load(indices.data()).store(packet_.ray.id);
        UInt(no_index).store(packet_.ray.mask);
        UInt(0).store(packet_.ray.flags);
        trace_only(valid);
    }

    void trace_only(Bool valid) { select(valid, UInt(no_index), UInt(0)).store(valid_.data()); }

    /// Which rays come near a box. It costs far less than a call to Embree.
    Bool may_meet(const Bounds& box) const {
        Float entry = 0, exit = Float::load(packet_.ray.tfar);
        const auto& ray = packet_.ray;
        const std::array origins{ray.org_x, ray.org_y, ray.org_z}, directions{ray.dir_x, ray.dir_y, ray.dir_z};
        for (int axis = 0; axis < 3; ++axis) {
            const Float origin = Float::load(origins[axis]), direction = Float::load(directions[axis]);
            const Float inverse = 1 / copysign(max(abs(direction), 1e-18F), direction);
            const Float lower = (box.lower[axis] - origin) * inverse, upper = (box.upper[axis] - origin) * inverse;
            entry = max(entry, min(lower, upper));
            exit = min(exit, max(lower, upper));
        }
        return entry <= exit * (1 + 16 * unit_roundoff);
    }

    bool parts_in(const Parting& parting) const {
        const auto& ray = packet_.ray;
        return parting.is_likely({Float::load(ray.org_x), Float::load(ray.org_y), Float::load(ray.org_z)},
                                 {Float::load(ray.dir_x), Float::load(ray.dir_y), Float::load(ray.dir_z)});
    }

    /// Keeps the next layer from winning a tie with the hits so far.
    void stop_short() { (Float::load(packet_.ray.tfar) * share_before_tie).store(packet_.ray.tfar); }

    /// Replaces the hits of the rays that meet something nearer in this layer.
    Hit<Float> intersect(const Geometry::Layer& layer, const Parting& parting, Search search,
                         const Hit<float>* excluded, const Hit<Float>& hits) {
        RTCIntersectArguments arguments;
        rtcInitIntersectArguments(&arguments);
        if (search == Search::coherent) arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
        Exclusion exclusion{{}, &layer, excluded};
        if (search == Search::other_triangles) {
            rtcInitRayQueryContext(&exclusion.context);
            arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
            arguments.context = &exclusion.context;
            arguments.filter = reject_excluded;
        }
        arguments.intersect = layer.is_procedural ? nullptr : intersect_spheres;
        UInt(RTC_INVALID_GEOMETRY_ID).store(packet_.hit.geomID);
        if (search != Search::coherent && parts_in(parting)) {
            intersect_singly(flags(), layer.bvh->scene(), &packet_, &arguments);
        } else {
            for_width(rtcIntersect4, rtcIntersect8, rtcIntersect16)(flags(), layer.bvh->scene(), &packet_, &arguments);
        }

        const Bool found = UInt::load(packet_.hit.geomID) != RTC_INVALID_GEOMETRY_ID;
        return any(found) ? select(found, read_hits(layer, found), hits) : hits;
    }

    /// Which rays are blocked, by this layer or by an earlier one.
    Bool occluded(const Geometry::Layer& layer, const Parting& parting) {
        RTCOccludedArguments arguments;
        rtcInitOccludedArguments(&arguments);
        arguments.occluded = layer.is_procedural ? nullptr : occlude_by_spheres;
        if (parts_in(parting)) {
            occlude_singly(flags(), layer.bvh->scene(), &packet_.ray, &arguments);
        } else {
            for_width(rtcOccluded4, rtcOccluded8, rtcOccluded16)(flags(), layer.bvh->scene(), &packet_.ray, &arguments);
        }
        return Float::load(packet_.ray.tfar) < 0;
    }

private:
    static constexpr std::size_t width_index = lanes == 4 ? 0 : lanes == 8 ? 1 : 2;
    using RayHit = std::tuple_element_t<width_index, std::tuple<RTCRayHit4, RTCRayHit8, RTCRayHit16>>;

    template <class... Function>
    static auto for_width(Function... functions) -> std::tuple_element_t<width_index, std::tuple<Function...>> {
        return std::get<width_index>(std::tuple(functions...));
    }

    const int* flags() const { return reinterpret_cast<const int*>(valid_.data()); }

    Hit<Float> read_hits(const Geometry::Layer& layer, Bool found) const {
        const auto& hit = packet_.hit;
        const auto shape = [&](const unsigned* ids) {
            return gather(layer.shapes.data(), select(found, UInt::load(ids), UInt(0)));
        };
        const Bvh::Content content = layer.bvh->content();
        const unsigned* ids = content == Bvh::Content::triangles ? hit.geomID
                              : content == Bvh::Content::spheres ? hit.primID
                                                                 : hit.instPrimID[0];
        return {{Float::load(hit.u), Float::load(hit.v), Float::load(hit.Ng_z)},
                Float::load(packet_.ray.tfar),
                shape(ids),
                content == Bvh::Content::spheres ? UInt(0) : UInt::load(hit.primID)};
    }

    RayHit packet_;
    alignas(sizeof(UInt)) PerLane<std::uint32_t> valid_;
};

/// Calls `use(indices, count)` for packets of rays that head into the same octant, which share more of their way
/// through a BVH than neighbours do. Lanes past `count` repeat a valid index.
template <class Use>
HWY_INLINE void for_each_packet(std::span<const Ray<float>> rays, Search search, Use use) {
    std::array<PerLane<std::uint32_t>, 8> octants;
    std::array<std::size_t, 8> counts{};
    const bool sorts = search != Search::coherent && rays.size() > 4 * lanes;
    PerLane<std::uint32_t> rest;
    std::size_t rest_count = 0;
    const auto add_to_rest = [&](std::uint32_t index) {
        rest[rest_count++] = index;
        if (rest_count == lanes) use(rest, std::exchange(rest_count, 0));
    };

    for (std::uint32_t index = 0; index < rays.size(); ++index) {
        if (!sorts) {
            add_to_rest(index);
            continue;
        }
        const Vector3f& direction = rays[index].direction;
        const auto sign = [](float value) { return std::bit_cast<std::uint32_t>(value) >> 31; };
        const std::size_t octant = sign(direction.x) | sign(direction.y) << 1 | sign(direction.z) << 2;
        octants[octant][counts[octant]++] = index;
        if (counts[octant] == lanes) use(octants[octant], std::exchange(counts[octant], 0));
    }
    for (std::size_t octant = 0; octant < octants.size(); ++octant) {
        for (std::size_t i = 0; i < counts[octant]; ++i) add_to_rest(octants[octant][i]);
    }
    if (rest_count == 0) return;
    std::fill(rest.begin() + rest_count, rest.end(), rest[0]);
    use(rest, rest_count);
}

class EmbreeTracer final : public Tracer {
public:
    explicit EmbreeTracer(const Geometry& geometry) {
        for (const Geometry::Layer& layer : geometry.layers) {
            const Bounds bounds = layer.bvh->bounds();
            layers_.push_back({layer, bounds, {bounds, count_user_primitives(layer)}});
        }
    }

    void intersect(std::span<const Ray<float>> rays, std::span<Hit<float>> hits, Search search) const override {
        for_each_packet(rays, search, [&](const PerLane<std::uint32_t>& indices, std::size_t count) {
            Packet packet(rays, indices, Bool::first(count));
            Hit<Float> nearest{Vec3::all(0), infinity, no_index, 0};
            for (const auto& [layer, bounds, parting] : layers_) {
                if (!looks_at(search, layer.shadow)) continue;
                if (search == Search::other_triangles &&
                    (layer.is_procedural || layer.bvh->content() == Bvh::Content::spheres))
                    continue;
                if (must_lose_ties(search, layer.shadow)) packet.stop_short();
                if (layers_.size() > 1) {
                    const Bool near = Bool::first(count) && packet.may_meet(bounds);
                    if (!any(near)) continue;
                    packet.trace_only(near);
                }
                nearest = packet.intersect(layer, parting, search, hits.data(), nearest);
            }
            Hit<float> discarded;
            store_records(nearest, [&](std::size_t lane) { return lane < count ? &hits[indices[lane]] : &discarded; });
        });
    }

    void occluded(std::span<const Ray<float>> rays, std::span<std::uint8_t> blocked) const override {
        for_each_packet(rays, Search::scattered, [&](const PerLane<std::uint32_t>& indices, std::size_t count) {
            Bool open = Bool::first(count);
            Packet packet(rays, indices, open);
            for (const auto& [layer, bounds, parting] : layers_) {
                if (layer.shadow != Shadow::opaque) continue;
                const Bool near = layers_.size() > 1 ? open && packet.may_meet(bounds) : open;
                if (!any(near)) continue;
                packet.trace_only(near);
                open = open && !packet.occluded(layer, parting);
            }
            const std::uint64_t closed = ~open.bits();
            for (std::size_t lane = 0; lane < count; ++lane) blocked[indices[lane]] = (closed >> lane) & 1;
        });
    }

private:
    struct BoundedLayer {
        const Geometry::Layer& layer;
        Bounds bounds;
        Parting parting;
    };

    std::vector<BoundedLayer> layers_;
};

}  // namespace

std::unique_ptr<Tracer> make_embree_tracer(const Geometry& geometry) {
    return std::make_unique<EmbreeTracer>(geometry);
}

}  // namespace lucida
