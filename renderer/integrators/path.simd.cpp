// Path tracing. At each vertex one light and the BSDF are sampled, and multiple importance sampling combines them.
#include "integrators/wavefront.simd.hpp"

namespace lucida {
namespace {

class PathIntegrator final : public Wavefront {
public:
    explicit PathIntegrator(const RenderContext& context)
        : Wavefront(context, std::nullopt), lights_(context.scene.lights, context.scene.geometry) {}

private:
    /// Russian roulette keeps a path's throughput from falling below this.
    static constexpr float lowest_throughput = 0.25F;

    const LightSampler& light_sampler() const override { return lights_; }

    void scatter(const Vertex& vertex) override {
        if (any(bsdf().spreads()) && !lights_.empty()) sample_light(vertex);

        const Randoms random = randoms(vertex, Purpose::bsdf);
        const BsdfSample sample = bsdf().sample(random.pair, random.fourth);
        const Color throughput = vertex.path.throughput * sample.scattering.value / sample.scattering.pdf;
        const Float survival =
            min(worth(throughput, select(sample.refracted, vertex.beyond, vertex.path.media)) / lowest_throughput, 1);
        extend(vertex, random.third < survival, sample, throughput / survival);
    }

    void sample_light(const Vertex& vertex) {
        const Randoms random = randoms(vertex, Purpose::light);
        const LightSample light = lights_.sample(vertex.receiver, random.pair, random.third);
        const Scattering scattering = bsdf().evaluate(light.to_light, light.hidden_from);
        connect(vertex, light, scattering.value * light_weight(light, scattering.pdf));
    }

    OneLightSampler lights_;
};

}  // namespace

std::unique_ptr<Integrator> make_path_integrator(const RenderContext& context) {
    return std::make_unique<PathIntegrator>(context);
}

}  // namespace lucida
