#pragma once

#include <memory>

#include "core/node.hpp"
#include "geometry/mesh.hpp"
#include "math/motion.hpp"

namespace lucida {

enum class ShapeKind : std::uint8_t { mesh, quad, sphere };

/// A mesh, the unit square or the unit sphere.
struct Shape {
    ShapeKind kind;
    /// Whether its transform changes during the frame.
    bool travels = false;
    /// Null for a sphere.
    std::shared_ptr<const Mesh> mesh;

    /// Of a shape whose mesh is triangulated.
    std::size_t primitive_count() const { return mesh ? mesh->indices.size() / 3 : 1; }
    bool moves() const { return travels || (mesh && mesh->step_count() > 1); }

    friend bool operator==(const Shape&, const Shape&) = default;
};

struct PlacedShape : Shape {
    Transform to_world = Transform::identity();

    friend bool operator==(const PlacedShape&, const PlacedShape&) = default;
};

struct ShapeType : Type {
    /// The shape before the object's transform, with its polygons as they were given. Null for an instance.
    PlacedShape (*read)(const Node& object);
};

std::span<const ShapeType> shape_types();

}  // namespace lucida
