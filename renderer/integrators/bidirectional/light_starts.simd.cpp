#include "integrators/bidirectional/light_starts.simd.hpp"

namespace lucida {

LightStarts::LightStarts(const Scene& scene, const LightSide& side)
    : scene_(scene),
      side_(side),
      emission_(scene.lights, scene.geometry, side.plan),
      groups_(scene),
      shading_(scene.materials) {}

std::span<const LightStart<float>> LightStarts::sample(std::size_t count, PathSampler& sampler, PathSampler& clock) {
    hits_.clear();
    pending_.clear();
    starts_.clear();
    for (std::size_t first = 0; first < count && !side_.plan.empty(); first += lanes) {
        const UInt slot = min(UInt::counting_from(first), count - 1);
        const Randoms aim = sampler.draw(0, slot);
        const Randoms rest = sampler.draw(1, slot);
        const EmissionSample emitted =
            emission_.sample(aim.pair, rest.pair, aim.third, aim.fourth, clock.time_of(slot, scene_));
        LightStart<Float> start{emitted.ray, emitted.light, emitted.power, slot};
        if (!side_.emitter_media.empty() && any(start.light.is_emitter())) {
            const auto* media = &side_.emitter_media[0].low;
            const UInt index = select(start.light.is_emitter(), start.light.source << 1, UInt(0));
            start.media =
                select(start.light.is_emitter(), Media{gather(media, index), gather(media + 1, index)}, Media());
        }

        const Bool shines = Bool::first(count - first) && sum(start.power) > 0;
        const Bool on_shape = emitted.hit.shape != no_index;
        start.history.kinds =
            select(start.light.is_emitter() && !on_shape, UInt(from_point_light), start.history.kinds);
        starts_.push(shines && !on_shape, start);
        hits_.push(shines && on_shape, emitted.hit);
        // A shape has no target to choose, so its side takes that number.
        pending_.push(shines && on_shape,
                      {start, rest.pair, select(emitted.two_sided && aim.fourth < 0.5F, Float(-1), Float(1))});
    }
    leave_shapes();
    return starts_.records();
}

void LightStarts::leave_shapes() {
    for_each_batch(groups_.sort(hits_.records()), [&](const HitBatch& batch) {
        auto [start, random, side] = gather(pending_.data(), batch.hits);
        const ShapePoints points(scene_.geometry, gather(hits_.data(), batch.hits), start.ray.time,
                                 batch.group.on_spheres);
        const Surface either_side = surface_at(points, {{0, 0, 1}});
        const Vec3 normal = either_side.normal * select(either_side.front, side, -side);
        const Vec3 direction = Frame::around(normal).to_world(cosine_hemisphere(random));
        const Surface surface = either_side.seen_from(normal);
        shading_.run({*batch.group.shader, batch.materials, points, surface, direction});

        start.ray = {surface.origin(false), infinity, direction, start.ray.time};
        start.power = start.power * shading_.emission().value_or(Color::all(0));
        starts_.push(batch.active && sum(start.power) > 0, start);
    });
}

}  // namespace lucida
