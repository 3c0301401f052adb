#include "integrators/camera_rays.simd.hpp"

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

CameraRays::CameraRays(const RenderContext& context) : context_(context), media_(media_of_all_rays(context)) {}

CameraRays::Start CameraRays::through(UInt pixel, const Randoms& random, Float time) const {
    const FilmSettings& film = context_.scene.film;
    const Vec2 in_pixels = sample_pixel(context_.filter, pixel, random.pair);
    const Vec2 point{in_pixels.x * (1 / static_cast<float>(film.width)),
                     in_pixels.y * (1 / static_cast<float>(film.height))};
    const Ray<Float> ray = generate_ray(context_.scene.camera, point, {random.third, random.fourth}, time);
    return {ray, point, media_ ? Media{media_->low, media_->high} : media_of_each(context_, ray)};
}

}  // namespace lucida
