#include "integrators/wavefront.simd.hpp"

#include "cameras/camera.simd.hpp"
#include "film/pixel_filter.simd.hpp"

namespace lucida {
namespace {

constexpr std::uint32_t camera_set = 0;
constexpr std::uint32_t time_set = 1;
constexpr std::uint32_t first_step_set = 2;
constexpr std::uint32_t sets_per_step = 2;

}  // namespace

Wavefront::Wavefront(const RenderContext& context, std::optional<Vector3f> textbook_ambient)
    : context_(context),
      scene_(context.scene),
      sampler_(scene_.settings.seed),
      groups_(scene_),
      shading_(scene_.materials, textbook_ambient),
      recorder_(context.film.planes(), scene_.settings),
      shadows_(context, recorder_) {}

RayCounts Wavefront::render(const WorkUnit& unit) {
    RayCounts counts;
    start_paths(unit);
    for (step_ = 0; !next_paths_.empty(); ++step_) {
        counts.rays += next_rays_.size();
        for_each_batch(trace(), [&](const HitBatch& batch) { shade(batch); });
        shadows_.flush();
    }
    context_.film.add(unit.pixels, recorder_.samples());
    counts.shadow_rays = shadows_.take_count();
    return counts;
}

void Wavefront::start_paths(const WorkUnit& unit) {
    context_.monitor.throw_if_cancelled();
    const std::size_t count = unit.pixels.size() * unit.samples;
    samples_ = unit.samples;
    sampler_.use_samples(unit.first_sample, unit.samples);
    recorder_.samples().reset(count);
    pixel_seeds_.resize(unit.pixels.size());
    std::ranges::transform(unit.pixels, pixel_seeds_.begin(), [&](PixelId pixel) { return sampler_.seed_of(pixel); });

    const Vec2 pixel_size{1 / static_cast<float>(scene_.film.width), 1 / static_cast<float>(scene_.film.height)};
    for (std::size_t first = 0; first < count; first += lanes) {
        const UInt slot = min(UInt::counting_from(first), count - 1);
        const auto [pixel, sample] = split(slot);
        const UInt seed = gather(pixel_seeds_.data(), pixel);
        const Randoms random = sampler_.draw(camera_set, sample, seed);
        const Float time = scene_.geometry.moves || scene_.camera.moves()
                               ? sampler_.draw(time_set, sample, seed).pair.x * scene_.camera.shutter
                               : 0;
        const Vec2 point = sample_pixel(context_.filter, gather(unit.pixels.data(), pixel), random.pair);
        const Ray<Float> ray = generate_ray(scene_.camera, {point.x * pixel_size.x, point.y * pixel_size.y},
                                            {random.third, random.fourth}, time);

        const Bool active = Bool::first(count - first);
        next_rays_.push(active, ray);
        next_paths_.push(active, {Color::all(1), 0, {ray.origin, ray.direction, time}, slot});
    }
}

std::span<const HitGroups::Group> Wavefront::trace() {
    std::swap(rays_, next_rays_);
    std::swap(paths_, next_paths_);
    next_rays_.clear();
    next_paths_.clear();
    hits_.resize(rays_.size());
    context_.tracer.intersect(rays_.records(), hits_, step_ == 0 ? Search::coherent : Search::scattered);

    ray_kinds_.resize(scene_.hidden_from != 0 || scene_.has_shadow_catcher ? paths_.size() : 0);
    for (std::size_t i = 0; i < ray_kinds_.size(); ++i)
        ray_kinds_[i] = static_cast<std::uint8_t>(paths_.data()[i].history.ray_kind());
    return groups_.sort(hits_, ray_kinds_);
}

void Wavefront::shade(const HitBatch& batch) {
    using Role = HitGroups::Role;
    const HitGroups::Group& group = batch.group;
    if (group.role == Role::miss && scene_.lights.environment.is_black() && scene_.lights.suns.empty() &&
        !scene_.film.transparent && !scene_.lights.background)
        return;
    const Ray<Float> ray = gather(rays_.data(), batch.hits);
    if (group.role == Role::miss) {
        escape(batch.active, gather(paths_.data(), batch.hits), ray.direction);
        return;
    }

    const Hit<Float> hit = gather(hits_.data(), batch.hits);
    const ShapePoints points(scene_.geometry, hit, ray.time, group.on_spheres);
    Vertex vertex{batch.active,
                  gather(paths_.data(), batch.hits),
                  surface_at(points, Arrival::of(ray, hit.distance)),
                  ray.reach - hit.distance,
                  {},
                  {vertex.surface.position, vertex.surface.shading_normal, ray.time}};
    Path<Float>& path = vertex.path;

    const Float outer_ior =
        group.shader && group.shader->has(ClosureKind::dielectric) ? meet_glass(vertex, batch, hit) : 1;
    if (any(path.media.low != 0))
        path.throughput = path.throughput * transmittance(scene_.materials, path.media, hit.distance);

    if (group.role == Role::hidden) {
        extend(vertex, true, {ray.direction, {Color::all(1), 1}, true, true, false, passing_ray}, path.throughput);
    } else if (group.role == Role::catcher) {
        record_first_surface(vertex, batch, Color::all(0));
        catch_shadow(vertex, ray.direction);
    } else {
        shading_.run({*group.shader, batch.materials, points, vertex.surface, -ray.direction, outer_ior,
                      forbidden_kinds(path.history, scene_.settings)});
        vertex.receiver.normal = only_where(!bsdf().spreads_through(), vertex.receiver.normal);
        add_own_light(vertex, hit);
        if (recorder_.wants(Plane::depth) || recorder_.wants(Plane::ids))
            record_first_surface(vertex, batch, bsdf().see_through());
        if (recorder_.wants(Plane::albedo) || recorder_.wants(Plane::normal)) record_guides(vertex);
        if (bsdf().lobe_count() > 0) scatter(vertex);
    }
}

Wavefront::Slot Wavefront::split(UInt slot) const {
    const UInt pixel = truncate((to_float(slot) + 0.5F) * (1 / static_cast<float>(samples_)));
    return {pixel, slot - pixel * samples_};
}

Randoms Wavefront::randoms(const Vertex& vertex, Purpose purpose) {
    const auto [pixel, sample] = split(vertex.path.slot);
    return sampler_.draw(first_step_set + sets_per_step * step_ + static_cast<std::uint32_t>(purpose), sample,
                         gather(pixel_seeds_.data(), pixel));
}

Float Wavefront::worth(const Color& throughput, const Media& media) const {
    return max_component(throughput) * square(ruling_medium(scene_.materials, media).ior);
}

Float Wavefront::light_weight(const LightSample& light, Float bsdf_pdf) const {
    return scene_.lights.only_by_shadow_rays ? 1 : mis_weight(light.pdf, bsdf_pdf * light.has_extent);
}

Float Wavefront::hit_weight(const Path<Float>& path, Float light_pdf) const {
    return select(path.pdf > 0, scene_.lights.only_by_shadow_rays ? 0 : mis_weight(path.pdf, light_pdf), 1);
}

// A ray that clears the shading normal's horizon but not the facet's starts from the smooth surface, or facets would
// show along the edge of a shadow (Hanika 2021, "Hacking the Shadow Terminator"). It must not jump through anything.
Vec3 Wavefront::lift_of(const Vertex& vertex, Bool blocked, Bool transmitted) const {
    const Vec3 lift = only_where(blocked, select(transmitted, vertex.surface.sink, vertex.surface.lift));
    const std::uint64_t lifted = (sum(abs(lift)) > vertex.surface.error).bits();
    if (lifted == 0) return Vec3::all(0);

    PerLane<Ray<float>> ways;
    store_records(Ray<Float>{vertex.surface.origin(transmitted), 1.01F, lift, vertex.path.from.time},
                  [&](std::size_t lane) { return &ways[lane]; });
    std::size_t count = 0;
    for (std::uint64_t rest = lifted; rest != 0; rest &= rest - 1) ways[count++] = ways[std::countr_zero(rest)];
    PerLane<std::uint8_t> barred{};
    context_.tracer.occluded(std::span(ways).first(count), barred);
    count = 0;
    const auto clear = for_each_lane(
        [&](std::size_t lane) -> std::uint32_t { return (lifted >> lane & 1) != 0 && barred[count++] == 0 ? 1 : 0; });
    return only_where(UInt::load(clear.data()) != 0, lift);
}

void Wavefront::connect(const Vertex& vertex, const LightSample& light, const Color& weight) {
    const Color radiance = select(light.textured_emitter == no_index, light.radiance, Color::all(1));
    send_shadow_ray(vertex, light, bsdf().transmits(light.to_light), weight * radiance,
                    vertex.path.history.bounces() + 1);
}

void Wavefront::send_shadow_ray(const Vertex& vertex, const LightSample& light, Bool transmitted, const Color& weight,
                                UInt bounces) {
    const Path<Float>& path = vertex.path;
    Color radiance = path.throughput * weight / light.pdf;
    const Bool lit = vertex.active && light.pdf > 0 && sum(radiance) > 0;
    if (!any(lit)) return;

    const Bool blocked = lit && transmitted != (dot(light.to_light, vertex.surface.normal) < 0);
    const Vec3 origin = vertex.surface.origin(transmitted) + lift_of(vertex, blocked, transmitted);
    const Bool is_distant = light.is_distant > 0;
    const Vec3 direction = select(is_distant, light.to_light, light.target - origin);
    if (scene_.materials.media.size() > 1) {
        const Media media = select(transmitted && bsdf().refracts(), vertex.beyond, path.media);
        radiance = radiance * transmittance(scene_.materials, media, only_where(!is_distant, length(direction)));
    }
    shadows_.push(lit, {origin, select(is_distant, infinity, 1), direction, path.from.time},
                  {radiance, path.slot, bounces, light.textured_emitter});
}

void Wavefront::extend(const Vertex& vertex, Bool chosen, const BsdfSample& sample, const Color& throughput) {
    const Bool alive = chosen && vertex.active && sample.scattering.pdf > 0 && sum(throughput) > 0;
    if (!any(alive)) return;
    const Path<Float>& path = vertex.path;
    Path<Float> next{throughput,
                     only_where(!sample.is_sharp, sample.scattering.pdf),
                     vertex.receiver,
                     path.slot,
                     continued(path.history, sample.kind, bsdf().spreads()),
                     select(sample.refracted, vertex.beyond, path.media)};
    // Shadow rays pass the same surfaces, so a ray that goes straight on still competes with them.
    const Bool passes = sample.kind == passing_ray;
    if (any(passes)) {
        next.pdf = select(passes, path.pdf, next.pdf);
        next.from = select(passes, path.from, next.from);
    }
    // Normalised again, or rounding errors would grow along a long path.
    Vec3 direction = sample.to_light * (1.5F - 0.5F * squared_length(sample.to_light));
    const Surface& surface = vertex.surface;
    const Bool blocked = alive && sample.transmitted != (dot(direction, surface.normal) < 0);
    const Vec3 lift = lift_of(vertex, blocked, sample.transmitted);
    // Without a lift, the ray meets this facet again. A sharp one would do so for ever, so it bounces off the facet
    // now.
    const Bool stuck = blocked && sample.is_sharp && sum(abs(lift)) == 0;
    if (any(stuck)) direction = select(stuck, -reflect(direction, surface.normal), direction);

    next_rays_.push(alive, {surface.origin(sample.transmitted) + lift, select(passes, max(vertex.reach, 0), infinity),
                            direction, path.from.time});
    next_paths_.push(alive, next);
}

}  // namespace lucida
