#include "lights/emission_plan.hpp"

#include <algorithm>
#include <numeric>

namespace lucida {
namespace {

/// Each list of points makes up to 2^this targets.
constexpr int cluster_depth = 3;
constexpr std::size_t fewest_in_cluster = 16;
/// Points are only samples of what matters, so a target reaches beyond them.
constexpr float target_margin = 1.2F;
/// Against 1 for each list of points.
constexpr double whole_scene_weight = 0.2;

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

struct Cluster {
    EmissionPlan::Target target;
    std::size_t count;
};

/// Where to cut the points so that two even disks over the parts are likeliest to give them. They are in order.
std::size_t best_cut(std::span<const Vector3f> points) {
    const auto cost = [](const Bounds& bounds, std::size_t count) {
        const auto weight = static_cast<double>(count);
        return weight * std::log((squared_length(bounds.diagonal().as<double>()) + 1e-60) / weight);
    };
    std::vector<double> costs(points.size() + 1);
    Bounds before, after;
    for (std::size_t count = 1; count <= points.size(); ++count) {
        before.extend(points[count - 1]);
        after.extend(points[points.size() - count]);
        costs[count] += cost(before, count);
        costs[points.size() - count] += cost(after, count);
    }
    return std::min_element(costs.begin() + fewest_in_cluster, costs.end() - fewest_in_cluster) - costs.begin();
}

void add_clusters(std::span<Vector3f> points, int depth, std::vector<Cluster>& clusters) {
    Bounds bounds;
    for (const Vector3f& point : points) bounds.extend(point);
    const Vector3f size = bounds.diagonal();
    if (depth == 0 || points.size() < 2 * fewest_in_cluster) {
        if (!points.empty()) clusters.push_back({{bounds.center(), target_margin * length(size) / 2}, points.size()});
        return;
    }
    const int axis = size.x == max_component(size) ? 0 : size.y == max_component(size) ? 1 : 2;
    std::ranges::sort(points, {}, [&](const Vector3f& point) { return point[axis]; });
    const std::size_t cut = best_cut(points);
    add_clusters(points.first(cut), depth - 1, clusters);
    add_clusters(points.subspan(cut), depth - 1, clusters);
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
    for (std::vector<Vector3f>& points : interests) {
        std::vector<Cluster> clusters;
        add_clusters(points, cluster_depth, clusters);
        for (const auto& [target, count] : clusters) {
            targets.push_back(target);
            weights.push_back(static_cast<double>(count) / static_cast<double>(points.size()));
        }
    }
    for (auto& [center, radius] : targets)
        radius = max(radius, max(1024 * unit_roundoff * max_component(abs(center)), unit_roundoff * reach));
    cumulative_targets = cumulative_of(weights);
}

}  // namespace lucida
