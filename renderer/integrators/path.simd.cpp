#include "integrators/path.simd.hpp"

namespace lucida {
namespace {

class DirectWalk final : public PathWalk {
public:
    explicit DirectWalk(const RenderContext& context)
        : PathWalk(context, context.scene.settings.limits, {context.film.planes(), 0, 1}) {}

private:
    void scatter(const Vertex& vertex, const Shading::Request& /*request*/) override {
        if (bsdf().lobe_count() == 0) return;
        const Bool is_first = vertex.path.history.bounces() == 0;
        if (any(is_first && bsdf().spreads())) sample_light(vertex, randoms(vertex, Purpose::connection));

        const Randoms random = randoms(vertex, Purpose::bsdf);
        const BsdfSample sample = bsdf().sample(random.pair, random.fourth);
        const bool wants_guides = recorder().wants(Plane::albedo) || recorder().wants(Plane::normal);
        const Bool is_last = bsdf().spreads() || !wants_guides;
        go_on(ending(vertex, is_last && sample.kind != passing_ray), sample, random.third);
    }
};

}  // namespace

void PathWalk::scatter(const Vertex& vertex, const Shading::Request& /*request*/) {
    if (bsdf().lobe_count() == 0) return;
    if (any(bsdf().spreads()) && !lights_.empty()) sample_light(vertex, randoms(vertex, Purpose::connection));
    const Randoms random = randoms(vertex, Purpose::bsdf);
    go_on(vertex, bsdf().sample(random.pair, random.fourth), random.third);
}

void PathWalk::sample_light(const Vertex& vertex, const Randoms& random) {
    if (lights_.empty()) return;
    const LightSample light = lights_.sample(vertex.receiver, random.pair, random.third);
    const Scattering scattering = bsdf().evaluate(light.to_light, light.hidden_from);
    connect(vertex, light, scattering.value * light_weight(light, scattering.pdf));
}

std::unique_ptr<CameraWalk> make_direct_walk(const RenderContext& context) {
    return std::make_unique<DirectWalk>(context);
}

std::unique_ptr<Integrator> make_direct(const RenderContext& context) {
    return WalkIntegrator::of<DirectWalk>(context);
}

}  // namespace lucida
