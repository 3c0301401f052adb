#include "geometry/mesh.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

namespace lucida {
namespace {

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(cause, std::forward<Arguments>(arguments)...));
}

std::size_t count_values(std::string_view name, const Array<float>& numbers, std::size_t components) {
    if (numbers.size() % components != 0) {
        refuse("{} has {} numbers, which is not a multiple of {}", name, numbers.size(), components);
    }
    return numbers.size() / components;
}

void check_indices(std::string_view name, const Array<std::uint32_t>& indices, std::string_view target,
                   std::size_t count) {
    const auto* wrong = std::ranges::find_if(indices, [&](std::uint32_t index) { return index >= count; });
    if (wrong == indices.end()) return;
    refuse("{}[{}] is {}, which is out of range: there are {} {}", name, wrong - indices.begin(), *wrong, count,
           target);
}

std::size_t count_faces(const Mesh& mesh) {
    if (mesh.face_sizes.empty()) {
        if (mesh.indices.size() % 3 != 0) {
            refuse("there are {} indices, which is not a multiple of 3, and no face_sizes", mesh.indices.size());
        }
        return mesh.indices.size() / 3;
    }
    std::size_t corners = 0;
    for (std::size_t face = 0; face < mesh.face_sizes.size(); ++face) {
        const std::uint32_t size = mesh.face_sizes[face];
        if (size < 3 || size > most_face_corners) {
            refuse("face_sizes[{}] is {}, but a face has from 3 to {} corners", face, size, most_face_corners);
        }
        corners += size;
    }
    if (corners != mesh.indices.size()) {
        refuse("face_sizes add up to {}, but there are {} indices", corners, mesh.indices.size());
    }
    return mesh.face_sizes.size();
}

void check_attribute(const Mesh& mesh, const MeshAttribute& attribute, std::string_view name,
                     std::string_view indices_name, std::size_t components) {
    const std::size_t count = count_values(name, attribute.values, components);
    if (attribute.indices.empty()) {
        const std::size_t vertices = mesh.positions.size() / 3;
        if (count != 0 && count != vertices) {
            refuse("there are {} {} for {} positions, and no {}", count, name, vertices, indices_name);
        }
        return;
    }
    if (attribute.indices.size() != mesh.indices.size()) {
        refuse("there are {} {} for {} indices", attribute.indices.size(), indices_name, mesh.indices.size());
    }
    check_indices(indices_name, attribute.indices, name, count);
}

}  // namespace

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds;
    for (const Array<float>& positions : {mesh.positions, mesh.motion_positions}) {
        for (const float* p = positions.begin(); p != positions.end(); p += 3)
            bounds.extend(Vector3f{p[0], p[1], p[2]});
    }
    return bounds;
}

void validate(const Mesh& mesh) {
    if (mesh.indices.size() > most_mesh_corners) {
        refuse("there are {} indices, and the limit is {}", mesh.indices.size(), most_mesh_corners);
    }
    const std::size_t faces = count_faces(mesh);
    check_indices("indices", mesh.indices, "positions", count_values("positions", mesh.positions, 3));
    for (const MeshAttributeSchema& schema : mesh_attributes) {
        check_attribute(mesh, mesh.*schema.member, schema.name, schema.indices_name, schema.components);
    }
    const std::size_t steps = mesh.positions.empty() ? 0 : mesh.motion_positions.size() / mesh.positions.size();
    if (steps * mesh.positions.size() != mesh.motion_positions.size() || steps > most_motion_steps) {
        refuse("there are {} motion_positions, which is not from 1 to {} times the {} positions",
               mesh.motion_positions.size() / 3, most_motion_steps, mesh.positions.size() / 3);
    }
    if (!mesh.face_materials.empty() && mesh.face_materials.size() != faces) {
        refuse("there are {} face_materials for {} faces", mesh.face_materials.size(), faces);
    }
}

}  // namespace lucida
