// Files repeat a vertex wherever its normals or UVs differ, and operations would tear the mesh there.
#include <meshoptimizer.h>

#include "geometry/operations/operations.hpp"
#include "geometry/operations/topology.hpp"

namespace lucida {
namespace {

struct Merged {
    MeshAttribute attribute;
    std::vector<std::uint32_t> new_indices;
};

/// The values at these corners, each once.
Merged merged(const Array<float>& values, std::size_t components, const Array<std::uint32_t>& indices,
              std::span<const std::uint32_t> corners) {
    // Bits are compared, so -0 becomes 0.
    std::vector<float> given(values.begin(), values.end());
    std::ranges::replace(given, -0.0F, 0.0F);
    std::vector<std::uint32_t> used(corners.size());
    std::ranges::transform(corners, used.begin(), [&](std::uint32_t corner) { return indices[corner]; });

    const std::size_t count = given.size() / components, size = components * sizeof(float);
    std::vector<std::uint32_t> remap(count, no_index);
    if (used.empty()) return {{}, remap};
    // The library takes indices in threes.
    used.resize((used.size() + 2) / 3 * 3, used[0]);
    std::vector<float> distinct(
        components * meshopt_generateVertexRemap(remap.data(), used.data(), used.size(), given.data(), count, size));
    meshopt_remapVertexBuffer(distinct.data(), given.data(), count, size, remap.data());
    used.resize(corners.size());
    for (std::uint32_t& index : used) index = remap[index];
    return {{Array(std::move(distinct)), Array(std::move(used))}, std::move(remap)};
}

}  // namespace

Welded weld(const Mesh& mesh) {
    std::vector<std::uint32_t> corners, sizes, materials;
    for_each_face(mesh, [&](std::size_t face, std::uint32_t first, std::uint32_t size) {
        const auto position = [&](std::uint32_t i) {
            return triple_at(mesh.positions, mesh.indices[first + i % size]);
        };
        const std::size_t start = corners.size();
        for (std::uint32_t i = 0; i < size; ++i) {
            if (position(i) != position(i + 1)) corners.push_back(first + i);
        }
        if (corners.size() < start + 3) return corners.resize(start);
        sizes.push_back(static_cast<std::uint32_t>(corners.size() - start));
        if (!mesh.face_materials.empty()) materials.push_back(mesh.face_materials[face]);
    });
    if (corners.size() == 3 * sizes.size()) sizes.clear();

    auto [positions, vertices] = merged(mesh.positions, 3, mesh.indices, corners);
    Mesh result{.positions = positions.values,
                .indices = positions.indices,
                .face_sizes = Array(std::move(sizes)),
                .face_materials = Array(std::move(materials))};
    for (const MeshAttributeSchema& schema : carried_attributes()) {
        const auto& [values, indices] = mesh.*schema.member;
        if (!values.empty())
            result.*schema.member =
                merged(values, schema.components, indices.empty() ? mesh.indices : indices, corners).attribute;
    }
    return {std::move(result), std::move(vertices)};
}

}  // namespace lucida
