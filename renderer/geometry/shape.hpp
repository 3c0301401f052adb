#pragma once

#include <memory>

#include "core/node.hpp"
#include "geometry/mesh.hpp"

namespace lucida {

enum class ShapeKind : std::uint8_t { mesh, quad, sphere };

/// An object's geometry: a mesh, the unit square or the unit sphere, and the map that puts it into the world.
struct Shape {
    ShapeKind kind;
    /// Null for a sphere.
    std::shared_ptr<const Mesh> mesh;
    Transform to_world;
    bool movable = false;

    /// Of a shape whose mesh is triangulated.
    std::size_t primitive_count() const { return mesh ? mesh->indices.size() / 3 : 1; }
    /// Where a corner of the mesh is in the world. Triangle t has the corners 3t, 3t + 1 and 3t + 2.
    Vector3d corner(std::size_t index) const { return vertex(mesh->indices[index]); }
    Vector3d vertex(std::size_t index) const {
        const float* position = &mesh->positions[3 * index];
        return to_world.point({position[0], position[1], position[2]});
    }

    friend bool operator==(const Shape&, const Shape&) = default;
};

struct ShapeType : Type {
    /// The shape before the object's transform, with its polygons as they were given.
    Shape (*read)(const Node& object);
};

std::span<const ShapeType> shape_types();

Shape read_shape(const Node& object);

}  // namespace lucida
