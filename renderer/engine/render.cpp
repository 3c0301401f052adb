#include "engine/render.hpp"

#include <chrono>

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include "core/parallel.hpp"
#include "engine/kernels.hpp"
#include "engine/schedule.hpp"
#include "film/develop.hpp"
#include "platform/flush_denormals.hpp"

namespace lucida {
namespace {

const InstructionSet& choose_instruction_set(std::string_view name) {
    const auto sets = instruction_sets();
    if (name == "auto") return sets.back();
    const auto found = std::ranges::find(sets, name, &InstructionSet::name);
    if (found == sets.end())
        throw InputError({}, fmt::format("render: this processor or this build does not have {}", name));
    return *found;
}

}  // namespace

struct Render::State {
    explicit State(std::shared_ptr<const Scene> committed)
        : scene(std::move(committed)),
          instruction_set(choose_instruction_set(scene->settings.instruction_set)),
          film(*scene) {}

    /// How many more samples the limits allow, judged by the time that those so far have taken.
    std::uint32_t samples_left(std::uint32_t done) const {
        const RenderSettings& settings = scene->settings;
        const std::uint32_t left = settings.samples - done;
        if (settings.seconds == 0 || done == 0) return left;
        const double affordable = (settings.seconds / seconds - 1) * done;
        return static_cast<std::uint32_t>(std::clamp<double>(affordable, 0, left));
    }

    double progress(double samples_done) const {
        const RenderSettings& settings = scene->settings;
        return std::clamp(settings.seconds > 0 ? seconds / settings.seconds : 0, samples_done / settings.samples, 1.0);
    }

    std::shared_ptr<const Scene> scene;
    const InstructionSet& instruction_set;
    Film film;
    std::atomic<double> seconds = 0;
    std::atomic<std::uint64_t> rays = 0;
    std::atomic<std::uint64_t> shadow_rays = 0;
};

Render::Render(std::shared_ptr<const Scene> scene) : state_(std::make_unique<State>(std::move(scene))) {}
Render::~Render() = default;

void Render::run(Monitor& monitor) {
    const auto start = std::chrono::steady_clock::now();
    State& state = *state_;
    const Scene& scene = *state.scene;
    const Kernels& kernels = *state.instruction_set.kernels;
    const std::unique_ptr<Tracer> tracer = kernels.make_tracer(scene.geometry);
    const PixelFilter filter(scene.film.filter);
    const RenderContext context{scene, *tracer, filter, state.film, monitor};
    const auto make_integrator =
        std::ranges::find(kernels.integrators, scene.settings.integrator, &IntegratorKernel::name)->make;
    tbb::enumerable_thread_specific<std::unique_ptr<Integrator>> integrators([&] { return make_integrator(context); });

    const Schedule schedule(scene.film);
    for (std::uint32_t done = 0;;) {
        Schedule::Pass pass = schedule.pass_from(done);
        const std::uint32_t planned = pass.samples;
        pass.samples = std::min(planned, state.samples_left(done));
        const std::size_t units = pass.samples > 0 ? schedule.unit_count(pass) : 0;
        run_in_parallel(units, [&](std::size_t index) {
            const FlushDenormals flush_denormals;
            const RayCounts counts = integrators.local()->render(schedule.unit(pass, index));
            state.rays += counts.rays;
            state.shadow_rays += counts.shadow_rays;
            state.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            monitor.set_progress(state.progress(state.film.mean_samples()));
        });
        done += pass.samples;
        if (pass.samples < planned) break;
    }

    monitor.set_progress(1);
    if (const std::uint64_t invalid = state.film.invalid_samples(); invalid > 0) {
        monitor.warn({}, fmt::format("{} samples were too bright for single precision, and count as black", invalid));
    }
}

Picture Render::picture() const { return state_->film.read(develop); }

RenderStatistics Render::statistics() const {
    return {state_->scene->settings.integrator,
            std::string(state_->instruction_set.name),
            state_->film.mean_samples(),
            state_->seconds,
            state_->rays,
            state_->shadow_rays};
}

}  // namespace lucida
