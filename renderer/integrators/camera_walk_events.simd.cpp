// What a camera's path records where it leaves the scene or meets a light, a surface or a shadow catcher.
#include "cameras/camera.simd.hpp"
#include "integrators/camera_walk.simd.hpp"

namespace lucida {
namespace {

/// Up to so many, a shadow catcher samples every light.
constexpr std::size_t most_caught_lights = 8;

}  // namespace

void CameraWalk::escape(const HitBatch& batch) {
    const Lights& lights = scene().lights;
    if (lights.environment.is_black() && lights.suns.empty() && !scene().film.transparent && !lights.background) return;
    const Path<Float> path = gather(paths().data(), batch.hits);
    const Vec3 direction = gather(rays().data(), batch.hits).direction;
    Bool active = batch.active;
    const UInt kind = path.history.ray_kind();
    if (scene().film.transparent) {
        recorder_.add(Plane::transparency, active && kind == camera_ray, path.slot, {average(path.throughput), 0, 0});
        active = active && kind != camera_ray;
    }

    Color radiance = Color::all(0);
    const auto add = [&](Bool seen, const EnvironmentLight& light, std::size_t choice) {
        const Float light_pdf = light.pdf * light_sampler().distant_probability(choice);
        radiance +=
            only_where(seen, light.radiance * hit_weight(path, {direction, first_distant_source + choice}, light_pdf));
    };
    for_each_distant_light(lights, path.from, direction, kind, add);
    if (lights.background)
        radiance =
            select(kind == camera_ray, environment_light(*lights.background, path.from, direction).radiance, radiance);
    recorder_.add_light(active, path.slot, path.history.bounces(), path.throughput * radiance);
    recorder_.add(Plane::albedo, active && !path.history.has_spread(), path.slot,
                  path.throughput * min(radiance, Color::all(1)));
}

void CameraWalk::add_own_light(const Vertex& vertex) {
    const Path<Float>& path = vertex.path;
    if (const auto& ambient = shading().ambient())
        recorder_.add_light(vertex.active, path.slot, path.history.bounces(), path.throughput * *ambient);
    const auto& emission = shading().emission();
    if (!emission) return;
    const LightPoint light{vertex.surface.position, light_sampler().emitter_of(vertex.hit)};
    const Float light_pdf = any(path.pdf > 0) ? light_sampler().pdf_of_emitter(path.from, light) : 0;
    recorder_.add_light(vertex.active, path.slot, path.history.bounces(),
                        path.throughput * *emission * hit_weight(path, light, light_pdf));
}

void CameraWalk::catch_shadow(const Vertex& met, const Vec3& direction) {
    const Path<Float>& path = met.path;
    const Lights& lights = scene().lights;
    const auto shapes = met.hit.shape.per_lane();
    const Bool is_hole =
        from_lanes([&](std::size_t lane) -> std::uint32_t { return scene().traits[shapes[lane]].is_holdout; }) != 0;
    recorder_.add(Plane::transparency, met.active && is_hole, path.slot, {average(path.throughput), 0, 0});
    Vertex vertex = met;
    vertex.active = met.active && !is_hole;

    record_first_surface(vertex, Color::all(0));
    recorder_.add(Plane::catcher, vertex.active, path.slot, {average(path.throughput), 0, 0});
    recorder_.add(Plane::normal, vertex.active, path.slot, vertex.surface.shading_normal * average(path.throughput));
    if (!scene().film.transparent) {
        const Color behind =
            environment_light(lights.background ? *lights.background : lights.environment, path.from, direction)
                .radiance;
        recorder_.add(Plane::backdrop, vertex.active, path.slot, path.throughput * behind);
    }

    const auto send = [&](LightSample light) {
        // Only the ratio counts, so a textured emitter's estimate will do.
        light.textured_emitter = no_index;
        const Color weight = light.radiance * max(dot(light.to_light, vertex.receiver.normal), 0);
        recorder_.add(Plane::catcher, vertex.active && light.pdf > 0, path.slot,
                      {0, 0, luminance(path.throughput * weight / light.pdf)});
        send_shadow_ray(vertex, light, false, weight, Recorder::caught);
    };
    // With one light at a time, a pixel whose few samples all chose a faint one would show that light's shadow in full.
    const Randoms random = randoms(vertex, Purpose::connection);
    if (lights.count() <= most_caught_lights) {
        EveryLightSampler(lights, scene().geometry).for_each_sample(vertex.receiver, random.pair, random.third, send);
    } else if (const OneLightSampler sampler(lights, scene().geometry); !sampler.empty()) {
        send(sampler.sample(vertex.receiver, random.pair, random.third));
    }
}

void CameraWalk::record_first_surface(const Vertex& vertex, const Color& see_through) {
    const Path<Float>& path = vertex.path;
    const auto slots = path.slot.per_lane(), shapes = vertex.hit.shape.per_lane();
    const auto depths = depth_of(scene().camera, vertex.surface.position, path.from.time).per_lane();
    const std::uint64_t seen =
        (vertex.active && path.history.ray_kind() == camera_ray && average(see_through) <= 0.5F).bits();
    // The first such surface stays, if the path goes on through it.
    const auto keep = [&](Plane plane, std::uint32_t slot, const Vector3f& value) {
        if (recorder_.wants(plane) && recorder_.samples()[plane][slot].y == 0) recorder_.samples()[plane][slot] = value;
    };
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        if ((seen >> lane & 1) == 0) continue;
        keep(Plane::depth, slots[lane], {depths[lane], 1, 0});
        keep(Plane::ids, slots[lane],
             {static_cast<float>(scene().traits[shapes[lane]].id),
              static_cast<float>(scene().materials.materials[vertex.batch.materials[lane]].id), 0});
    }
}

void CameraWalk::record_guides(const Vertex& vertex) {
    const Path<Float>& path = vertex.path;
    const Bool is_first = vertex.active && !path.history.has_spread() && (bsdf().spreads() || bsdf().lobe_count() == 0);
    if (!any(is_first)) return;
    const Color glow = min(shading().emission().value_or(Color::all(0)), Color::all(1));
    recorder_.add(Plane::albedo, is_first, path.slot, path.throughput * max(bsdf().albedo(), glow));
    recorder_.add(Plane::normal, is_first, path.slot,
                  bsdf().mean_normal() * (average(path.throughput) * (1 - average(bsdf().see_through()))));
}

}  // namespace lucida
