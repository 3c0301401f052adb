#include "engine/render.hpp"

#include <chrono>

#include <fmt/format.h>

#include "accelerators/accelerator.hpp"
#include "engine/pilot.hpp"
#include "engine/schedule.hpp"
#include "film/adaptive.hpp"
#include "film/darkroom.hpp"

namespace lucida {
namespace {

/// The part of the progress that is kept for denoising.
constexpr double denoising_share = 0.05;
/// Fewer samples do not tell how many more a pixel will need.
constexpr std::uint32_t samples_before_forecast = 8;

/// When `samples` were done, so was this `fraction` of the work, and `to_come` were expected to follow.
/// Samples are means over the pixels.
struct Forecast {
    double samples = 0;
    double fraction = 0;
    double to_come = 0;

    double fraction_at(double samples_done) const {
        return mix(fraction, 1.0, std::min((samples_done - samples) / to_come, 1.0));
    }
};

const InstructionSet& choose_instruction_set(std::string_view name, const Location& where) {
    const auto sets = instruction_sets();
    if (name == "auto") return sets.back();
    const auto found = std::ranges::find(sets, name, &InstructionSet::name);
    if (found == sets.end())
        throw InputError(where, fmt::format("render: this processor or this build does not have {}", name));
    return *found;
}

}  // namespace

struct Render::State {
    explicit State(std::shared_ptr<const Scene> committed)
        : scene(std::move(committed)),
          instruction_set(choose_instruction_set(scene->settings.instruction_set, scene->settings.instruction_set_at)),
          integrator_type(&integrator_for(*scene)),
          film(*scene, integrator_for(*scene).shown) {}

    /// How many more samples the limits allow, judged by the time that those so far have taken.
    std::uint32_t samples_left(std::uint32_t done) const {
        const RenderSettings& settings = scene->settings;
        const std::uint32_t left = settings.samples - done;
        if (settings.seconds == 0 || done == 0) return left;
        const double affordable = (settings.seconds / seconds - 1) * done;
        return static_cast<std::uint32_t>(std::clamp<double>(affordable, 0, left));
    }

    double progress(const Forecast& forecast) const {
        const double limit = scene->settings.seconds;
        const double sampled =
            std::clamp(limit > 0 ? seconds / limit : 0, forecast.fraction_at(film.mean_samples()), 1.0);
        return scene->film.denoise ? sampled * (1 - denoising_share) : sampled;
    }

    void take_samples(Monitor& monitor);

    std::shared_ptr<const Scene> scene;
    const InstructionSet& instruction_set;
    std::atomic<const IntegratorType*> integrator_type;
    Film film;
    Darkroom darkroom{*scene, film};
    std::atomic<double> seconds = 0;
    std::atomic<std::uint64_t> rays = 0;
    std::atomic<std::uint64_t> shadow_rays = 0;
    textbook::TestTotals tests;
};

void Render::State::take_samples(Monitor& monitor) {
    const auto start = std::chrono::steady_clock::now();
    const RenderSettings& settings = scene->settings;
    const Kernels& kernels = *instruction_set.kernels;
    const std::unique_ptr<Tracer> tracer = scene->accelerator
                                               ? textbook::make_tracer(*scene->accelerator, tests, monitor)
                                               : kernels.make_tracer(scene->geometry);
    const PixelFilter filter(scene->film.filter);
    Forecast forecast{.to_come = static_cast<double>(settings.samples)};
    const auto report = [&](const RayCounts& counts) {
        rays += counts.rays;
        shadow_rays += counts.shadow_rays;
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        monitor.set_progress(progress(forecast));
    };
    const RenderContext context{*scene, *tracer, filter, film, monitor, report};
    if (!integrator_type.load()->make) integrator_type = &choose_by_pilot(context, kernels);
    const IntegratorType& type = *integrator_type;
    warn_of_limits(*scene, type, monitor);
    const std::unique_ptr<Integrator> integrator = type.make(kernels, context);

    std::optional<AdaptiveSampling> adaptive;
    if (settings.noise > 0) adaptive.emplace(settings, scene->film.crop);
    Schedule schedule(scene->film.crop, adaptive.has_value());
    // Where light is splatted, all pixels go on until the last is clean.
    std::vector<PixelId> copy = adaptive && type.splats ? schedule.pixels() : std::vector<PixelId>();
    std::vector<PixelId>& noisy_pixels = copy.empty() ? schedule.pixels() : copy;
    for (std::uint32_t done = 0; !noisy_pixels.empty();) {
        SamplePass pass = schedule.pass_from(done, integrator->longest_pass());
        const std::uint32_t planned = pass.samples;
        pass.samples = std::min(planned, samples_left(done));
        if (pass.samples > 0) integrator->render(pass);
        report({});
        done += pass.samples;
        if (pass.samples < planned) break;

        if (adaptive && done >= samples_before_forecast) {
            const double samples = film.mean_samples();
            const double to_come =
                film.read([&](const Sums& sums) { return adaptive->drop_clean_pixels(sums, noisy_pixels); });
            forecast = {samples, forecast.fraction_at(samples), to_come};
        }
    }
}

Render::Render(std::shared_ptr<const Scene> scene) : state_(std::make_unique<State>(std::move(scene))) {
    check_parameters(*state_->scene);
}
Render::~Render() = default;

void Render::run(Monitor& monitor) {
    State& state = *state_;

    state.take_samples(monitor);
    if (const std::uint64_t invalid = state.film.invalid_samples(); invalid > 0) {
        monitor.warn({}, fmt::format("{} samples were too bright for single precision, and count as black", invalid));
    }
    state.darkroom.finish(monitor);
    monitor.set_progress(1);
}

void Render::set_development(const Development& development) { state_->darkroom.set(development); }
void Render::interrupt_denoising() { state_->darkroom.interrupt(); }

Picture Render::picture() const { return state_->darkroom.picture(); }

PassImage Render::pass(std::string_view name) const {
    const Crop& crop = state_->scene->film.crop;
    return {crop.width, crop.height, state_->darkroom.pass(name)};
}

RenderStatistics Render::statistics() const {
    const auto for_each_ray = [&](double count) {
        const double rays = max(static_cast<double>(state_->tests.rays), 1.0);
        return state_->scene->accelerator ? std::optional(count / rays) : std::nullopt;
    };
    return {std::string(state_->integrator_type.load()->name),
            std::string(state_->instruction_set.name),
            state_->film.mean_samples(),
            state_->seconds,
            state_->rays,
            state_->shadow_rays,
            for_each_ray(state_->tests.nodes),
            for_each_ray(state_->tests.primitives)};
}

void check_renderable(const Scene& scene) {
    choose_instruction_set(scene.settings.instruction_set, scene.settings.instruction_set_at);
    check_parameters(scene);
}

bool has_passes(const Scene& scene) { return !scene.film.passes.empty(); }

}  // namespace lucida
