#include "integrators/shadow_maps.hpp"

#include <ranges>

#include <fmt/format.h>

#include "integrators/work.hpp"

namespace lucida {
namespace {

/// A gibibyte.
constexpr double most_texels = 1 << 28;
/// A spot that reaches farther from its axis gets a cube of six faces, as a point light does.
constexpr double lowest_cosine_of_one_face = 0.5;

Transform facing(const Vector3d& position, const Vector3d& forward) {
    return looking_along(position, -normalize(forward), {0, 1, 0});
}

}  // namespace

bool ShadowMaps::are_wanted(const Scene& scene) {
    return scene.integrator->type().name == "whitted" && scene.integrator->get<std::string>("shadows") == "map";
}

void ShadowMaps::check(const Scene& scene) {
    if (!are_wanted(scene)) return;
    const ShadowMaps maps(scene);
    const auto faces = std::ranges::distance(maps.lights_ | std::views::join);
    if (static_cast<double>(faces) * square<double>(maps.size_) <= most_texels) return;
    scene.integrator->fail("map_size", fmt::format("{} shadow maps of {} x {} texels are more than the limit of {:.0f} "
                                                   "texels in all; lower map_size",
                                                   faces, maps.size_, maps.size_, most_texels));
}

void ShadowMaps::warn(const Scene& scene, Monitor& monitor) {
    if (!are_wanted(scene)) return;
    const Location& where = scene.integrator->where("shadows");
    if ((scene.lights.emitter_flags & point_emitter) == 0 && scene.lights.suns.empty())
        return monitor.warn(where, "only points, spots and suns have shadow maps, so all shadows here are traced");
    if (scene.geometry.moves && scene.camera.shutter > 0)
        monitor.warn(where, "shadow maps hold what moves at the middle of the shutter's time, so its shadow is sharp");
    if (scene.has_shadow_catcher) monitor.warn(where, "the shadows on a shadow catcher are traced, and not mapped");
}

ShadowMaps::ShadowMaps(const Scene& scene)
    : size_(static_cast<int>(scene.integrator->get<std::int64_t>("map_size"))),
      bias_(scene.integrator->get<double>("map_bias")),
      filter_(max(scene.integrator->get<double>("map_filter"), 1e-6)),
      border_(static_cast<int>(filter_ / 2) + 2) {
    for (const EmitterGroup& group : scene.lights.groups) {
        const Emitter<float>& emitter = scene.lights.emitters[group.first];
        lights_.push_back((emitter.flags & point_emitter) != 0 ? faces_of(emitter, scene) : std::vector<Face>());
    }
    for (const Sun<float>& sun : scene.lights.suns) lights_.push_back(faces_of(sun, scene));
}

ShadowMaps::ShadowMaps(const RenderContext& context) : ShadowMaps(context.scene) {
    for (Face& face : lights_ | std::views::join) {
        face.depths.resize(square<std::size_t>(side()));
        run_work(side(), [&](std::size_t row) {
            draw_row(face, static_cast<int>(row), context);
            return Commit();
        });
    }
}

std::vector<ShadowMaps::Face> ShadowMaps::faces_of(const Emitter<float>& point, const Scene& scene) {
    const Transform frame = facing(point.frame.origin.as<double>(), point.frame.z.as<double>());
    // A light that lies on a surface must not be shadowed by it.
    const double near = 256 * unit_roundoff *
                        (length(frame.origin) + length(frame.origin - scene.camera.to_world[0].origin.as<double>()));
    if (const double cosine = 1.0 - beam_height(point.frame); cosine >= lowest_cosine_of_one_face) {
        const double tangent = std::sqrt(1 - square(cosine)) / cosine;
        return {{frame, {tangent, tangent}, true, near}};
    }
    std::vector<Face> cube;
    for (const Transform& turned :
         {frame, Transform{frame.y, frame.z, frame.x}, Transform{frame.z, frame.x, frame.y}}) {
        for (const double side : {1, -1})
            cube.push_back({{turned.x, turned.y, turned.z * side, frame.origin}, {1, 1}, true, near});
    }
    return cube;
}

std::vector<ShadowMaps::Face> ShadowMaps::faces_of(const Sun<float>& sun, const Scene& scene) {
    const Bounds& bounds = scene.geometry.bounds;
    if (bounds.empty()) return {};
    Transform frame = facing({0, 0, 0}, -sun.to_light.as<double>());
    const Transform to_sun = frame.transposed();
    const Vector3d middle = to_sun.vector(bounds.center().as<double>());
    const Vector3d half =
        Transform{abs(to_sun.x), abs(to_sun.y), abs(to_sun.z)}.vector(bounds.diagonal().as<double>() / 2);
    // The view starts before all that could cast a shadow.
    const double start = middle.z - half.z - 1e-3 * length(half) - 16 * unit_roundoff * length(middle);

    Vector3d lower = middle - half, upper = middle + half;
    if (scene.integrator->is_set("map_distance")) {
        const Vector3d camera = to_sun.vector(scene.camera.to_world[0].origin.as<double>());
        const Vector3d distance = Vector3d::all(scene.integrator->get<double>("map_distance"));
        lower = max(lower, camera - distance);
        upper = min(upper, camera + distance);
    }
    if (upper.x <= lower.x || upper.y <= lower.y) return {};
    frame.origin = frame.vector({(lower.x + upper.x) / 2, (lower.y + upper.y) / 2, start});
    return {{frame, {(upper.x - lower.x) / 2, (upper.y - lower.y) / 2}, false, 0}};
}

void ShadowMaps::draw_row(Face& face, int row, const RenderContext& context) const {
    context.monitor.throw_if_cancelled();
    const auto from_middle = [&](int texel) { return (2.0 * (texel - border_) + 1) / size_ - 1; };
    std::vector<Ray<float>> rays;
    for (int column = 0; column < side(); ++column) {
        const Vector3d aside{from_middle(column) * face.half_size.x, from_middle(row) * face.half_size.y, 0};
        const Vector3d direction = face.frame.z + face.frame.vector(aside) * (face.has_perspective ? 1 : 0);
        const Vector3d origin =
            face.has_perspective ? face.frame.origin + direction * face.near : face.frame.point(aside);
        rays.push_back({origin.as<float>(), infinity, direction.as<float>(), context.scene.camera.shutter / 2});
    }
    std::vector<Hit<float>> hits(rays.size());
    context.tracer.intersect(rays, hits, Search::opaque);
    const std::span depths = std::span(face.depths).subspan(rays.size() * row, rays.size());
    std::ranges::transform(hits, depths.begin(),
                           [&](const Hit<float>& hit) { return static_cast<float>(hit.distance + face.near); });
    context.report({rays.size(), 0});
    if (face.has_perspective || context.scene.geometry.planes.empty()) return;

    // A plane reaches beyond the scene's bounds, so it may lie between the sun and the start of its view.
    for (Ray<float>& ray : rays) ray.direction = -ray.direction;
    context.tracer.intersect(rays, hits, Search::opaque);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        if (hits[i].shape != no_index) depths[i] = -hits[i].distance;
    }
}

