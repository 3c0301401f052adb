#include "lights/emission_plan.hpp"

#include <algorithm>
#include <numeric>

namespace lucida {
namespace {

/// How often a list of points is cut in two.
constexpr int cluster_depth = 3;
constexpr std::size_t fewest_in_cluster = 16;
constexpr double tighter = 100;
/// Points are only samples of what matters, so a target reaches beyond them.
constexpr float target_margin = 1.2F;
/// Against 1 for each list of points.
constexpr double whole_scene_weight = 0.2;
constexpr double surroundings_weight = 0.8;
constexpr int surroundings = 5;

std::vector<float> cumulative_of(const std::vector<double>& weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::vector<float> cumulative{0};
    double running = 0;
    for (const double weight : weights)
        cumulative.push_back(total > 0 ? static_cast<float>((running += weight) / total) : 0);
    return cumulative;
}

double power_of(const Emitter<float>& emitter, const EmitterExtent& extent) {
    const auto is = [&](EmitterFlag flag) { return (emitter.flags & flag) != 0; };
    const double one_side = is(point_emitter) ? 2 * beam_height(emitter.frame) : is(sphere_emitter) ? 4 : 1;
    return pi * one_side * (is(two_sided_emitter) ? 2 : 1) * extent.intensity;
}

/// Where to cut points that are in order: in the middle, unless fewer of them make a far tighter cluster, as a small
/// thing before a distant background does.
std::size_t best_cut(std::span<const Vector3f> points) {
    // The area of a cluster for each of its points.
    const auto spacing = [](const Bounds& bounds, std::size_t count) {
        return squared_length(bounds.diagonal().as<double>()) / static_cast<double>(count);
    };
    const std::size_t half = points.size() / 2;
    Bounds first, last;
    std::vector<double> of_first, of_last;
    for (std::size_t count = 1; count <= half; ++count) {
        first.extend(points[count - 1]);
        last.extend(points[points.size() - count]);
        of_first.push_back(spacing(first, count));
        of_last.push_back(spacing(last, count));
    }
    const double tight = std::min(of_first.back(), of_last.back()) / tighter;
    for (std::size_t count = half; count >= fewest_in_cluster; --count) {
        if (of_first[count - 1] < tight) return count;
        if (of_last[count - 1] < tight) return points.size() - count;
    }
    return half;
}

void add_clusters(std::span<Vector3f> points, int depth, std::vector<EmissionPlan::Target>& targets) {
    Bounds bounds;
    for (const Vector3f& point : points) bounds.extend(point);
    const Vector3f size = bounds.diagonal();
    if (depth == 0 || points.size() < 2 * fewest_in_cluster) {
        if (!points.empty()) targets.push_back({bounds.center(), target_margin * length(size) / 2});
        return;
    }
    const int axis = size.x == max_component(size) ? 0 : size.y == max_component(size) ? 1 : 2;
    std::ranges::sort(points, {}, [&](const Vector3f& point) { return point[axis]; });
    const std::size_t cut = best_cut(points);
    add_clusters(points.first(cut), depth - 1, targets);
    add_clusters(points.subspan(cut), depth - 1, targets);
}

/// Ever larger spheres around the middle of the points. What lies between the clusters would otherwise get its light
/// only from the few, and very bright, rays that are aimed at the whole scene.
void add_surroundings(std::span<Vector3f> points, float largest, std::vector<EmissionPlan::Target>& targets) {
    const auto median_by = [&](const auto& key) {
        std::ranges::nth_element(points, points.begin() + std::ssize(points) / 2, {}, key);
        return key(points[points.size() / 2]);
    };
    const auto along = [&](int axis) { return median_by([&](const Vector3f& point) { return point[axis]; }); };
    const Vector3f middle{along(0), along(1), along(2)};
    float radius = 1.5F * median_by([&](const Vector3f& point) { return length(point - middle); });
    for (int i = 0; i < surroundings; ++i) {
        if (radius < largest / 2) targets.push_back({middle, radius});
        radius *= 2;
    }
}

}  // namespace

EmissionPlan::EmissionPlan(const Lights& lights, const Bounds& scene_bounds,
                           std::span<std::vector<Vector3f>> interests) {
    std::vector<double> powers(lights.emitters.size());
    std::ranges::transform(lights.emitters, lights.extents, powers.begin(), power_of);
    cumulative_emitters = cumulative_of(powers);

    std::vector<double> choices = lights.choice_weights(true);
    if (cumulative_emitters.back() == 0) choices[Lights::emitters_choice] = 0;
    if (scene_bounds.empty()) std::ranges::fill(choices, 0);
    cumulative_choices = cumulative_of(choices);
    if (empty()) return;

    const float reach = max_component(max(abs(scene_bounds.lower), abs(scene_bounds.upper)));
    const Vector3f margin = Vector3f::all(1024 * unit_roundoff * reach);
    bounds = {scene_bounds.lower - margin, scene_bounds.upper + margin};
    targets.push_back({bounds.center(), length(bounds.diagonal()) / 2});
    std::vector<double> weights{whole_scene_weight};
    const auto share_out = [&](double weight) {
        if (const std::size_t added = targets.size() - weights.size(); added > 0)
            weights.resize(targets.size(), weight / static_cast<double>(added));
    };
    std::vector<Vector3f> all;
    for (std::vector<Vector3f>& points : interests) {
        add_clusters(points, cluster_depth, targets);
        share_out(1);
        all.insert(all.end(), points.begin(), points.end());
    }
    if (!all.empty()) add_surroundings(all, targets[0].radius, targets);
    share_out(surroundings_weight);
    for (auto& [center, radius] : targets)
        radius = max(radius, max(1024 * unit_roundoff * max_component(abs(center)), unit_roundoff * reach));
    cumulative_targets = cumulative_of(weights);
}

}  // namespace lucida
