#include "integrators/bidirectional/survey.simd.hpp"

#include "integrators/path.simd.hpp"

namespace lucida {
namespace {

class SurveyWalk final : public PathWalk {
public:
    explicit SurveyWalk(const RenderContext& context) : PathWalk(context, context.scene.settings.limits, {1, 1, 0}) {}

    Survey take() {
        // A lattice over the picture.
        const Crop& crop = scene().film.crop;
        std::vector<PixelId> pixels;
        for (std::uint64_t i = 0; i < paths_per_unit; ++i) {
            pixels.push_back(
                pixel_id(crop.left + (static_cast<std::uint32_t>(i * 0x9e3779b9U) * std::uint64_t{crop.width} >> 32),
                         crop.top + i * crop.height / paths_per_unit));
        }
        SequenceSampler sampler(scene().settings.seed, SequenceSampler::Use::survey);
        follow({pixels, 0, 1}, sampler);

        if (!distances_.empty()) {
            const auto nearest = distances_.begin() + std::ssize(distances_) / 100;
            std::ranges::nth_element(distances_, nearest);
            survey_.near_distance = *nearest;
        }
        return std::move(survey_);
    }

private:
    void scatter(const Vertex& vertex, const Shading::Request& /*request*/) override {
        if (bsdf().lobe_count() == 0) return;
        const Randoms random = randoms(vertex, Purpose::bsdf);
        const BsdfSample sample = bsdf().sample(random.pair, random.fourth);
        const Bool scatters = vertex.active && sample.scattering.pdf > 0 && sample.kind != passing_ray;
        const Bool has_spread = vertex.path.history.has_spread();

        const Vec3& position = vertex.surface.position;
        const auto x = position.x.per_lane(), y = position.y.per_lane(), z = position.z.per_lane();
        const std::uint64_t sharp = sample.is_sharp.bits(), seen = (!has_spread).bits();
        for (std::uint64_t rest = scatters.bits(); rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            const Vector3f point{x[lane], y[lane], z[lane]};
            ((sharp >> lane & 1) != 0 ? survey_.sharp : survey_.rough).push_back(point);
            if ((seen >> lane & 1) != 0) distances_.push_back(length(point - scene().camera.to_world[0].origin));
        }
        extend(vertex, !(has_spread && scatters), sample, Color::all(1));
    }

    Survey survey_;
    std::vector<float> distances_;
};

}  // namespace

LightSide prepare_light_side(const RenderContext& context) {
    Survey survey;
    run_work(1, [&](std::size_t) {
        survey = SurveyWalk(context).take();
        return Commit();
    });
    return {context, std::move(survey)};
}

}  // namespace lucida