std::optional<float> ShadowMaps::visibility(std::size_t light, const Vector3f& position, const Vector3f& normal) const {
    for (const Face& face : lights_[light]) {
        const Transform to_face = face.frame.transposed();
        const Vector3d local = to_face.vector(position.as<double>() - face.frame.origin);
        const double scale = face.has_perspective ? local.z : 1;
        const Vector2d half = face.half_size * scale;
        const bool is_covered = local.z > 0 && abs(local.x) < half.x * (1 + 1e-9) && abs(local.y) < half.y * (1 + 1e-9);
        if (!is_covered) continue;

        // The bias is a texel's width, and as much as a tilted surface comes nearer within the texels that are read.
        const Vector2d width = half * (2.0 / size_);
        const Vector3d tilt = to_face.vector(normal.as<double>());
        const double facing_light = face.has_perspective ? dot(tilt, local) / local.z : tilt.z;
        const double slope = (abs(tilt.x) * width.x + abs(tilt.y) * width.y) / max(abs(facing_light), 0.01);
        const double rounding = 8 * unit_roundoff * (max_component(abs(face.frame.origin)) + local.z);
        const double bias = bias_ * (max(width.x, width.y) + rounding + slope * (filter_ + 1) / 2);
        const double middle = side() / 2.0;
        return share_beyond(face, {middle + local.x / width.x, middle + local.y / width.y}, local.z - bias);
    }
    return std::nullopt;
}

// Percentage-closer filtering (Reeves, Salesin and Cook 1987): the results of the comparisons are averaged over a
// square, and not the depths.
float ShadowMaps::share_beyond(const Face& face, const Vector2d& texel, double depth) const {
    const double reach = filter_ / 2;
    const auto overlap = [&](int index, double middle) {
        return (min(index + 1.0, middle + reach) - max(index + 0.0, middle - reach)) / filter_;
    };
    double share = 0;
    for (auto row = static_cast<int>(texel.y - reach); row < texel.y + reach; ++row) {
        for (auto column = static_cast<int>(texel.x - reach); column < texel.x + reach; ++column) {
            if (face.depths[std::size_t{1} * row * side() + column] >= depth)
                share += overlap(column, texel.x) * overlap(row, texel.y);
        }
    }
    return static_cast<float>(share);
}

}  // namespace lucida
