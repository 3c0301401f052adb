#include "integrators/shadow_queue.simd.hpp"

#include "lights/light_sampler.simd.hpp"

namespace lucida {

ShadowQueue::ShadowQueue(const RenderContext& context, Recorder& recorder)
    : context_(context),
      recorder_(recorder),
      groups_(context.scene),
      shading_(context.scene.materials),
      has_see_through_(context.scene.geometry.has(Shadow::see_through)) {}

void ShadowQueue::flush() {
    context_.monitor.throw_if_cancelled();
    count_ += waiting_.size();
    blocked_.resize(waiting_.size());
    context_.tracer.occluded(waiting_.rays.records(), blocked_);

    if (has_see_through_ || (context_.scene.lights.emitter_flags & textured_emitter) != 0) {
        keep_open_rays();
        if (has_see_through_) pass_see_through_shapes();
        record_with_textures();
    } else {
        for (std::size_t i = 0; i < blocked_.size(); ++i) {
            const Connection<float>& connection = waiting_.connections.data()[i];
            recorder_.add_light(connection.slot, connection.bounces,
                                connection.radiance * static_cast<float>(1 - blocked_[i]));
        }
    }
    waiting_.clear();
}

void ShadowQueue::keep_open_rays() {
    open_.clear();
    for (std::size_t first = 0; first < waiting_.size(); first += lanes) {
        const auto blocked = for_each_lane([&](std::size_t lane) -> std::uint32_t {
            return first + lane < blocked_.size() ? blocked_[first + lane] : 1;
        });
        open_.push(UInt::load(blocked.data()) == 0, load_from(waiting_.rays.records(), first),
                   load_from(waiting_.connections.records(), first));
    }
}

void ShadowQueue::pass_see_through_shapes() {
    const Scene& scene = context_.scene;
    arrived_.clear();
    for (std::uint32_t passed = 0; open_.size() > 0 && passed <= scene.settings.max_transparent_surfaces; ++passed) {
        context_.monitor.throw_if_cancelled();
        hits_.resize(open_.size());
        context_.tracer.intersect(open_.rays.records(), hits_, Search::see_through);
        waiting_.clear();
        for_each_batch(groups_.sort(hits_), [&](const HitBatch& batch) {
            Ray<Float> ray = gather(open_.rays.data(), batch.hits);
            Connection<Float> connection = gather(open_.connections.data(), batch.hits);
            if (!batch.group.shader) {
                arrived_.push(batch.active, ray, connection);
                return;
            }
            if (!batch.group.shader->is_see_through()) return;

            const Vec3 heading = normalize(ray.direction);
            const ShapePoints points(scene.geometry, gather(hits_.data(), batch.hits), ray.time,
                                     batch.group.on_spheres);
            const Surface surface = surface_at(points, {-heading});
            shading_.run({*batch.group.shader, batch.materials, points, surface, -heading});
            connection.radiance = connection.radiance * shading_.bsdf().see_through();

            const Vec3 origin = surface.origin(true);
            ray.direction = select(ray.reach == 1, ray.origin + ray.direction - origin, ray.direction);
            ray.origin = origin;
            // A light that is within rounding of the surface has been reached.
            const Bool goes_on = dot(ray.direction, heading) > 0;
            const Bool shines = batch.active && sum(connection.radiance) > 0;
            waiting_.push(shines && goes_on, ray, connection);
            arrived_.push(shines && !goes_on, ray, connection);
        });
        std::swap(open_, waiting_);
    }
    std::swap(open_, arrived_);
}

void ShadowQueue::record_with_textures() {
    const Scene& scene = context_.scene;
    const Lights& lights = scene.lights;
    hits_.assign(open_.size() + lanes, {.shape = no_index});
    for (std::size_t first = 0; first < open_.size(); first += lanes) {
        const UInt textured = load_from(open_.connections.records(), first).textured_emitter;
        if (!any(textured != no_index)) continue;
        const UInt index = select(textured != no_index, textured, UInt(0));
        const Ray<Float> ray = load_from(open_.rays.records(), first);
        Hit<Float> hit = hit_on_emitter(emitter_at(lights, scene.geometry, index, ray.time),
                                        gather(lights.emitter_shapes.data(), index),
                                        gather(lights.emitter_primitives.data(), index), ray.origin + ray.direction);
        hit.shape = select(textured != no_index, hit.shape, UInt(no_index));
        store_records(hit, [&](std::size_t lane) { return &hits_[first + lane]; });
    }

    for_each_batch(groups_.sort(std::span(hits_).first(open_.size())), [&](const HitBatch& batch) {
        const Connection<Float> connection = gather(open_.connections.data(), batch.hits);
        Color radiance = connection.radiance;
        if (batch.group.shader) {
            const Ray<Float> ray = gather(open_.rays.data(), batch.hits);
            const Vec3 to_viewer = normalize_or(-ray.direction, {0, 0, 1});
            const ShapePoints points(scene.geometry, gather(hits_.data(), batch.hits), ray.time,
                                     batch.group.on_spheres);
            shading_.run({*batch.group.shader, batch.materials, points, surface_at(points, {to_viewer}), to_viewer});
            radiance = radiance * shading_.emission().value_or(Color::all(0));
        }
        recorder_.add_light(batch.active, connection.slot, connection.bounces, radiance);
    });
}

}  // namespace lucida
