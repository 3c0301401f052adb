#include "geometry/geometry.hpp"

namespace lucida {

MeshView view_of(const Mesh& mesh) {
    static constexpr std::array<float, 5> zeros{};
    static constexpr std::array<float, 5> ones{1, 1, 1, 1};
    const auto view = [&](const MeshAttribute& attribute, const auto& otherwise) -> MeshView::Attribute {
        if (attribute.values.empty()) return {otherwise.data(), nullptr};
        return {attribute.values.data(), (attribute.indices.empty() ? mesh.indices : attribute.indices).data()};
    };
    return {view({mesh.positions}, zeros),
            view(mesh.normals, zeros),
            view(mesh.colors, ones),
            view(mesh.tangents, zeros),
            {view(mesh.uvs, zeros), view(mesh.uvs1, zeros), view(mesh.uvs2, zeros), view(mesh.uvs3, zeros)},
            mesh.step_count(),
            mesh.motion_positions.data(),
            mesh.positions.size()};
}

}  // namespace lucida
