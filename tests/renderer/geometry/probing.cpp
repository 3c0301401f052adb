#include "renderer/geometry/probing.hpp"

#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include "engine/kernels.hpp"
#include "geometry/surface.simd.hpp"
#include "import/model_library.hpp"

namespace lucida {

std::shared_ptr<const Scene> scene_of(std::string_view objects) {
    Monitor monitor;
    return compile(ModelLibrary().expand(read_yaml(fmt::format("objects: [{}]", objects)), monitor));
}

Mesh mesh_of(std::string_view object) { return *scene_of(object)->geometry.shapes.at(0).mesh; }

void check_refusals(std::initializer_list<std::pair<std::string, std::string>> objects_and_causes) {
    for (const auto& [object, cause] : objects_and_causes) {
        std::string message = "no error";
        try {
            scene_of(object);
        } catch (const InputError& error) {
            message = error.what();
        }
        CAPTURE(object.substr(0, 200), cause, message);
        CHECK((message.find("scene.yaml:1:") != std::string::npos && message.find(cause) != std::string::npos));
    }
}

Landing probe(const Scene& scene, const Vector3d& origin, const Vector3d& direction) {
    const Ray<float> ray{origin.as<float>(), infinity, direction.as<float>(), 0};
    Hit<float> hit;
    std::uint8_t blocked = 0;
    const auto tracer = instruction_sets().back().kernels->make_tracer(scene.geometry);
    tracer->intersect({&ray, 1}, {&hit, 1}, Search::scattered);
    tracer->occluded({&ray, 1}, {&blocked, 1});
    if ((blocked != 0) != (hit.shape != no_index)) FAIL_CHECK("a shadow ray disagrees");
    if (hit.shape == no_index) return {};

    const ShapePoints points(scene.geometry, broadcast(hit), 0, !scene.geometry.shapes[hit.shape].mesh);
    const Surface surface = surface_at(points, Arrival::of(broadcast(ray), hit.distance));
    const auto first = [](const Vec3& v) { return Vector3d{v.x.per_lane()[0], v.y.per_lane()[0], v.z.per_lane()[0]}; };
    const Vec2 uv = points.uv(0);
    return {hit.distance,
            first(surface.position),
            first(select(surface.front, surface.shading_normal, -surface.shading_normal)),
            first(points.color(0)),
            {uv.x.per_lane()[0], uv.y.per_lane()[0]},
            first(surface.origin(false)),
            first(surface.origin(true))};
}

Vector3d random_direction(std::mt19937& engine) {
    std::normal_distribution normal;
    return normalize(Vector3d{normal(engine), normal(engine), normal(engine)});
}

std::array<Vector3d, 3> corners_of(const Mesh& mesh, std::size_t face) {
    std::array<Vector3d, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) corners[i] = triple_at(mesh.positions, mesh.indices[3 * face + i]).as<double>();
    return corners;
}

bool is_closed(const Mesh& mesh) {
    std::vector<std::array<double, 6>> forwards, backwards;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const auto corners = corners_of(mesh, corner / 3);
        const Vector3d &a = corners[corner % 3], &b = corners[(corner + 1) % 3];
        forwards.push_back({a.x, a.y, a.z, b.x, b.y, b.z});
        backwards.push_back({b.x, b.y, b.z, a.x, a.y, a.z});
    }
    std::ranges::sort(forwards);
    std::ranges::sort(backwards);
    return !forwards.empty() && forwards == backwards;
}

double volume_of(const Mesh& mesh) {
    double volume = 0;
    for (std::size_t face = 0; face < mesh.indices.size() / 3; ++face) {
        const auto [a, b, c] = corners_of(mesh, face);
        volume += dot(a, cross(b, c)) / 6;
    }
    return volume;
}

double area_of(const Mesh& mesh) {
    double area = 0;
    for (std::size_t face = 0; face < mesh.indices.size() / 3; ++face) {
        const auto [a, b, c] = corners_of(mesh, face);
        area += length(cross(b - a, c - a)) / 2;
    }
    return area;
}

double distance_to_vertices(const Mesh& mesh, const Vector3d& point) {
    double nearest = infinity;
    for (std::size_t i = 0; i < mesh.positions.size() / 3; ++i)
        nearest = min(nearest, squared_length(triple_at(mesh.positions, i).as<double>() - point));
    return std::sqrt(nearest);
}

}  // namespace lucida
