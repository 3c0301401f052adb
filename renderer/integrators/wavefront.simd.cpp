#include "integrators/wavefront.simd.hpp"

#include "cameras/camera.simd.hpp"
#include "film/pixel_filter.simd.hpp"

namespace lucida {
namespace {

/// Shadow rays are traced when this many wait, which bounds their memory however many lights there are.
constexpr std::size_t most_waiting_shadow_rays = 4096;
constexpr std::uint32_t camera_set = 0;
constexpr std::uint32_t sets_per_bounce = 2;

}  // namespace

Wavefront::Wavefront(const RenderContext& context, std::optional<Vector3f> textbook_ambient)
    : context_(context),
      sampler_(context.scene.settings.seed),
      groups_(context.scene),
      shading_(context.scene.materials, textbook_ambient) {}

RayCounts Wavefront::render(const WorkUnit& unit) {
    start_paths(unit);
    for (bounce_ = 0; !next_paths_.empty(); ++bounce_) {
        context_.monitor.throw_if_cancelled();
        std::swap(rays_, next_rays_);
        std::swap(paths_, next_paths_);
        next_rays_.clear();
        next_paths_.clear();

        hits_.resize(rays_.size());
        context_.tracer.intersect(rays_.records(), hits_, bounce_ == 0 ? Coherence::coherent : Coherence::scattered);
        counts_.rays += rays_.size();
        for (const HitGroups::Group& group : groups_.sort(hits_)) shade(group);
        trace_shadows();
    }
    context_.film.add(unit.pixels, taken_);
    return counts_;
}

void Wavefront::start_paths(const WorkUnit& unit) {
    const Scene& scene = context_.scene;
    const std::size_t count = unit.pixels.size() * unit.samples;
    samples_ = unit.samples;
    counts_ = {};
    sampler_.use_samples(unit.first_sample, unit.samples);
    radiance_.assign(count, {0, 0, 0});
    pixel_seeds_.resize(unit.pixels.size());
    std::ranges::transform(unit.pixels, pixel_seeds_.begin(), [&](PixelId pixel) { return sampler_.seed_of(pixel); });

    for (std::size_t first = 0; first < count; first += lanes) {
        const UInt slot = min(UInt::counting_from(first), count - 1);
        const auto [pixel, sample] = split(slot);
        const Randoms random = sampler_.draw(camera_set, sample, gather(pixel_seeds_.data(), pixel));
        const Vec2 point = sample_pixel(context_.filter, gather(unit.pixels.data(), pixel), random.pair);
        const Vec2 on_film{point.x / static_cast<float>(scene.film.width),
                           point.y / static_cast<float>(scene.film.height)};
        const Ray<Float> ray = camera_ray(scene.camera, on_film, {random.third, random.fourth});

        const Bool active = Bool::first(count - first);
        next_rays_.push(active, ray);
        next_paths_.push(active, {Color::all(1), 0, {ray.origin, ray.direction}, 1, slot});
    }
}

void Wavefront::shade(const HitGroups::Group& group) {
    const Scene& scene = context_.scene;
    if (!group.shader && scene.lights.environment.is_black()) return;
    const bool with_uv = group.shader && group.shader->uses(Operation::uv);

    for (std::size_t first = 0; first < group.members.size(); first += lanes) {
        // Lanes past the end repeat the last member, so that they hold valid data.
        const auto member = [&](std::size_t lane) {
            return group.members[std::min(first + lane, group.members.size() - 1)];
        };
        const auto indices = for_each_lane([&](std::size_t lane) { return member(lane).hit; });
        const Bool active = Bool::first(group.members.size() - first);
        const Vec3 direction = gather(rays_.data(), indices).direction;
        if (!group.shader) {
            escape(active, gather(paths_.data(), indices), direction);
            continue;
        }

        const Hit<Float> hit = gather(hits_.data(), indices);
        const Vertex vertex{
            active, gather(paths_.data(), indices),
            (group.on_spheres ? sphere_surface : triangle_surface)(scene.geometry, hit, -direction, with_uv)};
        shading_.run(*group.shader, for_each_lane([&](std::size_t lane) { return member(lane).material; }),
                     vertex.surface, -direction);
        add_own_light(vertex, hit);
        if (bounce_ < scene.settings.max_bounces) scatter(vertex);
    }
}

void Wavefront::escape(Bool active, const Path<Float>& path, const Vec3& direction) {
    const EnvironmentLight light = environment_light(context_.scene.lights.environment, path.from, direction);
    const Float weight =
        select(path.pdf > 0, mis_weight(path.pdf, light.pdf * light_sampler().environment_probability()), 1);
    add_radiance(active, path.slot, path.throughput * light.radiance * weight);
}

void Wavefront::add_own_light(const Vertex& vertex, const Hit<Float>& hit) {
    const Path<Float>& path = vertex.path;
    if (const auto& ambient = shading_.ambient()) add_radiance(vertex.active, path.slot, path.throughput * *ambient);
    const auto& emission = shading_.emission();
    if (!emission) return;
    Float weight = 1;
    if (const Bool competes = path.pdf > 0; any(competes)) {
        weight = select(competes,
                        mis_weight(path.pdf, light_sampler().pdf_of_hit(path.from, hit, vertex.surface.position)), 1);
    }
    add_radiance(vertex.active, path.slot, path.throughput * *emission * weight);
}

void Wavefront::add_radiance(Bool chosen, UInt slot, const Color& radiance) {
    const Color added = only_where(chosen, radiance);
    const auto slots = slot.per_lane();
    const auto red = added.x.per_lane(), green = added.y.per_lane(), blue = added.z.per_lane();
    for (std::size_t lane = 0; lane < lanes; ++lane) radiance_[slots[lane]] += {red[lane], green[lane], blue[lane]};
}

Wavefront::Slot Wavefront::split(UInt slot) const {
    const UInt pixel = truncate((to_float(slot) + 0.5F) * (1 / static_cast<float>(samples_)));
    return {pixel, slot - pixel * samples_};
}

Randoms Wavefront::randoms(const Vertex& vertex, Purpose purpose) {
    const auto [pixel, sample] = split(vertex.path.slot);
    const std::uint32_t set = camera_set + 1 + sets_per_bounce * bounce_ + static_cast<std::uint32_t>(purpose);
    return sampler_.draw(set, sample, gather(pixel_seeds_.data(), pixel));
}

void Wavefront::connect(const Vertex& vertex, const LightSample& light, const Color& weight) {
    const Color radiance = vertex.path.throughput * weight * light.radiance / light.pdf;
    const Bool lit = vertex.active && light.pdf > 0 && sum(radiance) > 0;
    if (!any(lit)) return;

    const Vec3 origin = vertex.surface.origin_towards(light.to_light, false);
    const Bool is_distant = light.is_distant > 0;
    shadow_rays_.push(
        lit, {origin, select(is_distant, infinity, 1), select(is_distant, light.to_light, light.target - origin)});
    pending_.push(lit, {radiance, vertex.path.slot});
    if (pending_.size() >= most_waiting_shadow_rays) trace_shadows();
}

void Wavefront::extend(const Vertex& vertex, Bool chosen, const BsdfSample& sample, const Color& throughput) {
    const Bool alive = chosen && vertex.active && sample.scattering.pdf > 0 && sum(throughput) > 0;
    if (!any(alive)) return;
    // Normalised again, or rounding errors would grow along a long path.
    const Vec3 direction = sample.to_light * (1.5F - 0.5F * squared_length(sample.to_light));
    next_rays_.push(alive, {vertex.surface.origin_towards(direction, sample.transmitted), infinity, direction});
    next_paths_.push(alive, {throughput, only_where(!sample.is_sharp, sample.scattering.pdf), vertex.receiver(),
                             vertex.path.ior * sample.relative_ior, vertex.path.slot});
}

void Wavefront::trace_shadows() {
    context_.monitor.throw_if_cancelled();
    blocked_.resize(pending_.size());
    context_.tracer.occluded(shadow_rays_.records(), blocked_);
    for (std::size_t i = 0; i < blocked_.size(); ++i) {
        const Pending<float>& pending = pending_.data()[i];
        radiance_[pending.slot] += pending.radiance * static_cast<float>(1 - blocked_[i]);
    }
    counts_.shadow_rays += pending_.size();
    shadow_rays_.clear();
    pending_.clear();
}

}  // namespace lucida
