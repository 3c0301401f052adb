#include "geometry/shapes/tessellation.hpp"

#include <algorithm>

#include "geometry/operations/operations.hpp"

namespace lucida {

Parameters surface_parameters() {
    using namespace parameter;
    return Parameters{size("degree", {3, 3}, {1, highest_degree}, "Along u and v."),
                      integer("segments", 16, {1, 4096}, "Into how many strips each patch is cut, either way.")} +
           operation_parameters();
}

void Tessellation::add(const Surface& surface, std::uint32_t columns, std::uint32_t rows, const Monitor& monitor) {
    constexpr double nudge = 1e-3;
    for (std::uint32_t row = 0; row <= rows; ++row) {
        monitor.throw_if_cancelled();
        for (std::uint32_t column = 0; column <= columns; ++column) {
            const Vector3f position = surface(column, row).as<float>();
            // The normal is taken a little inside, since an edge may be drawn together into a pole.
            const double u = std::clamp<double>(column, 2 * nudge, columns - 2 * nudge);
            const double v = std::clamp<double>(row, 2 * nudge, rows - 2 * nudge);
            const Vector3d across =
                cross(surface(u + nudge, v) - surface(u - nudge, v), surface(u, v + nudge) - surface(u, v - nudge));
            const Vector3f normal = (length(across) > 0 ? normalize(across) : across).as<float>();

            const auto here = static_cast<std::uint32_t>(positions_.size() / 3);
            if (row < rows && column < columns)
                indices_.insert(indices_.end(), {here, here + 1, here + columns + 2, here + columns + 1});
            positions_.insert(positions_.end(), {position.x, position.y, position.z});
            normals_.insert(normals_.end(), {normal.x, normal.y, normal.z});
            uvs_.insert(uvs_.end(), {static_cast<float>(column) / static_cast<float>(columns),
                                     static_cast<float>(row) / static_cast<float>(rows)});
        }
    }
}

Mesh Tessellation::finish() && {
    std::vector<std::uint32_t> face_sizes(indices_.size() / 4, 4);
    return {.positions = Array(std::move(positions_)),
            .indices = Array(std::move(indices_)),
            .face_sizes = Array(std::move(face_sizes)),
            .normals = {Array(std::move(normals_))},
            .uvs = {Array(std::move(uvs_))}};
}

}  // namespace lucida
