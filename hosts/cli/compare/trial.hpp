#pragma once

#include "measure.hpp"

namespace lucida::cli {

struct Setting {
    /// As for --set.
    std::string key;
    std::string yaml;
};

/// One way to render the scene. It must set all that any other contender does.
struct Contender {
    std::string label;
    std::vector<Setting> settings;
};

struct Trial {
    /// Of both halves together.
    Effort effort;
    /// The linear mean of the halves.
    Image picture;
    /// None if Ctrl-C came before the second half had a sample in each pixel.
    std::vector<Moment> moments;
};

/// Where a trial stands among all.
struct Turn {
    std::size_t index = 0;
    std::size_t count = 1;
    double seconds_each = 0;
};

/// Renders the loaded scene twice, with this seed and the next, for half the time each. Empty if Ctrl-C came before
/// the first sample.
std::optional<Trial> run_trial(const Renderer& renderer, const Contender& contender, std::uint32_t seed,
                               const Turn& turn);

/// The "display" pass of a film that holds these linear colours, under the view with this name.
Image through_view(const Image& linear, const std::string& view, unsigned threads);

}  // namespace lucida::cli
