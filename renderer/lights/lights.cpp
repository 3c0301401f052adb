#include "lights/lights.hpp"

#include <numeric>

namespace lucida {
namespace {

/// A smaller sun counts as a point: single precision cannot tell whether a ray hits it.
constexpr double smallest_sun_angle = 0.02;

/// Appends the weights as probabilities, and their running sums.
void append_distribution(std::span<const double> weights, std::vector<float>& probabilities,
                         std::vector<float>& cumulative) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double running = 0;
    for (const double weight : weights) {
        running += weight;
        probabilities.push_back(total > 0 ? static_cast<float>(weight / total) : 0);
        cumulative.push_back(total > 0 ? static_cast<float>(running / total) : 0);
    }
}

}  // namespace

// Distant lights are chosen by their irradiance. Nothing says how much of that gets to a point, so together they are
// chosen as often as the emitters.
std::vector<double> Lights::choice_weights(bool with_even_environment) const {
    std::vector<double> weights{0, environment.map || with_even_environment ? pi * environment.mean_radiance() : 0};
    for (const Sun<float>& sun : suns) weights.push_back(average(sun.irradiance));
    const double distant = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!emitters.empty()) weights[emitters_choice] = distant > 0 ? distant : 1;
    return weights;
}

void Lights::add_sun(const Vector3d& to_light, double angle, const Vector3d& irradiance, std::uint32_t hidden_from) {
    const double cap_height = angle < smallest_sun_angle ? 0 : 1 - std::cos(radians(angle / 2));
    if (average(irradiance.as<float>()) > 0)
        suns.push_back({to_light.as<float>(), static_cast<float>(cap_height), irradiance.as<float>(), hidden_from});
}

void Lights::add_emitter(const Emitter<float>& emitter, const EmitterExtent& extent, std::uint32_t shape,
                         std::uint32_t primitive) {
    emitters.push_back(emitter);
    extents.push_back({extent.bounds, extent.normal, min(extent.intensity, 1e30F)});
    emitter_shapes.push_back(shape);
    emitter_primitives.push_back(primitive);
    emitter_flags |= emitter.flags;
}

void Lights::close_group() {
    const std::uint32_t first = groups.empty() ? 0 : groups.back().first + groups.back().count;
    if (emitters.size() > first) groups.push_back({first, static_cast<std::uint32_t>(emitters.size()) - first});
}

void Lights::finish(const Lights& previous) {
    tree = previous.tree && previous.extents == extents ? previous.tree : std::make_shared<const LightTree>(extents);
    for (const EmitterGroup& group : groups) {
        std::vector<double> intensities(group.count);
        for (std::size_t i = 0; i < group.count; ++i) intensities[i] = extents[group.first + i].intensity;
        append_distribution(intensities, share_in_group, cumulative_in_group);
    }
    append_distribution(choice_weights(samples_even_environment), probabilities, cumulative_probabilities);
}

}  // namespace lucida
