// Makes single objects, and measures them with rays or as meshes.
#pragma once

#include <random>

#include "renderer/rendering.hpp"

namespace lucida {

/// `objects` is the inside of a YAML list. Model files are read.
std::shared_ptr<const Scene> scene_of(std::string_view objects);
Mesh mesh_of(std::string_view object);
/// Fails the test unless each object is refused with a place and a message that holds its text.
void check_refusals(std::initializer_list<std::pair<std::string, std::string>> objects_and_causes);

struct Landing {
    /// Infinite for a miss.
    double distance = infinity;
    Vector3d position, outward, color;
    Vector2d uv;
    /// Where the rays start that are reflected and transmitted.
    Vector3d before, beyond;
};
/// Also checks that shadow rays agree.
Landing probe(const Scene& scene, const Vector3d& origin, const Vector3d& direction);

Vector3d random_direction(std::mt19937& engine);

/// Whether each edge, by its positions, is used as often in one direction as in the other.
bool is_closed(const Mesh& mesh);
/// Signed: positive if the front is outside.
double volume_of(const Mesh& mesh);
double area_of(const Mesh& mesh);
/// From the nearest vertex.
double distance_to_vertices(const Mesh& mesh, const Vector3d& point);
std::array<Vector3d, 3> corners_of(const Mesh& mesh, std::size_t face);

}  // namespace lucida
