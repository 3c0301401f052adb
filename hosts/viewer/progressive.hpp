#pragma once

#include <atomic>
#include <chrono>

#include "stage.hpp"

namespace lucida::viewer {

/// What the user chooses of a picture without new samples.
struct Look {
    /// In stops, on top of the scene's.
    double exposure = 0;
    bool denoise = false;

    bool operator==(const Look& /*other*/) const = default;
};

/// The integrator failed, rather than the scene.
struct RenderFailure : std::runtime_error {
    using runtime_error::runtime_error;
};

/// Renders small drafts while the shot keeps changing, and then the whole picture.
class Progressive {
public:
    enum class Phase : std::uint8_t { drafting, drafted, refining, stopped };

    /// Does the next short step, and gives the "display" pass if it is time for a new one. After an exception the
    /// render stays stopped until the shot changes.
    std::optional<cli::Image> advance(const Stage& stage, const Shot& shot, const Look& look);
    /// Makes the next step start again, as it must on another stage.
    void reset();
    /// Makes a step that is denoising give up, and stops the render. Any thread may call it.
    void interrupt_denoising() const;

    Phase phase() const { return phase_; }
    /// Whether the film is more than a draft, and has a sample in each pixel.
    bool has_whole_picture() const { return has_whole_picture_; }
    /// Of the last render that was asked for.
    const std::optional<Shot>& shot() const { return shot_; }

private:
    using Clock = std::chrono::steady_clock;

    void start(const Stage& stage, const Shot& shot, Phase phase);
    bool await(const cli::Renderer& renderer);
    cli::Image finish_draft(const cli::Renderer& renderer, const Look& look);
    std::optional<cli::Image> refine(const cli::Renderer& renderer, const Look& look);

    Phase phase_ = Phase::stopped;
    std::optional<Shot> shot_;
    bool has_whole_picture_ = false;
    /// How many times narrower than the shot a draft is.
    double reduction_ = 4;
    Clock::time_point started_;
    /// When to refine a draft, or to read the film again.
    Clock::time_point due_;
    /// Empty if the last picture is out of date whatever the look.
    std::optional<Look> shown_look_;
    std::atomic<LucidaRenderer> denoising_ = 0;
};

void develop(const cli::Renderer& renderer, const Look& look);

}  // namespace lucida::viewer
