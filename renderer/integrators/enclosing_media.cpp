#include "integrators/enclosing_media.hpp"

#include "geometry/surface.simd.hpp"
#include "integrators/hit_groups.simd.hpp"

namespace lucida {
namespace {

constexpr std::size_t most_crossings = 256;
/// Along no axis or diagonal, where edges tend to be. No open sheet lies in both ways.
constexpr Vector3f skew{0.3141F, 0.8571F, 0.4082F};

/// Follows a line from a point out of the scene.
struct Probe {
    void cross(std::uint32_t medium, bool enters) {
        if (medium == 0) return;
        const auto earlier = std::ranges::find(entered, medium);
        if (enters) {
            entered.push_back(medium);
        } else if (earlier != entered.end()) {
            entered.erase(earlier);
        } else {
            around.push_back(medium);
        }
    }

    std::vector<std::uint32_t> entered;
    /// Those that it has left without having entered them, innermost first.
    std::vector<std::uint32_t> around;
};

void follow(const RenderContext& context, std::span<const Vector3f> points, const Vector3f& direction,
            std::span<Probe> probes) {
    const Scene& scene = context.scene;
    std::vector<Ray<float>> rays;
    std::vector<std::size_t> owners;
    for (const Vector3f& point : points) {
        owners.push_back(rays.size());
        rays.push_back({point, infinity, direction, 0});
    }
    HitGroups groups(scene);
    for (std::size_t step = 0; step < most_crossings && !rays.empty(); ++step) {
        context.monitor.throw_if_cancelled();
        std::vector<Hit<float>> hits(rays.size());
        context.tracer.intersect(rays, hits, Search::scattered);
        Queue<Ray> onwards;
        std::vector<std::size_t> next_owners;
        for_each_batch(groups.sort(hits), [&](const HitBatch& batch) {
            if (!batch.group.shader) return;
            const ShapePoints where(scene.geometry, gather(hits.data(), batch.hits), 0, batch.group.on_spheres);
            const Surface surface = surface_at(where, {-direction.as<Float>()});
            onwards.push(batch.active, {surface.origin(true), infinity, direction.as<Float>(), 0});
            for (std::size_t lane = 0; (batch.active.bits() >> lane & 1) != 0; ++lane) {
                next_owners.push_back(owners[batch.hits[lane]]);
                probes[next_owners.back()].cross(scene.materials.materials[batch.materials[lane]].medium,
                                                 (surface.front.bits() >> lane & 1) != 0);
            }
        });
        rays.assign(onwards.records().begin(), onwards.records().end());
        owners = std::move(next_owners);
    }
}

}  // namespace

std::vector<MediaOf<float>> media_around(const RenderContext& context, std::span<const Vector3f> points) {
    std::vector<MediaOf<float>> result(points.size());
    if (context.scene.materials.media.size() == 1) return result;
    std::vector<Probe> upwards(points.size()), downwards(points.size());
    follow(context, points, skew, upwards);
    follow(context, points, -skew, downwards);
    for (std::size_t i = 0; i < points.size(); ++i) {
        Media media;
        for (auto medium = upwards[i].around.rbegin(); medium != upwards[i].around.rend(); ++medium) {
            if (std::ranges::count(downwards[i].around, *medium) > 0) media = entered(media, *medium);
        }
        result[i] = {media.low.per_lane()[0], media.high.per_lane()[0]};
    }
    return result;
}

}  // namespace lucida
