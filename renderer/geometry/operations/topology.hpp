#pragma once

#include <algorithm>

#include "geometry/mesh.hpp"

namespace lucida {

/// Calls `use(face, first corner, number of corners)` for each face in turn.
void for_each_face(const Mesh& mesh, const auto& use) {
    std::size_t face = 0;
    for (std::uint32_t first = 0; first < mesh.indices.size(); ++face) {
        const std::uint32_t size = mesh.face_sizes.empty() ? 3 : mesh.face_sizes[face];
        use(face, first, size);
        first += size;
    }
}

/// The same for both directions.
inline std::uint64_t edge_key(std::uint32_t a, std::uint32_t b) {
    return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

/// How a mesh's faces meet. A corner also stands for the edge that leaves it.
struct Topology {
    explicit Topology(const Mesh& mesh);

    /// Whether the edge has two faces, which turn by no more than the angle with this cosine.
    bool is_smooth(std::uint32_t corner, double cosine) const;

    /// For each corner: its face, and the corner after it there.
    std::vector<std::uint32_t> faces, next;
    /// For each corner, the one whose edge runs the other way. It is no_index unless those two are all that there are.
    std::vector<std::uint32_t> twins;
    /// For each face. Zero if it has no area.
    std::vector<Vector3f> normals;
};

}  // namespace lucida
