// Path tracing. At each vertex one light and the BSDF are sampled, and multiple importance sampling combines them.
#include "integrators/wavefront.simd.hpp"

namespace lucida {
namespace {

class PathIntegrator final : public Wavefront {
public:
    explicit PathIntegrator(const RenderContext& context)
        : Wavefront(context, std::nullopt), lights_(context.scene.lights) {}

private:
    /// Russian roulette keeps a path's throughput from falling below this.
    static constexpr float lowest_throughput = 0.25F;

    const LightSampler& light_sampler() const override { return lights_; }

    void scatter(const Vertex& vertex) override {
        const Bsdf& bsdf = shading().bsdf();
        if (bsdf.empty()) return;
        if (bsdf.takes_direct_light() && !lights_.empty()) sample_light(vertex, bsdf);

        const Randoms random = randoms(vertex, Purpose::bsdf);
        const BsdfSample sample = bsdf.sample(random.pair, random.fourth);
        const Color throughput = vertex.path.throughput * sample.scattering.value / sample.scattering.pdf;
        // What refraction takes from the throughput, it gives back on the way out.
        const Float survival =
            min(max_component(throughput) * square(vertex.path.ior * sample.relative_ior) / lowest_throughput, 1);
        extend(vertex, random.third < survival, sample, throughput / survival);
    }

    void sample_light(const Vertex& vertex, const Bsdf& bsdf) {
        const Randoms random = randoms(vertex, Purpose::light);
        const LightSample light = lights_.sample(vertex.receiver(), random.pair, random.third);
        const Scattering scattering = bsdf.evaluate(light.to_light);
        connect(vertex, light, scattering.value * mis_weight(light.pdf, scattering.pdf * light.has_extent));
    }

    OneLightSampler lights_;
};

}  // namespace

std::unique_ptr<Integrator> make_path_integrator(const RenderContext& context) {
    return std::make_unique<PathIntegrator>(context);
}

}  // namespace lucida
