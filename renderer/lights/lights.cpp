#include "lights/lights.hpp"

#include <numeric>

namespace lucida {
namespace {

bool gives_light(const Emitter<float>& emitter) { return std::isnormal(extent_of(emitter).intensity); }

/// The frame of a flat emitter whose first edge turns counter-clockwise to its second, before the shape's transform.
Affine<float> flat_frame(const Shape& shape, std::size_t corner, std::size_t first_end, std::size_t second_end) {
    const Vector3d origin = shape.corner(corner);
    Vector3d x = shape.corner(first_end) - origin;
    Vector3d y = shape.corner(second_end) - origin;
    if (shape.to_world.determinant() < 0) std::swap(x, y);
    return Transform{x, y, normalize(cross(x, y)), origin}.as<float>();
}

Emitter<float> emitter_of(const Shape& shape, std::size_t primitive, const Vector3f& radiance) {
    if (shape.kind == ShapeKind::sphere) return {shape.to_world.as<float>(), radiance, sphere_emitter};
    if (shape.kind == ShapeKind::quad) return {flat_frame(shape, 0, 1, 5), radiance, quad_emitter};
    return {flat_frame(shape, 3 * primitive, 3 * primitive + 1, 3 * primitive + 2), radiance, triangle_emitter};
}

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

/// Distant lights are chosen by their irradiance. Nothing says how much of that gets to a point, so together they are
/// chosen as often as the emitters. An even environment is left to the BSDF's samples, which find it as well.
std::vector<double> choice_weights(const Lights& lights) {
    std::vector<double> weights{0, lights.environment.map ? pi * lights.environment.mean_radiance() : 0};
    for (const Sun<float>& sun : lights.suns) weights.push_back(average(sun.irradiance));
    const double distant = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (!lights.emitters.empty()) weights[Lights::emitters_choice] = distant > 0 ? distant : 1;
    return weights;
}

}  // namespace

void Lights::add_point(const Vector3f& position, const Vector3f& intensity) {
    const Emitter<float> emitter{{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, position}, intensity, point_emitter};
    if (!gives_light(emitter)) return;
    groups.push_back({static_cast<std::uint32_t>(emitters.size()), 1});
    emitters.push_back(emitter);
}

void Lights::add_shape(const Shape& shape, const std::function<Vector3f(std::size_t)>& radiance) {
    const auto first = static_cast<std::uint32_t>(emitters.size());
    first_primitives.push_back(static_cast<std::uint32_t>(primitive_emitters.size()));
    for (std::size_t primitive = 0; primitive < shape.primitive_count(); ++primitive) {
        if (shape.kind == ShapeKind::quad && primitive > 0) {
            primitive_emitters.push_back(primitive_emitters.back());
            continue;
        }
        const Emitter<float> emitter = emitter_of(shape, primitive, radiance(primitive));
        const bool shines = gives_light(emitter);
        primitive_emitters.push_back(shines ? static_cast<std::uint32_t>(emitters.size()) : no_index);
        if (shines) emitters.push_back(emitter);
    }
    if (emitters.size() > first) groups.push_back({first, static_cast<std::uint32_t>(emitters.size()) - first});
}

void Lights::finish(const Lights& previous) {
    tree = previous.tree && previous.emitters == emitters ? previous.tree : std::make_shared<const LightTree>(emitters);
    for (const EmitterGroup& group : groups) {
        std::vector<double> intensities(group.count);
        for (std::size_t i = 0; i < group.count; ++i)
            intensities[i] = tree->nodes[tree->leaves[group.first + i]].intensity;
        append_distribution(intensities, share_in_group, cumulative_in_group);
    }
    append_distribution(choice_weights(*this), probabilities, cumulative_probabilities);
}

}  // namespace lucida
