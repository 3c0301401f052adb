// What a comparison of accelerators adds to one of integrators.
#pragma once

#include "trial.hpp"

namespace lucida::cli {

/// What an accelerator took.
struct Costs {
    double build_seconds = 0;
    double bytes = 0;
    double rays_per_second = 0;
    /// For each ray. Embree does not count them, and so has no heat map either.
    std::optional<double> node_tests, primitive_tests;
    /// The "display" pass of the tests for each camera ray.
    Image heat_map;
};

/// All that there are, less `none` if the committed scene would take it too long.
std::vector<std::string> affordable_accelerators(const Renderer& renderer);

/// Call it after a trial. It renders the heat map, and leaves the settings as they were.
Costs costs_of_last_render(const Renderer& renderer);

/// One above the other. The lower one may be empty, which leaves its place clear.
Image stacked(Image upper, const Image& lower);

}  // namespace lucida::cli
