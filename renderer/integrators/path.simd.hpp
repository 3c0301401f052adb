#pragma once

#include "integrators/camera_walk.simd.hpp"

namespace lucida {

/// Path tracing. At each vertex one light and the BSDF are sampled, and multiple importance sampling combines them.
class PathWalk : public CameraWalk {
public:
    explicit PathWalk(const RenderContext& context)
        : PathWalk(context, context.scene.settings.limits, {context.film.planes()}) {}
    PathWalk(const RenderContext& context, const BounceLimits& limits, const Recorder::Interest& interest)
        : CameraWalk(context, {limits}, interest), lights_(context.scene.lights, context.scene.geometry) {}

protected:
    /// Russian roulette keeps a path's throughput from falling below this.
    static constexpr float lowest_throughput = 0.3F;

    const OneLightSampler& light_sampler() const final { return lights_; }
    void scatter(const Vertex& vertex, const Shading::Request& request) override;

    void sample_light(const Vertex& vertex, const Randoms& random);
    void go_on(const Vertex& vertex, const BsdfSample& sample, Float random) {
        extend_by_chance(vertex, sample, vertex.path.throughput * sample.scattering.value / sample.scattering.pdf,
                         random, lowest_throughput);
    }

private:
    OneLightSampler lights_;
};

/// The light that comes after one bounce at most. Paths go on through mirrors and glass only for the denoiser's guides.
std::unique_ptr<CameraWalk> make_direct_walk(const RenderContext& context);

}  // namespace lucida
