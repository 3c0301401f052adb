#include "integrators/enclosing_media.hpp"

#include "geometry/surface.simd.hpp"
#include "integrators/hit_groups.simd.hpp"

namespace lucida {
namespace {

constexpr std::size_t most_crossings = 256;
/// Near the axes, but along no edge or diagonal that is likely to be there.
constexpr std::array<Vector3f, 3> skews{
    {{0.1141F, 0.9571F, 0.2082F}, {0.9571F, 0.0782F, -0.1141F}, {0.1141F, -0.0782F, 0.9571F}}};

/// Follows a line from a point out of the scene.
struct Probe {
    void cross(std::uint32_t medium, bool enters) {
        if (++crossings == 1 && !enters) behind = medium;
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
    /// That of the first surface, if it met its back.
    std::uint32_t behind = 0;
    std::size_t crossings = 0;
};

std::vector<Probe> follow(const RenderContext& context, std::span<const Vector3f> points, const Vector3f& direction,
                          std::size_t steps) {
    std::vector<Probe> probes(points.size());
    const Scene& scene = context.scene;
    std::vector<Ray<float>> rays;
    std::vector<std::size_t> owners;
    for (const Vector3f& point : points) {
        owners.push_back(rays.size());
        rays.push_back({point, infinity, direction, 0});
    }
    HitGroups groups(scene);
    for (std::size_t step = 0; step < steps && !rays.empty(); ++step) {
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
    return probes;
}

}  // namespace

std::vector<MediaOf<float>> media_around(const RenderContext& context, std::span<const Vector3f> points) {
    std::vector<MediaOf<float>> result(points.size());
    if (context.scene.materials.media.size() == 1) return result;
    const std::vector<Probe> upwards = follow(context, points, skews[0], most_crossings);
    const std::vector<Probe> downwards = follow(context, points, -skews[0], most_crossings);
    // No open sheet lies both ways.
    std::vector<std::vector<std::uint32_t>> around(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        std::ranges::copy_if(upwards[i].around, std::back_inserter(around[i]),
                             [&](std::uint32_t medium) { return std::ranges::count(downwards[i].around, medium) > 0; });
    }

    // But one that absorbs, such as the top of a lake, stands for all that is behind it.
    const std::vector<Medium<float>>& media = context.scene.materials.media;
    const auto absorbs = [](const Medium<float>& medium) { return sum(medium.absorption) > 0; };
    for (std::size_t way = 0; way < 2 * skews.size() && std::ranges::any_of(media, absorbs); ++way) {
        const std::vector<Probe> probes = follow(context, points, skews[way / 2] * (way % 2 == 0 ? 1 : -1), 1);
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (around[i].empty() && absorbs(media[probes[i].behind])) around[i].push_back(probes[i].behind);
        }
    }

    for (std::size_t i = 0; i < points.size(); ++i) {
        Media stack;
        std::ranges::reverse(around[i]);
        for (const std::uint32_t medium : around[i]) stack = entered(stack, medium);
        result[i] = {stack.low.per_lane()[0], stack.high.per_lane()[0]};
    }
    return result;
}

}  // namespace lucida
