#pragma once

#include "integrators/path_state.simd.hpp"
#include "integrators/shadow_queue.simd.hpp"
#include "lights/light_sampler.simd.hpp"

namespace lucida {

/// Where only shadow rays may bring direct light, light samples alone would make gloss very noisy. So a probe follows
/// each ray of a narrow lobe, and sends shadow rays to the lights that lie in its direction.
class LightProbes {
public:
    LightProbes(const Scene& scene, const Tracer& tracer) : scene_(scene), tracer_(tracer), groups_(scene) {}

    /// That with which probes find a light in a direction, which the BSDF samples with this density.
    static Float density(Float bsdf_pdf, UInt hidden_from) {
        return only_where(bsdf_pdf > broadest_pdf && (hidden_from & scattered_rays) == 0, bsdf_pdf);
    }

    /// Lowers the paths' pdfs, so that none is probed again after it has passed through a surface.
    /// Returns how many rays it traced.
    std::size_t follow(std::span<const Ray<float>> rays, std::span<Path<float>> paths, const LightSampler& lights,
                       ShadowQueue& shadows);

private:
    static constexpr float broadest_pdf = 1;

    template <class F>
    struct Probe {
        Ray<F> whole_ray;
        Path<F> path;
    };

    void reach_sky(const HitBatch& batch, const LightSampler& lights, ShadowQueue& shadows) const;
    void meet_surface(const HitBatch& batch, const LightSampler& lights, ShadowQueue& shadows);

    const Scene& scene_;
    const Tracer& tracer_;
    HitGroups groups_;
    /// What is left of each probe's ray.
    Queue<Ray> rays_, next_rays_;
    Queue<Probe> probes_, next_probes_;
    std::vector<Hit<float>> hits_;
};

}  // namespace lucida
