// Whitted's ray tracing: a shadow ray to every light, and recursion only into mirrors, metals and glass.
#include "integrators/camera_walk.simd.hpp"

namespace lucida {
namespace {

class WhittedWalk final : public CameraWalk {
public:
    explicit WhittedWalk(const RenderContext& context)
        : CameraWalk(context, {context.scene.settings.limits, Transport::radiance, context.scene.settings.ambient},
                     {context.film.planes()}),
          lights_(context.scene.lights, context.scene.geometry) {}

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
        lights_.for_each_sample(vertex.receiver, random.pair, random.third, [&](const LightSample& light) {
            // Only glossy lobes share the light with a ray that goes on.
            const Scattering glossy = bsdf().evaluate(light.to_light, light.hidden_from);
            connect(vertex, light,
                    bsdf().evaluate_unsampled(light.to_light, light.hidden_from) +
                        glossy.value * light_weight(light, glossy.pdf));
        });
    }

    EveryLightSampler lights_;
};

}  // namespace

std::unique_ptr<Integrator> make_whitted(const RenderContext& context) {
    return WalkIntegrator::of<WhittedWalk>(context);
}

}  // namespace lucida
