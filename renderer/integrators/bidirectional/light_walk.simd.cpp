#include "integrators/bidirectional/light_walk.simd.hpp"

namespace lucida {
namespace {

/// Russian roulette keeps the paths at about this share of the power that they started with.
constexpr float lowest_light_throughput = 0.7F;
/// Where nothing absorbs, it must end them all the same, since their vertices take memory.
constexpr std::uint32_t long_path = 64;
constexpr float survival_of_long_paths = 0.97F;

}  // namespace

LightWalk::LightWalk(const RenderContext& context, const LightSide& side, const Techniques& techniques,
                     ShadowQueue::Delivery deliver)
    : Wavefront(context, {without_kinds(context.scene.settings.limits), Transport::importance}, std::move(deliver)),
      techniques_(techniques),
      starts_(context.scene, side),
      lights_(context.scene.lights, context.scene.geometry),
      emission_(context.scene.lights, context.scene.geometry, side.plan) {}

void LightWalk::follow(std::size_t count, PathSampler& sampler, PathSampler& clock) {
    origins_.resize(count);
    rivals_.resize(count);
    const auto starts = starts_.sample(count, sampler, clock);
    for (std::size_t first = 0; first < starts.size(); first += lanes) {
        const auto [ray, light, power, slot, history, media] = load_from(starts, first);
        const Bool active = Bool::first(starts.size() - first);
        origins_.store(active, slot, {light, power});
        start(active, ray, {Color::all(1), 0, {ray.origin, ray.direction, ray.time}, slot, history, media});
    }
    run(sampler);
}

Rivals LightWalk::rivals_at(const Vertex& vertex, const Vec3& to_light, const LightPoint& light) const {
    const Path<Float>& path = vertex.path;
    const Vec3& position = vertex.surface.position;
    const Float cosine = cosine_at(vertex.surface, to_light);
    const Rivals later = arrive(rivals_.load(path.slot), squared_length(position - path.from.position), cosine,
                                techniques_.merging_at(position));
    const Bool is_first = path.history.bounces() == 0;
    if (!any(is_first)) return later;
    const Rivals first =
        arrive_from_light({lights_.pdf_of(vertex.receiver, light), emission_.density(light, position, path.from.time),
                           emission_.has_extent(light)},
                          cosine);
    return {select(is_first, first.joining, later.joining), select(is_first, first.earlier, later.earlier),
            select(is_first, first.merging, later.merging)};
}

void LightWalk::visit(const Vertex& vertex, const Shading::Request& request) {
    if (bsdf().lobe_count() == 0) return;
    const auto [light, power] = origins_.load(vertex.path.slot);
    const Rivals rivals = rivals_at(vertex, request.to_viewer, light);
    if (const Bool chosen = vertex.active && bsdf().spreads(); any(chosen))
        use(vertex, request, chosen, power * vertex.path.throughput, rivals);
    go_on(vertex, request, rivals);
}

void LightWalk::go_on(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals) {
    const Path<Float>& path = vertex.path;
    const Randoms random = randoms(vertex, Purpose::bsdf);
    BsdfSample sample = bsdf().sample(random.pair, random.fourth);
    if (const Bool scatters = vertex.active && sample.scattering.pdf > 0 && sample.kind != passing_ray; any(scatters)) {
        const BounceLimits& limits = scene().settings.limits;
        const UInt forbidden = forbidden_kinds(path.history, limits);
        const Passage passage = passage_towards(shading(), request, sample.to_light, forbidden, sample.is_sharp);
        rivals_.store(scatters, path.slot, leave(rivals, passage, sample.is_sharp));
        // One more bounce must be left, for the vertex that meets the camera's path.
        const Bool is_too_long = scatters && !(path.history.bounces() + 1 < limits.bounces);
        sample = with_importance(sample, scatters, passage, vertex.surface, bsdf());
        sample.scattering = only_where(!is_too_long, sample.scattering);
        sample = within_limits(sample, bsdf(), forbidden, random.fourth);
    }
    const Float survival = select(path.history.bounces() < long_path, Float(1), survival_of_long_paths);
    sample.scattering.pdf = only_where(random.third < survival, sample.scattering.pdf);
    extend_by_chance(vertex, sample, path.throughput * sample.scattering.value / (sample.scattering.pdf * survival),
                     random.third / survival, lowest_light_throughput);
}

}  // namespace lucida
