// Whitted's ray tracing: a shadow ray to every light, and recursion only into mirrors, metals and glass.
#include "integrators/wavefront.simd.hpp"

namespace lucida {
namespace {

class WhittedIntegrator final : public Wavefront {
public:
    explicit WhittedIntegrator(const RenderContext& context)
        : Wavefront(context, context.scene.settings.ambient), lights_(context.scene.lights) {}

private:
    /// A ray that carries less than this follows one side of a glass, chosen at random, instead of both.
    /// That bounds the tree of rays and adds no bias.
    static constexpr float faintest_split = 1.0F / 64;

    const LightSampler& light_sampler() const override { return lights_; }

    void scatter(const Vertex& vertex) override {
        const Bsdf& glossy = shading().bsdf();
        if (glossy.takes_direct_light() || !shading().matte().empty()) sample_lights(vertex);
        if (glossy.empty()) return;

        const Path<Float>& path = vertex.path;
        const Bool splits =
            Bool(glossy.is_clear()) && max_component(path.throughput) * square(path.ior) >= faintest_split;
        const Randoms random = randoms(vertex, Purpose::bsdf);
        // The lowest choice reflects and the highest refracts, where each is possible.
        const BsdfSample first = glossy.sample(random.pair, only_where(!splits, random.third));
        extend(vertex, true, first, path.throughput * first.scattering.value / select(splits, 1, first.scattering.pdf));
        if (!any(splits)) return;
        const BsdfSample second = glossy.sample(random.pair, just_below_one);
        extend(vertex, splits && second.transmitted != first.transmitted, second,
               path.throughput * second.scattering.value);
    }

    void sample_lights(const Vertex& vertex) {
        const Randoms random = randoms(vertex, Purpose::light);
        lights_.for_each_sample(vertex.receiver(), random.pair, random.third, [&](const LightSample& light) {
            // Only glossy lobes share the light with a ray that goes on.
            const Scattering glossy = shading().bsdf().evaluate(light.to_light);
            connect(vertex, light,
                    shading().matte().evaluate(light.to_light).value +
                        glossy.value * mis_weight(light.pdf, glossy.pdf * light.has_extent));
        });
    }

    EveryLightSampler lights_;
};

}  // namespace

std::unique_ptr<Integrator> make_whitted_integrator(const RenderContext& context) {
    return std::make_unique<WhittedIntegrator>(context);
}

}  // namespace lucida
