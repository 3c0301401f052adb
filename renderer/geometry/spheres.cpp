#include "geometry/spheres.hpp"

namespace lucida {
namespace {

/// The radius of a sphere that is only moved and scaled evenly, and else 0.
double round_radius(const Transform& to_world) {
    const double radius = to_world.x.x;
    return radius > 0 && to_world == Transform::translation(to_world.origin) * Transform::scaling(Vector3d::all(radius))
               ? radius
               : 0;
}

}  // namespace

std::optional<Anchor<float>> anchor_of(const Transform& to_world) {
    const double radius = round_radius(to_world);
    if (!(std::abs(length(to_world.origin) - radius) < radius / 64)) return std::nullopt;
    const Vector3d normal = -normalize(to_world.origin);
    return Anchor<float>{(to_world.origin + normal * radius).as<float>(), normal.as<float>(),
                         static_cast<float>(1 / radius)};
}

void SphereSet::add(const Transform& to_world) {
    Sphere& sphere = spheres.emplace_back(to_world.origin.as<float>(), 0.0F, no_index);
    if (const double radius = round_radius(to_world); radius > 0) {
        sphere.inverse_radius = static_cast<float>(1 / radius);
    } else {
        sphere.distortion = static_cast<std::uint32_t>(distortions.size());
        distortions.push_back(to_world.inverse().as<float>());
    }
    if (const auto anchor = anchor_of(to_world)) {
        sphere.anchor = static_cast<std::uint32_t>(anchors.size());
        anchors.push_back(*anchor);
    }

    const Vector3d reach = sphere_reach(to_world);
    const Vector3d padded = reach + (reach + abs(to_world.origin)) * (32.0 * unit_roundoff);
    bounds.push_back({(to_world.origin - padded).as<float>(), (to_world.origin + padded).as<float>()});
}

}  // namespace lucida
