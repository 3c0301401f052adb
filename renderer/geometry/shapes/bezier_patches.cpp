// Patches that share the control points of an edge get the very same vertices on it, so there are no cracks.
#include <fmt/format.h>

#include "geometry/shapes/de_casteljau.hpp"
#include "geometry/shapes/shapes.hpp"
#include "geometry/shapes/tessellation.hpp"

namespace lucida {
namespace {

PlacedShape make_patches(const Node& object, const Monitor& monitor) {
    const auto& positions = object.get<Array<float>>("positions");
    const auto& indices = object.get<Array<std::uint32_t>>("indices");
    const auto& degree = object.get<Size2>("degree");
    const auto columns = static_cast<std::size_t>(degree.x + 1), rows = static_cast<std::size_t>(degree.y + 1);
    const std::string_view list = indices.empty() ? "positions" : "indices";
    const std::size_t count = indices.empty() ? positions.size() / 3 : indices.size();
    if (count == 0 || count % (columns * rows) != 0) {
        object.fail(list, fmt::format("there are {} {}, but each patch of degree {} by {} has {} control points", count,
                                      list, degree.x, degree.y, columns * rows));
    }
    if (const std::uint32_t highest = indices.empty() ? 0 : std::ranges::max(indices); highest >= positions.size() / 3)
        object.fail(list,
                    fmt::format("index {} is out of range: there are {} positions", highest, positions.size() / 3));
    const auto segments = static_cast<std::uint32_t>(object.get<std::int64_t>("segments"));
    const std::size_t patches = count / (columns * rows);
    check_room(object, "segments", 2.0 * segments * segments * static_cast<double>(patches));

    Tessellation tessellation;
    for (std::size_t first = 0; first < count; first += columns * rows) {
        const auto patch = [&](double u, double v) {
            std::array<Vector3d, highest_degree + 1> along_u, along_v;
            for (std::size_t row = 0; row < rows; ++row) {
                for (std::size_t column = 0; column < columns; ++column) {
                    const std::size_t place = first + row * columns + column;
                    along_u[column] = triple_at(positions, indices.empty() ? place : indices[place]).as<double>();
                }
                along_v[row] = de_casteljau(along_u, columns, u, segments);
            }
            return de_casteljau(along_v, rows, v, segments);
        };
        tessellation.add(patch, segments, segments, monitor);
    }
    return as_shape(std::move(tessellation).finish());
}

}  // namespace

ShapeType bezier_patches_shape() {
    using namespace parameter;
    return {{Kind::object, "bezier_patches", "Bézier patches, each with UVs from 0 to 1. Their front side faces u × v.",
             Parameters{
                 required(floats("positions", 3, "The control points.")),
                 indices("indices", "Those of each patch, counted from 0, in rows along u. Left out: all, in order.")} +
                 surface_parameters()},
            nullptr,
            make_patches};
}

}  // namespace lucida
