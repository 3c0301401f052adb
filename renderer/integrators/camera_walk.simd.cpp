#include "integrators/camera_walk.simd.hpp"

#include "cameras/camera.simd.hpp"
#include "film/pixel_filter.simd.hpp"
#include "integrators/enclosing_media.hpp"

namespace lucida {

namespace {

PerLane<Vector3f> origins_of(const Ray<Float>& ray) {
    const auto x = ray.origin.x.per_lane(), y = ray.origin.y.per_lane(), z = ray.origin.z.per_lane();
    return for_each_lane([&](std::size_t lane) { return Vector3f{x[lane], y[lane], z[lane]}; });
}

/// Tries rays from all over the film, the lens and the time.
std::optional<MediaOf<float>> media_of_all_rays(const RenderContext& context) {
    constexpr std::size_t tries = 64;
    const Camera& camera = context.scene.camera;
    std::vector<Vector3f> origins;
    for (std::size_t first = 0; first < tries; first += lanes) {
        const auto spread = [&](std::uint32_t step) {
            return unit_float(UInt::counting_from(first) * step + 0x80000000U);
        };
        const Ray<Float> ray =
            generate_ray(camera, {spread(0xdb4f0b91U), spread(0xbbe05633U)}, {spread(0xa0f2ec75U), spread(0x89e18285U)},
                         spread(0x9e3779b9U) * camera.shutter);
        std::ranges::copy(origins_of(ray), std::back_inserter(origins));
    }
    const std::vector<MediaOf<float>> media = media_around(context, origins);
    const auto is_first = [&](const MediaOf<float>& one) {
        return one.low == media[0].low && one.high == media[0].high;
    };
    return std::ranges::all_of(media, is_first) ? std::optional(media[0]) : std::nullopt;
}

Media media_of_each(const RenderContext& context, const Ray<Float>& ray) {
    const std::vector<MediaOf<float>> media = media_around(context, origins_of(ray));
    const UInt index = UInt::counting_from(0) << 1;
    return {gather(&media[0].low, index), gather(&media[0].high, index)};
}

}  // namespace

CameraWalk::CameraWalk(const RenderContext& context, const Options& options, const Recorder::Interest& interest)
    : Wavefront(context, options,
                [this](std::span<const Connection<float>> arrived) {
                    for (const Connection<float>& one : arrived)
                        recorder_.add_light(one.slot, one.bounces, one.radiance);
                }),
      recorder_(interest, context.scene.settings),
      pixel_sampler_(context.scene.settings.seed),
      camera_media_(media_of_all_rays(context)) {}

Commit CameraWalk::render(const WorkUnit& unit) {
    pixel_sampler_.start(unit);
    context().film.add(unit.pixels, follow(unit, pixel_sampler_));
    return {};
}

Samples& CameraWalk::follow(const WorkUnit& unit, PathSampler& sampler) {
    const std::size_t count = unit.path_count();
    recorder_.samples().reset(count);
    const Vec2 pixel_size{1 / static_cast<float>(scene().film.width), 1 / static_cast<float>(scene().film.height)};
    for (std::size_t first = 0; first < count; first += lanes) {
        const UInt slot = min(UInt::counting_from(first), count - 1);
        const Randoms random = sampler.draw(0, slot);
        const Float time = sampler.time_of(slot, scene());
        const UInt pixel = gather(unit.pixels.data(), SlotPlace::of(slot, unit.samples).pixel);
        const Vec2 in_pixels = sample_pixel(context().filter, pixel, random.pair);
        const Vec2 point{in_pixels.x * pixel_size.x, in_pixels.y * pixel_size.y};
        const Ray<Float> ray = generate_ray(scene().camera, point, {random.third, random.fourth}, time);
        const Media media =
            camera_media_ ? Media{camera_media_->low, camera_media_->high} : media_of_each(context(), ray);
        begin(slot, point);
        start(Bool::first(count - first), ray, {Color::all(1), 0, {ray.origin, ray.direction, time}, slot, {}, media});
    }
    run(sampler);
    return recorder_.samples();
}

void CameraWalk::visit(const Vertex& vertex, const Shading::Request& request) {
    add_own_light(vertex);
    if (recorder_.wants(Plane::depth) || recorder_.wants(Plane::ids))
        record_first_surface(vertex, bsdf().see_through());
    if (recorder_.wants(Plane::albedo) || recorder_.wants(Plane::normal)) record_guides(vertex);
    scatter(vertex, request);
}

Float CameraWalk::hit_weight(const Path<Float>& path, const LightPoint& /*light*/, Float light_pdf) const {
    return select(path.pdf > 0, scene().lights.only_by_shadow_rays ? 0 : mis_weight(path.pdf, light_pdf), 1);
}

void CameraWalk::connect(const Vertex& vertex, const LightSample& light, const Color& weight) {
    const Color radiance = select(light.textured_emitter == no_index, light.radiance, Color::all(1));
    send_shadow_ray(vertex, light, bsdf().transmits(light.to_light), weight * radiance,
                    vertex.path.history.bounces() + 1);
}

Vec3 CameraWalk::shadow_origin(const Vertex& vertex, Bool chosen, const Vec3& direction, Bool transmitted) const {
    const Bool blocked = chosen && transmitted != (dot(direction, vertex.surface.normal) < 0);
    return vertex.surface.origin(transmitted) + lift_of(vertex, blocked, transmitted);
}

void CameraWalk::send_shadow_ray(const Vertex& vertex, const LightSample& light, Bool transmitted, const Color& weight,
                                 UInt bounces) {
    const Path<Float>& path = vertex.path;
    const Color radiance = path.throughput * weight / light.pdf;
    const Bool lit = vertex.active && light.pdf > 0 && sum(radiance) > 0;
    if (!any(lit)) return;

    const Vec3 origin = shadow_origin(vertex, lit, light.to_light, transmitted);
    const Bool is_distant = light.is_distant > 0;
    const Vec3 direction = select(is_distant, light.to_light, light.target - origin);
    shadows().push(lit, {origin, select(is_distant, infinity, 1), direction, path.from.time},
                   {radiance, path.slot, bounces, light.textured_emitter, media_towards(vertex, transmitted)});
}

}  // namespace lucida
