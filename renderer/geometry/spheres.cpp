#include "geometry/spheres.hpp"

namespace lucida {

void SphereSet::add(const Transform& to_world) {
    const double radius = to_world.x.x;
    const bool is_round =
        to_world == Transform::translation(to_world.origin) * Transform::scaling(Vector3d::all(radius));
    if (is_round) {
        spheres.push_back({to_world.origin.as<float>(), static_cast<float>(1 / radius), no_index});
    } else {
        spheres.push_back({to_world.origin.as<float>(), 0, static_cast<std::uint32_t>(distortions.size())});
        distortions.push_back(to_world.inverse().as<float>());
    }

    const Vector3d squared = square(to_world.x) + square(to_world.y) + square(to_world.z);
    const Vector3d half_size = Vector3d{std::sqrt(squared.x), std::sqrt(squared.y), std::sqrt(squared.z)} +
                               sphere_magnitude(to_world) * (16.0 * unit_roundoff);
    bounds.push_back({(to_world.origin - half_size).as<float>(), (to_world.origin + half_size).as<float>()});
}

}  // namespace lucida
