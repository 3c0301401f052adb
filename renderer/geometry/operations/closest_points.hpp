#pragma once

#include "geometry/bvh.hpp"

namespace lucida {

using Triangle = std::array<Vector3d, 3>;

Triangle triangle_at(const Mesh& mesh, std::size_t face);

/// Of the corners, at the point of the triangle's plane that is nearest. They are negative outside it.
Vector3d weights_in(const Triangle& triangle, const Vector3d& point);

/// Finds the point of a mesh of triangles that is nearest to any other. Any number of threads may use one.
class ClosestPoints {
public:
    struct Found {
        Vector3d position;
        double distance = infinity;
        std::uint32_t face = 0;
    };

    ClosestPoints(const Mesh& mesh, const Monitor& monitor);
    Found to(const Vector3d& point) const;

private:
    Bvh bvh_;
};

/// The farthest that a vertex or the middle of a triangle of either mesh is from the other.
double distance_between(const Mesh& first, const Mesh& second, const Monitor& monitor);

}  // namespace lucida
