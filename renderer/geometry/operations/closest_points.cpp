#include "geometry/operations/closest_points.hpp"

#include "core/parallel.hpp"
#include "geometry/shapes/shapes.hpp"

namespace lucida {
namespace {

Vector3d closest_on(const Triangle& triangle, const Vector3d& point) {
    const auto& [a, b, c] = triangle;
    const Vector3d weights = weights_in(triangle, point);
    const auto on_edge = [&](const Vector3d& from, const Vector3d& to) {
        return from == to
                   ? from
                   : mix(from, to, std::clamp(dot(point - from, to - from) / squared_length(to - from), 0.0, 1.0));
    };
    if (max_component(-weights) < 0) return a * weights.x + b * weights.y + c * weights.z;
    return std::ranges::min({on_edge(a, b), on_edge(b, c), on_edge(c, a)}, {},
                            [&](const Vector3d& candidate) { return squared_length(candidate - point); });
}

struct Query {
    const Mesh& mesh;
    Vector3d point;
    ClosestPoints::Found found;
};

/// Of faces that are equally near, the first counts, so that the shape of the BVH does not matter.
bool visit_face(RTCPointQueryFunctionArguments* arguments) {
    auto& [mesh, point, found] = *static_cast<Query*>(arguments->userPtr);
    const Vector3d position = closest_on(triangle_at(mesh, arguments->primID), point);
    const double distance = length(position - point);
    if (std::pair(distance, arguments->primID) >= std::pair(found.distance, found.face)) return false;
    found = {position, distance, arguments->primID};
    arguments->query->radius =
        static_cast<float>(distance + 8 * unit_roundoff * (distance + max_component(abs(point))));
    return true;
}

double farthest_from(const Mesh& target, const Mesh& mesh, const Monitor& monitor) {
    constexpr std::size_t batch = 4096;
    const ClosestPoints closest(target, monitor);
    const std::size_t vertices = mesh.positions.size() / 3, count = vertices + mesh.indices.size() / 3;
    const auto sample = [&](std::size_t i) {
        if (i < vertices) return triple_at(mesh.positions, i).as<double>();
        const auto [a, b, c] = triangle_at(mesh, i - vertices);
        return (a + b + c) / 3;
    };
    std::vector<double> distances(count / batch + 1);
    run_in_parallel(distances.size(), [&](std::size_t part) {
        monitor.throw_if_cancelled();
        for (std::size_t i = part * batch; i < std::min(count, (part + 1) * batch); ++i)
            distances[part] = max(distances[part], closest.to(sample(i)).distance);
    });
    return std::ranges::max(distances);
}

}  // namespace

Triangle triangle_at(const Mesh& mesh, std::size_t face) {
    const auto corner = [&](std::size_t i) {
        return triple_at(mesh.positions, mesh.indices[3 * face + i]).as<double>();
    };
    return {corner(0), corner(1), corner(2)};
}

Vector3d weights_in(const Triangle& triangle, const Vector3d& point) {
    const auto& [a, b, c] = triangle;
    const Vector3d normal = cross(b - a, c - a);
    if (squared_length(normal) == 0) return {1, 0, 0};
    const double second = dot(cross(point - a, c - a), normal) / squared_length(normal);
    const double third = dot(cross(b - a, point - a), normal) / squared_length(normal);
    return {1 - second - third, second, third};
}

ClosestPoints::ClosestPoints(const Mesh& mesh, const Monitor& monitor)
    : bvh_({}, Bvh::Content::triangles, {.shapes = {as_shape(mesh)}}, {}, monitor) {}

ClosestPoints::Found ClosestPoints::to(const Vector3d& point) const {
    const Vector3f rounded = point.as<float>();
    RTCPointQuery query{rounded.x, rounded.y, rounded.z, 0, infinity};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    Query search{*bvh_.input().shapes[0].mesh, point, {point}};
    rtcPointQuery(bvh_.scene(), &query, &context, visit_face, &search);
    return search.found;
}

double distance_between(const Mesh& first, const Mesh& second, const Monitor& monitor) {
    if (first.indices.empty() || second.indices.empty()) return infinity;
    return max(farthest_from(first, second, monitor), farthest_from(second, first, monitor));
}

}  // namespace lucida
