#include "integrators/bidirectional/bidirectional_walk.simd.hpp"

#include "cameras/view.simd.hpp"

namespace lucida {
namespace {

/// Bounds their memory, however long the paths are.
constexpr std::size_t most_joins = 4096;

}  // namespace

BidirectionalWalk::BidirectionalWalk(const RenderContext& context, const LightSide& side,
                                     const Recorder::Interest& interest, const PhotonPasses* photons)
    : PathWalk(context, without_kinds(context.scene.settings.limits), interest),
      photons_(photons),
      own_techniques_(context.scene.film),
      techniques_(photons ? photons->techniques() : own_techniques_),
      fewest_bounces_(interest.fewest_bounces),
      emission_(context.scene.lights, context.scene.geometry, side.plan),
      light_path_sampler_(context.scene.settings.seed, SequenceSampler::Use::light_paths),
      light_paths_(context, side, techniques_, interest.fewest_bounces) {
    if (photons) gather_.emplace(*photons);
}

Commit BidirectionalWalk::render(const WorkUnit& unit) {
    pixel_sampler().start(unit);
    if (photons_) pixel_sampler().shared_moment = photons_->moment();
    light_path_sampler_.start(unit.first_path);
    const Results results = follow_both(unit, pixel_sampler(), light_path_sampler_);
    Film& film = context().film;
    film.add(unit.pixels, results.samples);
    return [&film, splats = results.splats, paths = unit.path_count()] { film.add(splats, paths); };
}

BidirectionalWalk::Results BidirectionalWalk::follow_both(const WorkUnit& unit, PathSampler& from_camera,
                                                          PathSampler& from_light) {
    light_paths_.trace(unit.path_count(), from_light, from_camera);
    rivals_.resize(unit.path_count());
    return {follow(unit, from_camera), light_paths_.splats()};
}

void BidirectionalWalk::begin(UInt slot, const Vec2& point) {
    rivals_.store(true, slot, {0, 0, 0, only_where(can_be_viewed(scene().camera, point), Float(1))});
}

Float BidirectionalWalk::hit_weight(const Path<Float>& path, const LightPoint& light, Float light_pdf) {
    const RayRivals rivals = rivals_.load(path.slot);
    const Float emitted = any(rivals.earlier > 0) ? emission_.density(light, path.from.position, path.from.time) : 0;
    return weight_of_hit(rivals, path.pdf, {light_pdf, emitted * view_share(path.history.bounces() == 1), true});
}

Rivals BidirectionalWalk::rivals_at(const Vertex& vertex, const Vec3& to_viewer) const {
    const Path<Float>& path = vertex.path;
    const Vec3& position = vertex.surface.position;
    const RayRivals ray = rivals_.load(path.slot);
    const Float cosine = cosine_at(vertex.surface, to_viewer);
    Rivals rivals =
        arrive(ray, squared_length(position - path.from.position), cosine, techniques_.merging_at(position));
    if (const Bool is_first = ray.can_be_viewed > 0; any(is_first)) {
        const Float density =
            view_density(scene().camera, position, -to_viewer, path.from.time) * techniques_.view_scale;
        rivals.joining += arrive_from_camera(density, is_first, cosine, rivals.merging).joining;
    }
    return rivals;
}

void BidirectionalWalk::scatter(const Vertex& vertex, const Shading::Request& request) {
    if (bsdf().lobe_count() == 0) return;
    const Path<Float>& path = vertex.path;
    const Rivals rivals = rivals_at(vertex, request.to_viewer);
    if (any(bsdf().spreads())) {
        const Randoms random = randoms(vertex, Purpose::connection);
        connect_to_light(vertex, request, rivals, random);
        join(vertex, request, rivals, random.fourth);
        if (gather_) merge(vertex, request, rivals, random.fourth);
    }

    const Randoms random = randoms(vertex, Purpose::bsdf);
    BsdfSample sample = bsdf().sample(random.pair, random.fourth);
    if (const Bool scatters = vertex.active && sample.scattering.pdf > 0 && sample.kind != passing_ray; any(scatters)) {
        const UInt forbidden = forbidden_kinds(path.history, scene().settings.limits);
        const Passage passage = passage_towards(shading(), request, sample.to_light, forbidden, sample.is_sharp);
        rivals_.store(scatters, path.slot, leave(rivals, passage, sample.is_sharp));
        sample.scattering.value = select(sample.is_sharp, sample.scattering.value, passage.value);
        sample = within_limits(sample, bsdf(), forbidden, random.fourth);
    }
    go_on(vertex, sample, random.third);
}

void BidirectionalWalk::connect_to_light(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals,
                                         const Randoms& random) {
    const Path<Float>& path = vertex.path;
    if (light_sampler().empty() || all(path.history.bounces() + 1 < fewest_bounces_)) return;
    const LightSample light = light_sampler().sample(vertex.receiver, random.pair, random.third);
    const Passage passage = passage_towards(shading(), request, light.to_light,
                                            light.hidden_from | forbidden_kinds(path.history, scene().settings.limits));
    const Float emitted = emission_.density(light.point(), vertex.surface.position, path.from.time) *
                          view_share(path.history.bounces() == 0);
    connect(vertex, light,
            passage.value * weight_of_light_sample(rivals, passage, {light.pdf, emitted, light.has_extent > 0}));
}

void BidirectionalWalk::join(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals,
                             Float random) {
    const Path<Float>& path = vertex.path;
    const Surface& surface = vertex.surface;
    const BounceLimits& limits = scene().settings.limits;

    UInt index = select(vertex.active && bsdf().spreads(), light_paths_.last_target(path.slot), UInt(no_index));
    for (Bool has_target = index != no_index; any(has_target); has_target = index != no_index) {
        const UInt valid_index = select(has_target, index, UInt(0));
        const JoinTarget<Float> target = light_paths_.target(valid_index);
        index = select(has_target, target.previous, UInt(no_index));

        const Vec3 offset = target.position - surface.position;
        const Bool crosses = dot(offset, surface.normal) < 0;
        const History<Float> both = joined(path.history, target.history);
        const UInt forbidden = forbidden_kinds(both, limits);
        Bool chosen = has_target && dot(offset, target.normal) <= 0 && (!crosses || bsdf().spreads_through()) &&
                      squared_length(offset) > square(4 * surface.error) && both.bounces() + 1 < limits.bounces;
        if (!any(chosen)) continue;

        const Passage passage = passage_towards(shading(), request, normalize_or(offset, surface.normal), forbidden);
        const Color radiance = path.throughput * passage.value;
        chosen = chosen && passage.cosine > 0 && sum(radiance) > 0;
        joins_.push(chosen,
                    {surface.origin(crosses),
                     offset,
                     {radiance, path.slot, both.bounces() + 2, no_index, media_towards(vertex, crosses)},
                     joined_end(rivals, passage),
                     random,
                     valid_index,
                     forbidden_kinds(continued(both, bsdf().choose_kind(finer(random), forbidden), true), limits)});
        if (joins_.size() >= most_joins) finish_step();
    }
}

void BidirectionalWalk::finish_step() {
    context().monitor.throw_if_cancelled();
    light_paths_.complete(joins_.records(), shadows());
    joins_.clear();
}

void BidirectionalWalk::merge(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals,
                              Float random) {
    gather_->send(shadows(), vertex, bsdf().spreads(), random, [&](const Photon<Float>& photon) {
        const Passage passage =
            passage_towards(shading(), request, photon.to_light,
                            forbidden_kinds(joined(vertex.path.history, photon.history), scene().settings.limits));
        return only_where(passage.cosine > 0, passage.value * weight_of_merge(rivals, photon.rivals, passage));
    });
}

}  // namespace lucida
