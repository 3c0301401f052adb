#include "integrators/wavefront.simd.hpp"

#include "lights/emitter.simd.hpp"

namespace lucida {
namespace {

constexpr std::uint32_t first_faceted_step = 12;

}  // namespace

Wavefront::Wavefront(const RenderContext& context, const Options& options, ShadowQueue::Delivery deliver)
    : context_(context),
      limits_(options.limits),
      transport_(options.transport),
      groups_(context.scene, context.film.shown() == Shown::light),
      shading_(context.scene.materials, options.textbook_ambient),
      shadows_(context, options.transport, std::move(deliver)) {}

void Wavefront::run(PathSampler& sampler, std::uint32_t first_step) {
    context_.monitor.throw_if_cancelled();
    sampler_ = &sampler;
    std::uint64_t count = 0;
    for (step_ = first_step; !next_paths_.empty(); ++step_) {
        count += next_rays_.size();
        for (const HitGroups::Group& group : trace()) shade(group);
        finish_step();
        shadows_.flush();
    }
    context_.report({count, shadows_.take_count()});
}

std::span<const HitGroups::Group> Wavefront::trace() {
    std::swap(rays_, next_rays_);
    std::swap(paths_, next_paths_);
    next_rays_.clear();
    next_paths_.clear();
    hits_.resize(rays_.size());
    const bool from_camera = transport_ == Transport::radiance;
    context_.tracer.intersect(rays_.records(), hits_, from_camera && step_ == 0 ? Search::coherent : Search::scattered);

    ray_kinds_.resize(from_camera && (scene().hidden_from != 0 || scene().has_shadow_catcher) ? paths_.size() : 0);
    for (std::size_t i = 0; i < ray_kinds_.size(); ++i)
        ray_kinds_[i] = static_cast<std::uint8_t>(paths_.data()[i].history.ray_kind());
    return groups_.sort(hits_, ray_kinds_);
}

void Wavefront::shade(const HitGroups::Group& group) {
    for_each_batch({&group, 1}, [&](const HitBatch& batch) { shade(batch); });
    if (is_repeat_ || repeats_.empty()) return;
    is_repeat_ = true;
    shade({group.role, group.shader, group.on_spheres, repeats_});
    is_repeat_ = false;
    repeats_.clear();
}

void Wavefront::repeat(const Vertex& vertex, std::size_t lane, std::uint32_t slot, float share) {
    const std::uint32_t hit = vertex.batch.hits[lane];
    repeats_.push_back({static_cast<std::uint32_t>(hits_.size()), vertex.batch.materials[lane]});
    Path<float> path = paths_.data()[hit];
    path.slot = slot;
    path.throughput = path.throughput * share;
    paths_.push(path);
    rays_.push(rays_.data()[hit]);
    hits_.push_back(hits_[hit]);
}

void Wavefront::shade(const HitBatch& batch) {
    using Role = HitGroups::Role;
    const HitGroups::Group& group = batch.group;
    if (group.role == Role::miss) return escape(batch);

    const Ray<Float> ray = gather(rays_.data(), batch.hits);
    const Hit<Float> hit = gather(hits_.data(), batch.hits);
    const ShapePoints points(scene().geometry, hit, ray.time, group.on_spheres);
    Vertex vertex{batch,
                  hit,
                  batch.active,
                  gather(paths_.data(), batch.hits),
                  surface_at(points, Arrival::of(ray, hit.distance)),
                  ray.reach - hit.distance,
                  {},
                  {vertex.surface.position, vertex.surface.shading_normal, ray.time}};
    Path<Float>& path = vertex.path;

    if (transport_ == Transport::importance) leave_point_lights(vertex, ray.direction);
    const Outside outside = group.shader && group.shader->has(ClosureKind::dielectric) ? meet_glass(vertex) : Outside();
    if (any(path.media.low != 0))
        path.throughput = path.throughput * transmittance(scene().materials, path.media, hit.distance);

    if (group.role == Role::hidden) {
        pass_through(vertex, true, ray.direction, path.throughput);
    } else if (group.role == Role::catcher) {
        catch_shadow(vertex, ray.direction);
    } else {
        const Shading::Request request{*group.shader,
                                       batch.materials,
                                       points,
                                       vertex.surface,
                                       -ray.direction,
                                       outside.ior,
                                       forbidden_kinds(path.history, limits_),
                                       outside.tint,
                                       transport_,
                                       path.history.ray_kind()};
        shading_.run(request);
        vertex.receiver.normal = only_where(!bsdf().spreads_through(), vertex.receiver.normal);
        visit(vertex, request);
    }
}

void Wavefront::leave_point_lights(Vertex& vertex, const Vec3& direction) {
    const Path<Float>& path = vertex.path;
    const Float height = abs(dot(path.from.position - vertex.surface.position, vertex.surface.normal));
    const Bool lies_on_it = path.history.kinds == from_point_light &&
                            height <= vertex.surface.error + 2 * point_clearance(path.from.position, 0);
    if (!any(lies_on_it)) return;
    pass_through(vertex, lies_on_it, direction, path.throughput);
    vertex.active = vertex.active && !lies_on_it;
}

Wavefront::Outside Wavefront::meet_glass(Vertex& vertex) const {
    const MaterialTable& table = scene().materials;
    Surface& surface = vertex.surface;
    // Shading normals can hold a ray in an orbit of total internal reflections for ever. The true normal, taken now and
    // then on a long path, breaks it.
    if (step_ >= first_faceted_step && step_ % 3 == 0) surface.shading_normal = vertex.receiver.normal = surface.normal;
    const UInt own = media_of(table, vertex.batch.materials);
    const UInt other = touching_glass(vertex);

    const UInt leaving = select(surface.front, other, own);
    Media& media = vertex.path.media;
    media = including(media, leaving);
    vertex.beyond = entered(left(media, leaving), select(surface.front, own, other));
    // Where a higher priority overrules this glass, the two sides are the same, and so the result is its own index.
    const Float onwards = ruling_medium(table, vertex.beyond).ior / ruling_medium(table, media).ior;
    return {gather(table.media.data(), own).ior * select(surface.front, 1 / onwards, onwards),
            any(other != 0) ? gather(table.media.data(), other).tint : Color::all(1)};
}

// Where two glasses share a face, a ray hits only one of them and then starts beyond both.
UInt Wavefront::touching_glass(const Vertex& vertex) const {
    const Scene& all = scene();
    if (!all.glass_may_touch || vertex.batch.group.on_spheres) return 0;
    const Surface& surface = vertex.surface;
    PerLane<Ray<float>> probes;
    PerLane<Hit<float>> found;
    store_records(Ray<Float>{surface.position + surface.normal * (2 * surface.error), 4 * surface.error,
                             -surface.normal, vertex.path.from.time},
                  [&](std::size_t lane) { return &probes[lane]; });
    store_records(vertex.hit, [&](std::size_t lane) { return &found[lane]; });
    context_.tracer.intersect(probes, found, Search::other_triangles);
    const UInt other =
        UInt::load(for_each_lane([&](std::size_t lane) {
                       const Hit<float>& face = found[lane];
                       if (face.shape == no_index || !all.geometry.shapes[face.shape].mesh) return 0U;
                       return all.materials.materials[all.assignment.material_of(face.shape, face.primitive)].medium;
                   }).data());
    if (!any(other != 0)) return 0;
    const ShapePoints points(all.geometry, select(other != 0, load_from<Hit>(found, 0), vertex.hit),
                             vertex.path.from.time, false);
    return select(surface_at(points, {surface.normal}).front != surface.front, other, UInt(0));
}

Float Wavefront::worth(const Color& throughput, const Media& media) const {
    if (transport_ == Transport::importance || !any(media.low != 0)) return max_component(throughput);
    return max_component(throughput) * square(ruling_medium(scene().materials, media).ior);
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
    next.pdf = select(is_bypassed(vertex), path.pdf, next.pdf);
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
