// What happens where a path leaves the scene or meets a light, a glass or a shadow catcher.
#include "cameras/camera.simd.hpp"
#include "integrators/wavefront.simd.hpp"

namespace lucida {
namespace {

constexpr std::uint32_t first_faceted_step = 12;

}  // namespace

void Wavefront::escape(Bool active, const Path<Float>& path, const Vec3& direction) {
    const Lights& lights = scene_.lights;
    const UInt kind = path.history.ray_kind();
    if (scene_.film.transparent) {
        recorder_.add(Plane::transparency, active && kind == camera_ray, path.slot, {average(path.throughput), 0, 0});
        active = active && kind != camera_ray;
    }

    Color radiance = Color::all(0);
    const auto add = [&](Bool seen, const EnvironmentLight& light, std::size_t choice) {
        radiance += only_where(
            seen, light.radiance * hit_weight(path, light.pdf * light_sampler().distant_probability(choice)));
    };
    if (!lights.environment.is_black())
        add(true, environment_light(lights.environment, path.from, direction), Lights::environment_choice);
    for (std::size_t i = 0; i < lights.suns.size(); ++i) {
        const Sun<float>& sun = lights.suns[i];
        const Bool seen = squared_length(direction - sun.to_light.as<Float>()) < 2 * sun.cap_height &&
                          !has_flag(kind, sun.hidden_from);
        if (any(seen)) add(seen, sun_light(broadcast(sun)), Lights::first_sun_choice + i);
    }
    if (lights.background) radiance = select(kind == camera_ray, lights.background->as<Float>(), radiance);
    recorder_.add_light(active, path.slot, path.history.bounces(), path.throughput * radiance);
    recorder_.add(Plane::albedo, active && !path.history.has_spread(), path.slot,
                  path.throughput * min(radiance, Color::all(1)));
}

void Wavefront::add_own_light(const Vertex& vertex, const Hit<Float>& hit) {
    const Path<Float>& path = vertex.path;
    if (const auto& ambient = shading_.ambient())
        recorder_.add_light(vertex.active, path.slot, path.history.bounces(), path.throughput * *ambient);
    const auto& emission = shading_.emission();
    if (!emission) return;
    const Float light_pdf = any(path.pdf > 0) ? light_sampler().pdf_of_hit(path.from, hit, vertex.surface.position) : 0;
    recorder_.add_light(vertex.active, path.slot, path.history.bounces(),
                        path.throughput * *emission * hit_weight(path, light_pdf));
}

Float Wavefront::meet_glass(Vertex& vertex, const HitBatch& batch, const Hit<Float>& hit) const {
    const MaterialTable& table = scene_.materials;
    Surface& surface = vertex.surface;
    // Shading normals can hold a ray in an orbit of total internal reflections for ever. The true normal, taken now and
    // then on a long path, breaks it.
    if (step_ >= first_faceted_step && step_ % 3 == 0) surface.shading_normal = vertex.receiver.normal = surface.normal;
    const UInt own = UInt::load(
        for_each_lane([&](std::size_t lane) { return table.materials[batch.materials[lane]].medium; }).data());

    // Where two glasses share a face, a ray hits only one of them and then starts beyond both. So look for the other.
    UInt other = 0;
    if (scene_.glass_may_touch && !batch.group.on_spheres) {
        PerLane<Ray<float>> probes;
        PerLane<Hit<float>> found;
        store_records(Ray<Float>{surface.position + surface.normal * (2 * surface.error), 4 * surface.error,
                                 -surface.normal, vertex.path.from.time},
                      [&](std::size_t lane) { return &probes[lane]; });
        store_records(hit, [&](std::size_t lane) { return &found[lane]; });
        context_.tracer.intersect(probes, found, Search::other_triangles);
        other = UInt::load(for_each_lane([&](std::size_t lane) {
                               const Hit<float>& face = found[lane];
                               if (face.shape == no_index || !scene_.geometry.shapes[face.shape].mesh) return 0U;
                               return table.materials[scene_.assignment.material_of(face.shape, face.primitive)].medium;
                           }).data());
        if (any(other != 0)) {
            const ShapePoints points(scene_.geometry, select(other != 0, load_from<Hit>(found, 0), hit),
                                     vertex.path.from.time, false);
            other = select(surface_at(points, {surface.normal}).front != surface.front, other, UInt(0));
        }
    }

    const UInt leaving = select(surface.front, other, own);
    Media& media = vertex.path.media;
    media = including(media, leaving);
    vertex.beyond = entered(left(media, leaving), select(surface.front, own, other));
    // Where a higher priority overrules this glass, the two sides are the same, and so the result is its own index.
    const Float onwards = ruling_medium(table, vertex.beyond).ior / ruling_medium(table, media).ior;
    return gather(table.media.data(), own).ior * select(surface.front, 1 / onwards, onwards);
}

void Wavefront::catch_shadow(const Vertex& vertex, const Vec3& direction) {
    const Path<Float>& path = vertex.path;
    const Lights& lights = scene_.lights;
    recorder_.add(Plane::catcher, vertex.active, path.slot, {average(path.throughput), 0, 0});
    recorder_.add(Plane::normal, vertex.active, path.slot, vertex.surface.shading_normal);
    if (!scene_.film.transparent) {
        const Color behind = lights.background ? lights.background->as<Float>()
                                               : environment_light(lights.environment, path.from, direction).radiance;
        recorder_.add(Plane::backdrop, vertex.active, path.slot, path.throughput * behind);
    }

    const OneLightSampler sampler(lights, scene_.geometry);
    if (sampler.empty()) return;
    const Randoms random = randoms(vertex, Purpose::light);
    LightSample light = sampler.sample(vertex.receiver, random.pair, random.third);
    // Only the ratio counts, so a textured emitter's estimate will do.
    light.textured_emitter = no_index;
    const Color weight = light.radiance * max(dot(light.to_light, vertex.receiver.normal), 0);
    recorder_.add(Plane::catcher, vertex.active && light.pdf > 0, path.slot,
                  {0, 0, luminance(path.throughput * weight / light.pdf)});
    send_shadow_ray(vertex, light, false, weight, Recorder::caught);
}

void Wavefront::record_first_surface(const Vertex& vertex, const HitBatch& batch, const Color& see_through) {
    const Path<Float>& path = vertex.path;
    const auto slots = path.slot.per_lane();
    const auto depths = depth_of(scene_.camera, vertex.surface.position, path.from.time).per_lane();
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
             {static_cast<float>(scene_.traits[hits_[batch.hits[lane]].shape].id),
              static_cast<float>(scene_.materials.materials[batch.materials[lane]].id), 0});
    }
}

void Wavefront::record_guides(const Vertex& vertex) {
    const Path<Float>& path = vertex.path;
    const Bool is_first = vertex.active && !path.history.has_spread() && (bsdf().spreads() || bsdf().lobe_count() == 0);
    if (!any(is_first)) return;
    const Color glow = min(shading_.emission().value_or(Color::all(0)), Color::all(1));
    recorder_.add(Plane::albedo, is_first, path.slot, path.throughput * max(bsdf().albedo(), glow));
    recorder_.add(Plane::normal, is_first, path.slot,
                  bsdf().mean_normal() * (average(path.throughput) * (1 - average(bsdf().see_through()))));
}

}  // namespace lucida
