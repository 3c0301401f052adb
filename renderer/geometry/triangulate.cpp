#include <algorithm>

#include "geometry/ear_clipping.hpp"
#include "geometry/mesh.hpp"

namespace lucida {
namespace {

using Indices = Array<std::uint32_t>;

class Face {
public:
    Face(const Mesh& mesh, std::uint32_t first_corner, std::uint32_t size)
        : positions_(mesh.positions.data()), indices_(mesh.indices.data() + first_corner, size) {
        // Twice the vector area, which is the best plane for a face that is not flat.
        for (std::size_t i = 2; i < size; ++i) normal_ += cross(point(i - 1) - point(0), point(i) - point(0));
    }

    /// A face without area has no inside to respect.
    bool suits_a_fan() const {
        if (normal_ == Vector3d{}) return true;
        const std::size_t last = indices_.size() - 1;
        Vector3d in = point(0) - point(last);
        for (std::size_t i = 0; i <= last; ++i) {
            const Vector3d out = point(i == last ? 0 : i + 1) - point(i);
            if (dot(cross(in, out), normal_) <= 0) return false;
            in = out;
        }
        return true;
    }

    /// The corners, counter-clockwise, moved along the normal into the axis plane that faces it most. That rounds
    /// nothing if they lie in such a plane already.
    std::vector<Vector2f> flattened() const {
        const int depth = std::ranges::max({0, 1, 2}, {}, [&](int axis) { return abs(normal_[axis]); });
        const int across = (depth + (normal_[depth] > 0 ? 1 : 2)) % 3;
        const int up = 3 - depth - across;
        std::vector<Vector2f> outline;
        for (std::size_t i = 0; i < indices_.size(); ++i) {
            const Vector3d moved = point(i) - normal_ * ((point(i)[depth] - point(0)[depth]) / normal_[depth]);
            outline.push_back({static_cast<float>(moved[across]), static_cast<float>(moved[up])});
        }
        return outline;
    }

private:
    Vector3d point(std::size_t corner) const {
        const float* xyz = positions_ + 3 * std::size_t{indices_[corner]};
        return {xyz[0], xyz[1], xyz[2]};
    }

    const float* positions_;
    std::span<const std::uint32_t> indices_;
    Vector3d normal_{};
};

/// For each corner of each triangle, the corner of the mesh that it is.
std::vector<std::uint32_t> triangle_corners(const Mesh& mesh, std::size_t triangles) {
    std::vector<std::uint32_t> corners;
    corners.reserve(3 * triangles);
    std::uint32_t first = 0;
    for (const std::uint32_t size : mesh.face_sizes) {
        if (const Face face(mesh, first, size); size == 3 || face.suits_a_fan()) {
            for (std::uint32_t i = 2; i < size; ++i) corners.insert(corners.end(), {first, first + i - 1, first + i});
        } else {
            for (const auto& [a, b, c] : clip_ears(face.flattened())) {
                corners.insert(corners.end(), {first + a, first + b, first + c});
            }
        }
        first += size;
    }
    return corners;
}

Indices gathered(const Indices& indices, const std::vector<std::uint32_t>& corners) {
    if (indices.empty()) return {};
    std::vector<std::uint32_t> result;
    result.reserve(corners.size() + Indices::padding);
    for (const std::uint32_t corner : corners) result.push_back(indices[corner]);
    return Indices(std::move(result));
}

Indices triangle_materials(const Mesh& mesh, std::size_t triangles) {
    if (mesh.face_materials.empty()) return {};
    std::vector<std::uint32_t> result;
    result.reserve(triangles + Indices::padding);
    for (std::size_t face = 0; face < mesh.face_sizes.size(); ++face) {
        result.insert(result.end(), mesh.face_sizes[face] - 2, mesh.face_materials[face]);
    }
    return Indices(std::move(result));
}

}  // namespace

Mesh triangulate(const Mesh& mesh) {
    Mesh result = mesh;
    result.face_sizes = {};
    if (mesh.face_sizes.empty() || mesh.indices.size() == 3 * mesh.face_sizes.size()) return result;

    const std::size_t triangles = mesh.indices.size() - 2 * mesh.face_sizes.size();
    const std::vector<std::uint32_t> corners = triangle_corners(mesh, triangles);
    result.indices = gathered(mesh.indices, corners);
    for (const MeshAttributeSchema& schema : mesh_attributes) {
        (result.*schema.member).indices = gathered((mesh.*schema.member).indices, corners);
    }
    result.face_materials = triangle_materials(mesh, triangles);
    return result;
}

}  // namespace lucida
