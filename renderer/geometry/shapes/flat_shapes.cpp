// Boxes, disks and polygons, which are meshes.
#include <numeric>

#include <fmt/format.h>

#include "geometry/shapes/shapes.hpp"
#include "math/bounds.hpp"

namespace lucida {
namespace {

using namespace parameter;

/// Its rim is then within 0.008% of the circle.
constexpr std::uint32_t disk_sides = 256;
/// As a share of a polygon's size. It lets coordinates pass that were rounded to four digits.
constexpr double flatness = 1e-3;

Mesh unit_cube() {
    std::vector<float> positions;
    for (int corner = 0; corner < 8; ++corner) {
        for (int axis = 0; axis < 3; ++axis) positions.push_back((corner >> axis & 1) != 0 ? 0.5F : -0.5F);
    }
    std::vector<std::uint32_t> uv_indices(24);
    for (std::uint32_t corner = 0; corner < uv_indices.size(); ++corner) uv_indices[corner] = corner % 4;
    return {.positions = Array(std::move(positions)),
            .indices = Array<std::uint32_t>({4, 5, 7, 6, 5, 1, 3, 7, 1, 0, 2, 3, 0, 4, 6, 2, 6, 7, 3, 2, 0, 1, 5, 4}),
            .face_sizes = Array(std::vector<std::uint32_t>(6, 4)),
            .uvs = {Array<float>({0, 0, 1, 0, 1, 1, 0, 1}), Array(std::move(uv_indices))}};
}

PlacedShape read_box(const Node& object) {
    static const Shape cube = as_shape(unit_cube());
    const auto& size = object.get<Vector3d>("size");
    if (max_component(-size) >= 0) object.fail("size", "size must be above zero along each axis");
    return {cube, Transform::translation(object.get<Vector3d>("center")) * Transform::scaling(size)};
}

/// Each ring of triangles doubles the sides of what is inside it. A fan's long triangles would be slow to trace.
Mesh unit_disk() {
    std::vector<float> positions, uvs;
    for (std::uint32_t corner = 0; corner < disk_sides; ++corner) {
        const float angle = 2 * pi * static_cast<float>(corner) / disk_sides;
        positions.insert(positions.end(), {std::cos(angle), std::sin(angle), 0});
        uvs.insert(uvs.end(), {(1 + std::cos(angle)) / 2, (1 + std::sin(angle)) / 2});
    }
    std::vector<std::uint32_t> indices;
    for (std::uint32_t step = disk_sides / 4; step > 0; step /= 2) {
        for (std::uint32_t first = 0; first < disk_sides; first += 2 * step)
            indices.insert(indices.end(), {first, first + step, (first + 2 * step) % disk_sides});
    }
    return {
        .positions = Array(std::move(positions)), .indices = Array(std::move(indices)), .uvs = {Array(std::move(uvs))}};
}

PlacedShape read_disk(const Node& object) {
    static const Shape disk = as_shape(unit_disk());
    return {disk, facing_normal(object, object.get<Vector3d>("center")) *
                      Transform::scaling(Vector3d::all(object.get<double>("radius")))};
}

/// Edges may touch, as those of a bridge to a hole do. The corners are in the unit square.
void refuse_crossing_edges(const Node& object, std::span<const float> corners, const Monitor& monitor) {
    const std::size_t count = corners.size() / 2;
    const auto corner = [&](std::size_t i) {
        return Vector3d{corners[2 * (i % count)], corners[2 * (i % count) + 1], 0};
    };
    const auto parts = [&](std::size_t edge, std::size_t other) {
        const Vector3d along = corner(edge + 1) - corner(edge);
        const auto side = [&](std::size_t i) { return cross(along, corner(i) - corner(edge)).z; };
        const auto [low, high] = std::minmax({side(other), side(other + 1)});
        return min(-low, high) > 1e-5 * length(along);
    };
    const auto left = [&](std::size_t edge) { return min(corner(edge).x, corner(edge + 1).x); };
    std::vector<std::size_t> edges(count);
    std::iota(edges.begin(), edges.end(), 0);
    std::ranges::sort(edges, {}, left);
    for (auto edge = edges.begin(); edge != edges.end(); ++edge) {
        monitor.throw_if_cancelled();
        const double right = max(corner(*edge).x, corner(*edge + 1).x);
        for (auto other = edge + 1; other != edges.end() && left(*other) < right; ++other) {
            if (!parts(*edge, *other) || !parts(*other, *edge)) continue;
            object.fail("positions", fmt::format("the edges that start at corners {} and {}, counted from 0, cross",
                                                 std::min(*edge, *other), std::max(*edge, *other)));
        }
    }
}

PlacedShape make_polygon(const Node& object, const Monitor& monitor) {
    const auto& positions = object.get<Array<float>>("positions");
    const std::size_t count = positions.size() / 3;
    if (count < 3 || count > most_face_corners) {
        object.fail("positions", fmt::format("there are {} positions, but a polygon has from 3 to {} corners", count,
                                             most_face_corners));
    }
    const auto corner = [&](std::size_t i) { return triple_at(positions, i).as<double>(); };
    Vector3d normal{0, 0, 0};
    for (std::size_t i = 2; i < count; ++i) normal += cross(corner(i - 1) - corner(0), corner(i) - corner(0));
    if (length(normal) == 0)
        object.fail("positions", "the polygon has no area: its corners are in a line, or its edges cross");

    const Transform to_plane = looking_along(corner(0), -normalize(normal), {0, 1, 0}).inverse();
    Bounds box;
    double magnitude = 0;
    for (std::size_t i = 0; i < count; ++i) {
        box.extend(to_plane.point(corner(i)).as<float>());
        magnitude = max(magnitude, max_component(abs(corner(i))));
    }
    if (box.diagonal().z > flatness * length(box.diagonal()) + 4 * unit_roundoff * magnitude) {
        object.fail("positions", fmt::format("the polygon is not flat: its corners are up to {:.3g} from one plane. "
                                             "A mesh may have such a face",
                                             box.diagonal().z / 2));
    }

    std::vector<float> uvs;
    for (std::size_t i = 0; i < count; ++i) {
        const Vector3f share =
            (to_plane.point(corner(i)).as<float>() - box.lower) / max(box.diagonal(), Vector3f::all(1e-30F));
        uvs.insert(uvs.end(), {share.x, share.y});
    }
    refuse_crossing_edges(object, uvs, monitor);
    std::vector<std::uint32_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return as_shape({.positions = positions,
                     .indices = Array(std::move(indices)),
                     .face_sizes = Array(std::vector{static_cast<std::uint32_t>(count)}),
                     .uvs = {Array(std::move(uvs))}});
}

}  // namespace

ShapeType box_shape() {
    return {{Kind::object,
             "box",
             "A box along the axes. Each face has UVs from 0 to 1.",
             {vector("center", {0, 0, 0}, "Where it is."), vector("size", {1, 1, 1}, "The lengths of its edges.")}},
            read_box};
}

ShapeType disk_shape() {
    return {{Kind::object,
             "disk",
             "A flat disk, with the UVs of the square around it.",
             {vector("center", {0, 0, 0}, "Where it is."),
              vector("normal", {0, 1, 0}, "The way that its front side faces."),
              number("radius", 1, positive, "Half its diameter.")}},
            read_disk};
}

ShapeType polygon_shape() {
    return {{Kind::object,
             "polygon",
             "A flat polygon, which may be concave, with the UVs of the rectangle around it.",
             {required(floats("positions", 3, "Its corners, counter-clockwise as seen from the front."))}},
            nullptr,
            make_polygon};
}

}  // namespace lucida
