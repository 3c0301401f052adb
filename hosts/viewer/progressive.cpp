#include "progressive.hpp"

#include <algorithm>
#include <cmath>

namespace lucida::viewer {
namespace {

using namespace std::chrono_literals;
using cli::api;
using cli::check;

constexpr double seconds_for_a_step = 0.015;
constexpr std::chrono::duration<double> time_for_a_draft = 40ms;
constexpr double greatest_reduction = 8;
/// A draft is finished even if the camera has moved on, or a moving camera would show none. But not after this long.
constexpr auto longest_stale_draft = 500ms;
/// The shot must rest for so long before the whole picture is begun.
constexpr auto time_to_settle = 120ms;

}  // namespace

void develop(const cli::Renderer& renderer, const Look& look) {
    check(api().set_development(renderer.handle(), look.exposure,
                                look.denoise ? LUCIDA_DENOISE_ALWAYS : LUCIDA_DENOISE_NEVER));
}

std::optional<cli::Image> Progressive::advance(const Stage& stage, const Shot& shot, const Look& look) {
    const cli::Renderer& renderer = stage.renderer();
    const bool is_worth_finishing = phase_ == Phase::drafting && shot_->integrator == shot.integrator &&
                                    Clock::now() - started_ < longest_stale_draft;
    try {
        if (shot != shot_ && !is_worth_finishing) start(stage, shot, Phase::drafting);
        if (phase_ == Phase::drafted && Clock::now() >= due_) start(stage, shot, Phase::refining);
        if (phase_ == Phase::drafted) return std::nullopt;
        if (phase_ != Phase::drafting) return refine(renderer, look);
        return await(renderer) ? std::optional(finish_draft(renderer, look)) : std::nullopt;
    } catch (const cli::Cancelled&) {
        reset();
        return std::nullopt;
    } catch (...) {
        phase_ = Phase::stopped;
        throw;
    }
}

void Progressive::reset() {
    phase_ = Phase::stopped;
    shot_.reset();
    has_whole_picture_ = false;
}

void Progressive::interrupt_denoising() const {
    if (const LucidaRenderer renderer = denoising_) api().cancel(renderer);
}

void Progressive::start(const Stage& stage, const Shot& shot, Phase phase) {
    const LucidaRenderer renderer = stage.renderer().handle();
    shot_ = shot;
    phase_ = Phase::stopped;
    check(api().cancel(renderer));
    api().wait(renderer, -1);
    phase == Phase::drafting ? stage.set_up_draft(shot, reduction_) : stage.set_up(shot);
    check(api().start_commit(renderer));
    check(api().wait(renderer, -1));
    develop(stage.renderer(), {});
    check(api().start_render(renderer));

    phase_ = phase;
    has_whole_picture_ = false;
    shown_look_.reset();
    started_ = due_ = Clock::now();
}

/// Returns whether the render has ended.
bool Progressive::await(const cli::Renderer& renderer) {
    const LucidaStatus status = api().wait(renderer.handle(), seconds_for_a_step);
    if (status == LUCIDA_RUNNING) return false;
    phase_ = Phase::stopped;
    if (status != LUCIDA_OK && status != LUCIDA_CANCELLED) throw RenderFailure(api().last_error());
    check(status);
    return true;
}

cli::Image Progressive::finish_draft(const cli::Renderer& renderer, const Look& look) {
    develop(renderer, {.exposure = look.exposure});
    cli::Image draft = renderer.film("display");
    // The time goes with the square of the side. The fourth root goes half the way, which steadies the size.
    reduction_ =
        std::clamp(reduction_ * std::pow((Clock::now() - started_) / time_for_a_draft, 0.25), 1.0, greatest_reduction);
    phase_ = Phase::drafted;
    due_ = Clock::now() + time_to_settle;
    return draft;
}

std::optional<cli::Image> Progressive::refine(const cli::Renderer& renderer, const Look& look) {
    const bool has_just_ended = phase_ == Phase::refining && await(renderer);
    const bool is_first = !has_whole_picture_;
    if (is_first && !has_just_ended && (phase_ == Phase::stopped || renderer.effort().samples < 1)) return std::nullopt;
    const auto now = Clock::now();
    if (!has_just_ended && look == shown_look_ && (phase_ == Phase::stopped || now < due_)) return std::nullopt;

    // The first picture does not wait for the denoiser.
    has_whole_picture_ = true;
    shown_look_ = {look.exposure, look.denoise && !is_first};
    develop(renderer, *shown_look_);
    denoising_ = shown_look_->denoise ? renderer.handle() : 0;
    const std::shared_ptr<void> afterwards(nullptr, [&](void*) { denoising_ = 0; });
    cli::Image picture = renderer.film("display");
    // Pictures come more seldom as they change less, and take at most a quarter of the time.
    due_ =
        Clock::now() + std::max(3 * (Clock::now() - now), std::clamp<Clock::duration>((now - started_) / 4, 50ms, 1s));
    return picture;
}

}  // namespace lucida::viewer
