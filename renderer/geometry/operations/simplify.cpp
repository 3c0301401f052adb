// Collapses edges in the order of their quadric error (Garland and Heckbert 1997), by meshoptimizer.
#include <meshoptimizer.h>

#include "geometry/operations/closest_points.hpp"
#include "geometry/operations/operations.hpp"

namespace lucida {
namespace {

constexpr int most_tries = 12;

/// A mesh with one index a corner. Its vertices are repeated along the seams of attributes and materials, which is how
/// the library knows to keep those.
struct SplitMesh {
    explicit SplitMesh(const Mesh& mesh) : indices(mesh.indices.size()) {
        std::vector<std::uint32_t> materials;
        for (const std::uint32_t material : mesh.face_materials) materials.insert(materials.end(), 3, material);
        std::vector<meshopt_Stream> streams;
        const auto add = [&](std::span<const std::uint32_t> stream) {
            if (!stream.empty()) streams.push_back({stream.data(), sizeof(std::uint32_t), sizeof(std::uint32_t)});
        };
        add(mesh.indices);
        add(materials);
        for (const MeshAttributeSchema& schema : carried_attributes()) add((mesh.*schema.member).indices);

        corners.resize(meshopt_generateVertexRemapMulti(indices.data(), nullptr, indices.size(), indices.size(),
                                                        streams.data(), streams.size()));
        for (std::uint32_t corner = 0; corner < indices.size(); ++corner) corners[indices[corner]] = corner;
        for (const std::uint32_t corner : corners) positions.push_back(triple_at(mesh.positions, mesh.indices[corner]));
    }

    /// The mesh again, with other triangles of these vertices.
    Mesh joined(Mesh mesh, std::span<const std::uint32_t> triangles) const {
        const auto pick = [&](const Array<std::uint32_t>& given, std::size_t corners_in_each) {
            std::vector<std::uint32_t> picked;
            for (std::size_t i = 0; i < triangles.size() && !given.empty(); i += corners_in_each)
                picked.push_back(given[corners[triangles[i]] / corners_in_each]);
            return Array(std::move(picked));
        };
        mesh.indices = pick(mesh.indices, 1);
        mesh.face_materials = pick(mesh.face_materials, 3);
        for (const MeshAttributeSchema& schema : carried_attributes())
            (mesh.*schema.member).indices = pick((mesh.*schema.member).indices, 1);
        return weld(mesh).mesh;
    }

    std::vector<std::uint32_t> indices;
    /// For each vertex, a corner of the mesh that has it.
    std::vector<std::uint32_t> corners;
    std::vector<Vector3f> positions;
};

}  // namespace

// The quadric error is a mean, so the true distance is measured, and the error is lowered until that will do.
Mesh simplify(const Mesh& mesh, double share, double tolerance, const Monitor& monitor) {
    const SplitMesh split(mesh);
    const std::size_t wanted = static_cast<std::size_t>(share * static_cast<double>(mesh.indices.size())) / 3 * 3;
    auto allowed = static_cast<float>(tolerance);
    for (int tries = 0; tries < most_tries; ++tries) {
        std::vector<std::uint32_t> kept(split.indices.size());
        float error = 0;
        kept.resize(meshopt_simplify(kept.data(), split.indices.data(), split.indices.size(), &split.positions[0].x,
                                     split.positions.size(), sizeof(Vector3f), wanted, allowed,
                                     meshopt_SimplifyErrorAbsolute, &error));
        Mesh result = split.joined(mesh, kept);
        const double distance = distance_between(mesh, result, monitor);
        if (distance <= tolerance) return result;
        allowed = min(allowed, error) * static_cast<float>(std::clamp(tolerance / distance, 0.25, 0.8));
    }
    return mesh;
}

}  // namespace lucida
