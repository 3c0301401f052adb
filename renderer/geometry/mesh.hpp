#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/array.hpp"
#include "math/bounds.hpp"

namespace lucida {

/// Splitting a face can take time in the square of its corners.
inline constexpr std::uint32_t most_face_corners = 100'000;
/// Corners, and those of the triangles that they become, are counted in 32 bits.
inline constexpr std::size_t most_mesh_corners = 1'400'000'000;

/// Values at the corners of a mesh's faces.
struct MeshAttribute {
    Array<float> values;
    /// One for each corner. If empty, the attribute shares the indices of the positions.
    Array<std::uint32_t> indices;

    friend auto operator<=>(const MeshAttribute&, const MeshAttribute&) = default;
};

struct Mesh {
    /// Three numbers a vertex.
    Array<float> positions;
    /// The corners of all faces, one face after the other.
    Array<std::uint32_t> indices;
    /// The number of corners of each face. If empty, all faces are triangles.
    Array<std::uint32_t> face_sizes;
    /// Three numbers a value, of any length; zero stands for the face's own normal. If empty, the faces are flat.
    MeshAttribute normals;
    /// Two numbers a value. May be empty, like all that follow.
    MeshAttribute uvs, uvs1, uvs2, uvs3;
    /// Linear RGBA.
    MeshAttribute colors;
    /// The direction in which u grows, and the sign of the bitangent, normal × tangent.
    MeshAttribute tangents;
    /// All positions again, for each of some evenly spaced later times. The last is one frame later.
    Array<float> motion_positions;
    /// For each face, an index into its object's materials. If empty, all faces take the first.
    Array<std::uint32_t> face_materials;

    /// How many times the positions are given.
    std::uint32_t step_count() const {
        return positions.empty() ? 1 : 1 + static_cast<std::uint32_t>(motion_positions.size() / positions.size());
    }

    friend auto operator<=>(const Mesh&, const Mesh&) = default;
};

struct MeshAttributeSchema {
    MeshAttribute Mesh::* member;
    std::string_view name;
    std::string_view indices_name;
    std::size_t components;
    std::string_view help;
};

inline constexpr std::array<MeshAttributeSchema, 7> mesh_attributes{{
    {&Mesh::normals, "normals", "normal_indices", 3, "For smooth shading. Left out: the faces are flat."},
    {&Mesh::uvs, "uvs", "uv_indices", 2, "Texture coordinates: UV set 0."},
    {&Mesh::uvs1, "uvs1", "uv1_indices", 2, "UV set 1."},
    {&Mesh::uvs2, "uvs2", "uv2_indices", 2, "UV set 2."},
    {&Mesh::uvs3, "uvs3", "uv3_indices", 2, "UV set 3."},
    {&Mesh::colors, "colors", "color_indices", 4, "Linear RGBA, for the vertex_color texture."},
    {&Mesh::tangents, "tangents", "tangent_indices", 4,
     "x, y, z and the bitangent's sign. Left out: MikkTSpace's, from UV set 0."},
}};

/// Embree's limit, less the first.
inline constexpr std::size_t most_motion_steps = 128;

/// The first three of the `components` numbers of an entry.
inline Vector3f triple_at(const Array<float>& values, std::size_t index, std::size_t components = 3) {
    const float* first = &values[components * index];
    return {first[0], first[1], first[2]};
}

/// Of all its positions, at all times.
Bounds bounds_of(const Mesh& mesh);

/// Throws std::invalid_argument with the cause if the arrays do not fit each other or an index is out of range.
void validate(const Mesh& mesh);

/// Splits the polygons of a valid mesh, concave ones too, and keeps their winding. A face of n corners gives n - 2
/// triangles, in the order of the faces; some may have no area. Arrays that need no change are shared.
Mesh triangulate(const Mesh& mesh);

}  // namespace lucida
