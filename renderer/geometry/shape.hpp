#pragma once

#include <memory>

#include "core/node.hpp"
#include "geometry/mesh.hpp"
#include "math/motion.hpp"

namespace lucida {

enum class ShapeKind : std::uint8_t { mesh, quad, sphere };

/// An object's geometry: a mesh, the unit square or the unit sphere, and the map that puts it into the world.
struct Shape {
    ShapeKind kind;
    /// Null for a sphere.
    std::shared_ptr<const Mesh> mesh;
    Motion to_world;

    /// Of a shape whose mesh is triangulated.
    std::size_t primitive_count() const { return mesh ? mesh->indices.size() / 3 : 1; }
    bool moves() const { return to_world.moves() || (mesh && mesh->step_count() > 1); }

    friend bool operator==(const Shape&, const Shape&) = default;
};

struct ShapeType : Type {
    /// The shape before the object's transform, with its polygons as they were given. Null for an instance.
    Shape (*read)(const Node& object);
};

std::span<const ShapeType> shape_types();

}  // namespace lucida
