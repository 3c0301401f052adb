#include "geometry/procedural.hpp"
#include "geometry/shapes/shapes.hpp"

namespace lucida {
namespace {

/// The XY plane.
class Plane final : public Procedural {
public:
    Bounds bounds() const override { return {{-1, -1, 0}, {1, 1, 0}}; }

    LocalPoint<float> point_at(std::uint32_t /*primitive*/, const Vector3f& local) const override {
        return painted({local, {0, 0, 1}, 0, {{local.x, local.y}, {1, 0, 0}, {0, 1, 0}}});
    }

    std::size_t part_count() const override { return 1; }
    Bounds bounds_of(std::size_t /*part*/) const override {
        return {{-plane_reach, -plane_reach, 0}, {plane_reach, plane_reach, 0}};
    }

    std::optional<Crossing> intersect(std::size_t /*part*/, const Ray<float>& ray) const override {
        const float distance = -ray.origin.z / ray.direction.z;
        const Vector3f point = ray.origin + ray.direction * distance;
        if (distance > 0 && distance <= ray.reach && length(point) < plane_reach)
            return Crossing{distance, 0, {point.x, point.y, 0}};
        return std::nullopt;
    }
};

PlacedShape read_plane(const Node& object) {
    static const auto plane = std::make_shared<const Plane>();
    return {{ShapeKind::plane}, facing_normal(object, object.get<Vector3d>("point")), plane};
}

}  // namespace

ShapeType plane_shape() {
    using namespace parameter;
    return {{Kind::object,
             "plane",
             "An infinite plane. Its UVs count units of length.",
             {vector("point", {0, 0, 0}, "The point of it at UV (0, 0)."),
              vector("normal", {0, 1, 0}, "The way that its front side faces.")}},
            read_plane};
}

}  // namespace lucida
