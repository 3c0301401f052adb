// Whitted's ray tracing: a shadow ray to every light, and recursion only into mirrors, metals and glass.
#include "integrators/camera_walk.simd.hpp"
#include "integrators/shadow_maps.hpp"

namespace lucida {
namespace {

class WhittedWalk : public CameraWalk {
public:
    explicit WhittedWalk(const RenderContext& context)
        : CameraWalk(context, {context.scene.settings.limits, Transport::radiance, context.scene.settings.ambient},
                     {context.film.planes()}),
          lights_(context.scene.lights, context.scene.geometry) {}

protected:
    /// Does what connect() does, for the light with this place among all.
    virtual void light_up(const Vertex& vertex, std::size_t /*index*/, const LightSample& light, const Color& weight) {
        connect(vertex, light, weight);
    }

private:
    /// A ray that carries less than this follows one side of a glass, chosen at random, instead of both.
    /// That bounds the tree of rays and adds no bias.
    static constexpr float faintest_split = 1.0F / 64;
    /// Open glass can make rays brighter as they go, so the depth is bounded too.
    static constexpr std::uint32_t deepest_split = 8;

    const LightSampler& light_sampler() const override { return lights_; }

    void scatter(const Vertex& vertex, const Shading::Request& /*request*/) override {
        if (any(bsdf().spreads())) sample_lights(vertex);
        if (!bsdf().can_sample()) return;

        const Path<Float>& path = vertex.path;
        const Bool splits = bsdf().is_only_glass() && !bsdf().spreads() &&
                            worth(path.throughput, path.media) >= faintest_split &&
                            path.history.bounces() < deepest_split;
        const Randoms random = randoms(vertex, Purpose::bsdf);
        // The lowest choice reflects and the highest refracts, where each is possible.
        const BsdfSample first = bsdf().sample(random.pair, only_where(!splits, random.third));
        extend(vertex, true, first, path.throughput * first.scattering.value / select(splits, 1, first.scattering.pdf));
        if (!any(splits)) return;
        const BsdfSample second = bsdf().sample(random.pair, just_below_one);
        extend(vertex, splits && second.transmitted != first.transmitted, second,
               path.throughput * second.scattering.value);
    }

    void sample_lights(const Vertex& vertex) {
        const Randoms random = randoms(vertex, Purpose::connection);
        std::size_t index = 0;
        lights_.for_each_sample(vertex.receiver, random.pair, random.third, [&](const LightSample& light) {
            // Only glossy lobes share the light with a ray that goes on.
            const Scattering glossy = bsdf().evaluate(light.to_light, light.hidden_from);
            light_up(vertex, index++, light,
                     bsdf().evaluate_unsampled(light.to_light, light.hidden_from) +
                         glossy.value * light_weight(light, glossy.pdf));
        });
    }

    EveryLightSampler lights_;
};

/// Lets shadow rays through opaque shapes, which a shadow map has dealt with.
class PastOpaqueShapes final : public Tracer {
public:
    explicit PastOpaqueShapes(const Tracer& tracer) : tracer_(tracer) {}

    void intersect(std::span<const Ray<float>> rays, std::span<Hit<float>> hits, Search search) const override {
        tracer_.intersect(rays, hits, search);
    }
    void occluded(std::span<const Ray<float>> /*rays*/, std::span<std::uint8_t> blocked) const override {
        std::ranges::fill(blocked, 0);
    }

private:
    const Tracer& tracer_;
};

/// Looks shadows up in maps. A depth says nothing of what light can pass through, so such shapes are still traced.
class ShadowMapWalk final : public WhittedWalk {
public:
    ShadowMapWalk(const RenderContext& context, const ShadowMaps& maps)
        : WhittedWalk(context),
          maps_(maps),
          tracer_(context.tracer),
          past_opaque_{context.scene, tracer_, context.filter, context.film, context.monitor, context.report},
          mapped_(past_opaque_, Transport::radiance, [this](std::span<const Connection<float>> arrived) {
              for (const Connection<float>& one : arrived) recorder().add_light(one.slot, one.bounces, one.radiance);
          }) {}

private:
    void light_up(const Vertex& vertex, std::size_t index, const LightSample& light, const Color& weight) override {
        if (!maps_.has(index)) return connect(vertex, light, weight);
        const Path<Float>& path = vertex.path;
        const Color radiance = path.throughput * weight * light.radiance / light.pdf;
        const Bool lit = vertex.active && light.pdf > 0 && sum(radiance) > 0;
        const Bool transmitted = bsdf().transmits(light.to_light);
        const Vec3 origin = shadow_origin(vertex, lit, light.to_light, transmitted);
        const Float share = look_up(index, lit, {origin, vertex.surface.normal, path.from.time});
        if (any(share < 0)) connect(vertex, light, only_where(share < 0, weight));

        const Bool is_distant = light.is_distant > 0;
        mapped_.push(
            share > 0,
            {origin, select(is_distant, infinity, 1), select(is_distant, light.to_light, light.target - origin),
             path.from.time},
            {radiance * share, path.slot, path.history.bounces() + 1, no_index, media_towards(vertex, transmitted)});
    }

    /// Negative where the light's maps do not reach, and zero where the lane is not chosen.
    Float look_up(std::size_t light, Bool chosen, const Receiver<Float>& points) const {
        PerLane<Receiver<float>> each;
        store_records(points, [&](std::size_t lane) { return &each[lane]; });
        const auto shares = for_each_lane([&](std::size_t lane) {
            const bool is_chosen = (chosen.bits() >> lane & 1) != 0;
            return is_chosen ? maps_.visibility(light, each[lane].position, each[lane].normal).value_or(-1) : 0;
        });
        return Float::load(shares.data());
    }

    void finish_step() override { mapped_.flush(); }

    const ShadowMaps& maps_;
    PastOpaqueShapes tracer_;
    RenderContext past_opaque_;
    ShadowQueue mapped_;
};

}  // namespace

std::unique_ptr<Integrator> make_whitted(const RenderContext& context) {
    if (!ShadowMaps::are_wanted(context.scene)) return WalkIntegrator::of<WhittedWalk>(context);
    return std::make_unique<WalkIntegrator>([&context, maps = std::make_shared<const ShadowMaps>(context)] {
        return std::make_unique<ShadowMapWalk>(context, *maps);
    });
}

}  // namespace lucida
