#include "integrators/light_probes.simd.hpp"

namespace lucida {
namespace {

constexpr std::uint32_t most_shadowless_surfaces = 255;

void send_probed_light(ShadowQueue& shadows, Bool chosen, const Ray<Float>& ray, const Path<Float>& path,
                       const Color& radiance, Float light_pdf, UInt textured_emitter = no_index) {
    const Color weighted = path.throughput * radiance * mis_weight(path.pdf, light_pdf);
    shadows.push(chosen && sum(weighted) > 0, ray,
                 {weighted, path.slot, path.history.bounces(), textured_emitter, path.media});
}

}  // namespace

std::size_t LightProbes::follow(std::span<const Ray<float>> rays, std::span<Path<float>> paths,
                                const LightSampler& lights, ShadowQueue& shadows) {
    next_rays_.clear();
    next_probes_.clear();
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (paths[i].pdf <= broadest_pdf) continue;
        next_rays_.push(rays[i]);
        next_probes_.push({rays[i], paths[i]});
        paths[i].pdf = broadest_pdf;
    }

    std::size_t count = 0;
    const std::uint32_t most_passes = scene_.settings.limits.transparent_surfaces + most_shadowless_surfaces;
    for (std::uint32_t passed = 0; !next_rays_.empty() && passed <= most_passes; ++passed) {
        std::swap(rays_, next_rays_);
        std::swap(probes_, next_probes_);
        next_rays_.clear();
        next_probes_.clear();
        count += rays_.size();
        hits_.resize(rays_.size());
        tracer_.intersect(rays_.records(), hits_, Search::scattered);
        for_each_batch(groups_.sort(hits_), [&](const HitBatch& batch) {
            batch.group.shader ? meet_surface(batch, lights, shadows) : reach_sky(batch, lights, shadows);
        });
    }
    return count;
}

void LightProbes::reach_sky(const HitBatch& batch, const LightSampler& lights, ShadowQueue& shadows) const {
    const auto [ray, path] = gather(probes_.data(), batch.hits);
    for_each_distant_light(scene_.lights, path.from, ray.direction, path.history.ray_kind(),
                           [&](Bool seen, const EnvironmentLight& light, std::size_t choice) {
                               send_probed_light(shadows, batch.active && seen, ray, path, light.radiance,
                                                 light.pdf * lights.distant_probability(choice));
                           });
}

void LightProbes::meet_surface(const HitBatch& batch, const LightSampler& lights, ShadowQueue& shadows) {
    const Probe<Float> probe = gather(probes_.data(), batch.hits);
    const Ray<Float>& ray = probe.whole_ray;
    const Hit<Float> hit = gather(hits_.data(), batch.hits);
    const Surface surface =
        surface_at(ShapePoints(scene_.geometry, hit, ray.time, batch.group.on_spheres), {-ray.direction});

    if (const LightPoint light{surface.position, lights.emitter_of(hit)}; any(light.is_emitter())) {
        const Emitter<Float> emitter =
            gather(scene_.lights.emitters.data(), select(light.is_emitter(), light.source, UInt(0)));
        const Bool shines = batch.active && light.is_emitter() && density(probe.path.pdf, emitter.flags >> 8) > 0 &&
                            (surface.front || has_flag(emitter.flags, two_sided_emitter));
        const Bool is_textured = has_flag(emitter.flags, textured_emitter);
        const Vec3 way = surface.origin(false) - ray.origin;
        send_probed_light(
            shadows, shines, {ray.origin, 1, way + surface.normal * (16 * unit_roundoff * length(way)), ray.time},
            probe.path, select(is_textured, Color::all(1), emitter.strength),
            lights.pdf_of_emitter(probe.path.from, light), select(is_textured, light.source, UInt(no_index)));
    }

    const Bool goes_on = batch.active && (batch.group.shader->is_see_through() || is_shadowless(scene_, hit.shape));
    next_rays_.push(goes_on, {surface.origin(true), infinity, ray.direction, ray.time});
    next_probes_.push(goes_on, probe);
}

}  // namespace lucida
