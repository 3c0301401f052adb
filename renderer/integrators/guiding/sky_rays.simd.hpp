#pragma once

#include "integrators/guiding/trail.simd.hpp"
#include "integrators/recorder.simd.hpp"
#include "integrators/shadow_queue.simd.hpp"
#include "lights/environment.simd.hpp"

namespace lucida {

/// Shadow rays that a guide sends to the environment. Most are blocked, so it is looked up only for those that arrive.
class SkyRays {
public:
    template <class F>
    struct Sample {
        Vector3<F> direction;
        /// As a Receiver has it.
        Vector3<F> normal;
        /// Its pdf is the first plus the second times that of the environment's own samples.
        F guided_pdf, unguided_share;
        /// Of the path's own ray.
        F rival_pdf;
        UIntOf<F> slot;
    };

    SkyRays(const RenderContext& context, Recorder& recorder, Trail& trail)
        : context_(context),
          recorder_(recorder),
          trail_(trail),
          shadows_(context, Transport::radiance, [this](auto connections) { arrive(connections); }) {}

    /// `weight` multiplies the environment's radiance over the pdf.
    void push(Bool chosen, const Ray<Float>& ray, const Sample<Float>& sample, const Color& weight, UInt bounces,
              const Media& media) {
        const UInt index = UInt::counting_from(samples_.size());
        samples_.push(true, sample);
        shadows_.push(chosen, ray, {weight, index, bounces, no_index, media});
    }

    void flush() {
        if (samples_.empty()) return;
        shadows_.flush();
        samples_.clear();
        context_.report({0, shadows_.take_count()});
    }

private:
    void arrive(std::span<const Connection<float>> connections) {
        lit_.clear();
        std::ranges::copy_if(connections, std::back_inserter(lit_),
                             [](const auto& one) { return sum(one.radiance) > 0; });
        const Lights& lights = context_.scene.lights;
        for (std::size_t first = 0; first < lit_.size(); first += lanes) {
            const Connection<Float> connection = load_from<Connection>(lit_, first);
            const Sample<Float> sample = gather(samples_.data(), connection.slot);
            const EnvironmentLight light =
                environment_light(lights.environment, {Vec3::all(0), sample.normal, 0}, sample.direction);
            const Float light_pdf = light.pdf * lights.probabilities[Lights::environment_choice];
            const Float pdf = sample.guided_pdf + sample.unguided_share * light_pdf;
            const Bool counts = Bool::first(lit_.size() - first) && pdf > 0;
            recorder_.add_light(counts, sample.slot, connection.bounces,
                                connection.radiance * light.radiance * (mis_weight(pdf, sample.rival_pdf) / pdf));
            trail_.reach_sky(Bool::first(lit_.size() - first), sample.slot, sample.direction, light_pdf,
                             Trail::by_shadow_ray);
        }
    }

    const RenderContext& context_;
    Recorder& recorder_;
    Trail& trail_;
    ShadowQueue shadows_;
    Queue<Sample> samples_;
    std::vector<Connection<float>> lit_;
};

}  // namespace lucida
