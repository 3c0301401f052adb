#pragma once

#include <memory>

#include "core/monitor.hpp"
#include "core/node.hpp"
#include "geometry/mesh.hpp"
#include "math/motion.hpp"

namespace lucida {

class Procedural;

/// Those after the sphere are procedural.
enum class ShapeKind : std::uint8_t { mesh, quad, sphere, plane, points, curves, implicit };

/// How far a plane goes in its own space. Single precision cannot tell that from infinity.
inline constexpr float plane_reach = 1e9F;

/// A mesh, the unit square, the unit sphere or a procedural shape.
struct Shape {
    ShapeKind kind;
    /// Whether its transform changes during the frame.
    bool travels = false;
    /// Null unless it is a mesh or a quad.
    std::shared_ptr<const Mesh> mesh;

    /// Of a shape whose mesh is triangulated.
    std::size_t primitive_count() const { return mesh ? mesh->indices.size() / 3 : 1; }
    bool is_procedural() const { return kind > ShapeKind::sphere; }
    bool moves() const { return travels || (mesh && mesh->step_count() > 1); }

    friend bool operator==(const Shape&, const Shape&) = default;
};

struct PlacedShape : Shape {
    Transform to_world = Transform::identity();
    std::shared_ptr<const Procedural> procedural;

    /// What its copies share. Null for a sphere.
    std::shared_ptr<const void> contents() const { return procedural ? std::shared_ptr<const void>(procedural) : mesh; }

    friend bool operator==(const PlacedShape&, const PlacedShape&) = default;
};

struct ShapeType : Type {
    /// The shape before the object's transform, with its polygons as they were given. Null for an instance.
    PlacedShape (*read)(const Node& object);
    /// Instead of `read`, where that takes work and the result is worth keeping.
    PlacedShape (*make)(const Node& object, const Monitor& monitor) = nullptr;

    /// Those before the ones that all objects have.
    std::span<const Parameter> own_parameters() const {
        return {parameters.begin(), std::ranges::find(parameters, "material", &Parameter::name)};
    }
};

std::span<const ShapeType> shape_types();

}  // namespace lucida
