#include "integrators/shadow_queue.simd.hpp"

#include "lights/light_sampler.simd.hpp"

namespace lucida {

ShadowQueue::ShadowQueue(const RenderContext& context, Transport transport, Delivery deliver)
    : context_(context),
      to_camera_(transport == Transport::importance),
      deliver_(std::move(deliver)),
      groups_(context.scene),
      shading_(context.scene.materials),
      has_see_through_(context.scene.geometry.has(Shadow::see_through)),
      absorbs_(std::ranges::any_of(context.scene.materials.media,
                                   [](const Medium<float>& medium) { return sum(medium.absorption) > 0; })) {}

void ShadowQueue::flush() {
    context_.monitor.throw_if_cancelled();
    count_ += waiting_.size();
    blocked_.resize(waiting_.size());
    context_.tracer.occluded(waiting_.rays.records(), blocked_);

    if (has_see_through_ || absorbs_ || (context_.scene.lights.emitter_flags & textured_emitter) != 0) {
        keep_open_rays();
        if (has_see_through_) pass_see_through_shapes();
        if (absorbs_) absorb();
        deliver_with_textures();
    } else {
        const std::span connections = waiting_.connections.changeable_records();
        for (std::size_t i = 0; i < connections.size(); ++i)
            connections[i].radiance = connections[i].radiance * static_cast<float>(1 - blocked_[i]);
        deliver_(connections);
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
    const std::uint32_t limit = scene.settings.limits.transparent_surfaces;
    // What is hidden from the camera does not count as transparent.
    const std::uint32_t most_passes = to_camera_ ? limit + most_hidden_surfaces : limit;
    for (std::uint32_t passed = 0; open_.size() > 0 && passed <= most_passes; ++passed) {
        context_.monitor.throw_if_cancelled();
        hits_.resize(open_.size());
        context_.tracer.intersect(open_.rays.records(), hits_, Search::see_through);
        waiting_.clear();
        ray_kinds_.assign(to_camera_ ? hits_.size() : 0, camera_ray);
        for_each_batch(groups_.sort(hits_, ray_kinds_), [&](const HitBatch& batch) {
            const auto& [role, shader, on_spheres, members] = batch.group;
            Ray<Float> ray = gather(open_.rays.data(), batch.hits);
            Connection<Float> connection = gather(open_.connections.data(), batch.hits);
            if (role == HitGroups::Role::miss) return arrived_.push(batch.active, ray, connection);
            const bool may_pass = shader && shader->is_see_through() && passed < limit;
            if (role != HitGroups::Role::hidden && !may_pass) return;

            const Vec3 heading = normalize(ray.direction);
            const Hit<Float> hit = gather(hits_.data(), batch.hits);
            const ShapePoints points(scene.geometry, hit, ray.time, on_spheres);
            const Surface surface = surface_at(points, {-heading});
            if (shader) {
                shading_.run({.shader = *shader,
                              .materials = batch.materials,
                              .points = points,
                              .surface = surface,
                              .to_viewer = -heading,
                              .transport = to_camera_ ? Transport::importance : Transport::radiance,
                              .ray = shadow_ray});
                connection.radiance = connection.radiance * shading_.bsdf().see_through();
            }
            if (absorbs_) {
                const UInt medium = shader ? media_of(scene.materials, batch.materials) : 0;
                connection.radiance = connection.radiance * transmittance(scene.materials, connection.media,
                                                                          hit.distance * length(ray.direction));
                connection.media =
                    select(surface.front, entered(connection.media, medium), left(connection.media, medium));
            }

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

void ShadowQueue::absorb() {
    arrived_.clear();
    for (std::size_t first = 0; first < open_.size(); first += lanes) {
        const Ray<Float> ray = load_from(open_.rays.records(), first);
        Connection<Float> connection = load_from(open_.connections.records(), first);
        // An open glass has no far side, and light from infinitely far away has not come through it.
        connection.radiance = connection.radiance * transmittance(context_.scene.materials, connection.media,
                                                                  only_where(ray.reach == 1, length(ray.direction)));
        arrived_.push(Bool::first(open_.size() - first), ray, connection);
    }
    std::swap(open_, arrived_);
}

void ShadowQueue::deliver_with_textures() {
    const Scene& scene = context_.scene;
    const Lights& lights = scene.lights;
    if ((lights.emitter_flags & textured_emitter) == 0) return deliver_(open_.connections.records());
    arrived_.clear();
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
        Connection<Float> connection = gather(open_.connections.data(), batch.hits);
        if (batch.group.shader) {
            const Ray<Float> ray = gather(open_.rays.data(), batch.hits);
            const Vec3 to_viewer = normalize_or(-ray.direction, {0, 0, 1});
            const ShapePoints points(scene.geometry, gather(hits_.data(), batch.hits), ray.time,
                                     batch.group.on_spheres);
            shading_.run({*batch.group.shader, batch.materials, points, surface_at(points, {to_viewer}), to_viewer});
            connection.radiance = connection.radiance * shading_.emission().value_or(Color::all(0));
        }
        arrived_.connections.push(batch.active, connection);
    });
    deliver_(arrived_.connections.records());
}

}  // namespace lucida
