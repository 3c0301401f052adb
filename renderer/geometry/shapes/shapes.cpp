#include "geometry/shapes/shapes.hpp"

#include <OpenImageIO/sysutil.h>
#include <fmt/format.h>

namespace lucida {

Parameters file_parameters() {
    using namespace parameter;
    return {path("file", "A model file, instead of the arrays."), bytes("data", "Instead of a file: its contents."),
            text("format", "The extension that such a file would have, such as glb.")};
}

PlacedShape as_shape(Mesh mesh) {
    return {{.kind = ShapeKind::mesh, .mesh = std::make_shared<const Mesh>(std::move(mesh))}};
}

Transform facing_normal(const Node& object, const Vector3d& origin) {
    const auto& normal = object.get<Vector3d>("normal");
    if (length(normal) == 0) object.fail("normal", "normal must not be zero");
    return looking_along(origin, -normalize(normal), {0, 1, 0});
}

Array<float> one_for_each(const Node& object, std::string_view parameter, std::size_t count, std::string_view thing) {
    const auto& values = object.get<Array<float>>(parameter);
    const std::size_t given = values.size() / object.type().parameter(parameter).components;
    if (given != 0 && given != count)
        object.fail(parameter, fmt::format("there are {} {} for {} {}", given, parameter, count, thing));
    return values;
}

void check_room(const Node& object, std::string_view parameter, double triangles) {
    constexpr double bytes_per_triangle = 250, gigabyte = 1e9;
    const auto memory = static_cast<double>(OIIO::Sysutil::physical_memory());
    const double most = min(memory / bytes_per_triangle, static_cast<double>(most_mesh_corners) / 3);
    if (triangles <= most) return;
    object.fail(parameter, fmt::format("{} gives {:.3g} triangles, which need {:.3g} GB; there is room for {:.3g}",
                                       parameter, triangles, triangles * bytes_per_triangle / gigabyte, most));
}

}  // namespace lucida
