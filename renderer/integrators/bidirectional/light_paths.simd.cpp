#include "integrators/bidirectional/light_paths.simd.hpp"

#include "cameras/view.simd.hpp"
#include "film/pixel_filter.simd.hpp"
#include "integrators/recorder.simd.hpp"

namespace lucida {
namespace {

/// A connection with a lower weight is traced only now and then, and then counts as much as one with this weight.
constexpr float lowest_weight = 0.1F;

/// Zero for those that roulette ends.
Float after_roulette(Float weight, Float random) {
    return only_where(random * lowest_weight < weight, max(weight, lowest_weight));
}

}  // namespace

LightPaths::LightPaths(const RenderContext& context, const LightSide& side, const Techniques& techniques,
                       std::uint32_t fewest_bounces)
    : LightWalk(context, side, techniques,
                [this](std::span<const Connection<float>> arrived) {
                    // Here a connection's slot is its splat.
                    for (const Connection<float>& one : arrived)
                        splats_[one.slot].radiance = clamped_light(scene().settings, one.bounces, one.radiance);
                }),
      fewest_bounces_(fewest_bounces),
      groups_(context.scene) {}

void LightPaths::trace(std::size_t count, PathSampler& sampler, PathSampler& clock) {
    splats_.clear();
    last_targets_.assign(count, no_index);
    targets_.clear();
    kept_.clear();
    follow(count, sampler, clock);
    std::erase_if(splats_, [](const Splat& splat) { return sum(splat.radiance) == 0; });
}

void LightPaths::use(const Vertex& vertex, const Shading::Request& request, Bool chosen, const Color& power,
                     const Rivals& rivals) {
    const Path<Float>& path = vertex.path;
    const Surface& surface = vertex.surface;
    const Randoms random = randoms(vertex, Purpose::connection);
    look_at_camera(vertex, request, chosen, power, rivals, random);

    const UInt previous = last_target(path.slot);
    const auto slots = path.slot.per_lane();
    auto index = static_cast<std::uint32_t>(targets_.size());
    for (std::uint64_t rest = chosen.bits(); rest != 0; rest &= rest - 1)
        last_targets_[slots[std::countr_zero(rest)]] = index++;
    targets_.push(chosen,
                  {surface.position, only_where(!bsdf().spreads_through(), surface.normal), path.history, previous});
    kept_.push(chosen, {vertex.hit, surface.position, surface.normal, surface.shading_normal,
                        only_where(surface.front, Float(1)), surface.error, path.from.time, request.to_viewer,
                        request.outer_ior, request.outer_tint, power, rivals, random.fourth});
}

Bool LightPaths::is_visible_to_camera(const Vertex& vertex) const {
    if (scene().hidden_from == 0 && !scene().has_shadow_catcher) return true;
    const auto shapes = vertex.hit.shape.per_lane();
    const auto hidden = for_each_lane([&](std::size_t lane) -> std::uint32_t {
        const ObjectTraits& traits = scene().traits[shapes[lane]];
        return traits.catches_shadows ? camera_ray : traits.hidden_from & camera_ray;
    });
    return UInt::load(hidden.data()) == 0;
}

void LightPaths::look_at_camera(const Vertex& vertex, const Shading::Request& request, Bool chosen, const Color& power,
                                const Rivals& rivals, const Randoms& random) {
    const Path<Float>& path = vertex.path;
    const Surface& surface = vertex.surface;
    const FilmSettings& film = scene().film;
    const UInt bounces = path.history.bounces() + 1;
    const View view = view_of(scene().camera, surface.position, random.pair, path.from.time);
    const PixelChoice pixel = choose_pixel(
        context().filter, film.crop,
        {view.point.x * static_cast<float>(film.width), view.point.y * static_cast<float>(film.height)}, random.third);
    chosen = chosen && view.exists && pixel.weight > 0 && !(bounces < fewest_bounces_) && is_visible_to_camera(vertex);
    if (!any(chosen)) return;

    const Vec3 to_camera = normalize_or(view.origin - surface.position, surface.normal);
    const Passage passage =
        passage_towards(shading(), request, to_camera, forbidden_kinds(path.history, scene().settings.limits));
    const Float density =
        view_density(scene().camera, surface.position, -to_camera, path.from.time) * techniques().view_scale;
    const Float weight =
        after_roulette(weight_of_view(joined_end(rivals, passage), density / view_share(bounces == 1)), random.fourth);
    const Color radiance = power * passage.value * (density * weight * pixel.weight);
    chosen = chosen && sum(radiance) > 0;

    const auto pixels = pixel.id.per_lane(), counts = bounces.per_lane(), slots = path.slot.per_lane();
    PerLane<std::uint32_t> indices{};
    for (std::uint64_t rest = chosen.bits(); rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        indices[lane] = static_cast<std::uint32_t>(splats_.size());
        splats_.push_back({{0, 0, 0}, pixels[lane], counts[lane] == 1, slots[lane]});
    }
    const Bool crosses = dot(to_camera, surface.normal) < 0;
    const Vec3 origin = surface.origin(crosses);
    shadows().push(chosen, {origin, 1, view.origin - origin, path.from.time},
                   {radiance, UInt::load(indices.data()), bounces, no_index, media_towards(vertex, crosses)});
}

void LightPaths::complete(std::span<const Join<float>> joins, ShadowQueue& queue) {
    hits_.resize(joins.size());
    std::ranges::transform(joins, hits_.begin(),
                           [&](const Join<float>& join) { return kept_.data()[join.target].hit; });
    for_each_batch(groups_.sort(hits_), [&](const HitBatch& batch) {
        Join<Float> join = gather(joins.data(), batch.hits);
        const Kept<Float> kept = gather(kept_.data(), join.target);
        const ShapePoints points(scene().geometry, kept.hit, kept.time, batch.group.on_spheres);
        const Surface surface{kept.position, kept.normal, kept.shading_normal, kept.front > 0, kept.error, {}, {}};
        const Shading::Request request{*batch.group.shader,  batch.materials, points, surface,
                                       kept.to_light,        kept.outer_ior,  0,      kept.outer_tint,
                                       Transport::importance};
        shading().run(request);

        const Float squared_distance = squared_length(join.offset);
        const Vec3 to_camera = -join.offset / sqrt(squared_distance);
        const Passage passage = passage_towards(shading(), request, to_camera, join.forbidden);
        const Float random = join.random + kept.random;
        const Float weight = after_roulette(
            weight_of_join(join.end, joined_end(kept.rivals, passage), squared_distance), random - floor(random));
        Color& radiance = join.connection.radiance;
        radiance = radiance * (kept.power / squared_distance) * passage.value * weight;
        // A ray's end is less certain than its start, the longer it is.
        const Float clearance = 2 * surface.error + 16 * unit_roundoff * sum(abs(join.offset));
        const Vec3 target = surface.position + surface.normal * copysign(clearance, dot(to_camera, surface.normal));
        queue.push(batch.active && sum(radiance) > 0, {join.origin, 1, target - join.origin, kept.time},
                   join.connection);
    });
}

}  // namespace lucida
