#include "integrators/bidirectional/light_side.hpp"

#include "integrators/work.hpp"

namespace lucida {
namespace {

EmissionPlan plan_for(const Scene& scene, Survey& survey) {
    std::array interests{std::move(survey.rough), std::move(survey.sharp)};
    return {scene.lights, scene.geometry.bounds, interests};
}

/// Just in front of the emitter.
Vector3f point_at(const Emitter<float>& emitter) {
    const Affine<float>& frame = emitter.frame;
    if ((emitter.flags & point_emitter) != 0) return frame.origin;
    if ((emitter.flags & sphere_emitter) != 0) return frame.point({1.001F, 0, 0});
    return frame.point({0.3F, 0.3F, 1e-3F * length(frame.x)});
}

}  // namespace

LightSide::LightSide(const RenderContext& context, Survey survey)
    : plan(plan_for(context.scene, survey)), near_distance(survey.near_distance) {
    if (context.scene.materials.media.size() == 1) return;
    const std::span emitters(context.scene.lights.emitters);
    emitter_media.resize(emitters.size());
    run_work((emitters.size() + paths_per_unit - 1) / paths_per_unit, [&](std::size_t unit) {
        const auto rest = emitters.subspan(unit * paths_per_unit);
        std::vector<Vector3f> points(std::min<std::size_t>(rest.size(), paths_per_unit));
        std::ranges::transform(rest.first(points.size()), points.begin(), point_at);
        std::ranges::copy(media_around(context, points), &emitter_media[unit * paths_per_unit]);
        return Commit();
    });
}

}  // namespace lucida
