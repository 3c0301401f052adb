// A ray is best sent in proportion to the deviation of what it brings, over the square root of its cost. Where that is
// less than once, its root mean square counts instead, since leaving it out adds variance too.
#include "integrators/guiding/cell.hpp"

#include <algorithm>

namespace lucida {
namespace {

constexpr float most_onwards_share = 0.75F;
constexpr float most_sky_share = 0.95F;
/// Beside the rest of a path. A split also shades its vertex again.
constexpr double shadow_ray_cost = 0.2;
constexpr double split_shadow_ray_cost = 0.35;

/// Of the radiance that one sort of ray estimates.
struct Moments {
    Moments(std::span<const Finding> findings, std::span<const Finding> visits) {
        const double importance = weight_of(visits);
        // A cell that has found little may have missed the light by chance, so one typical finding is added.
        double squares = static_cast<double>(visits.size()) / (importance * Finding::visit_weight);
        for (const Finding& one : findings) {
            mean += one.value > 0 ? one.weight : 0;
            squares += double{one.weight} * one.value;
        }
        mean /= importance;
        root_mean_square = std::sqrt(squares / importance);
        deviation = std::sqrt(std::max(squares / importance - square(mean), 0.0));
    }

    double mean = 0, root_mean_square, deviation;
};

/// Moves those with an aim to the front, and returns them.
std::span<Finding> with_aim(std::span<Finding> findings, Aim aim) {
    const auto others = std::ranges::partition(findings, [&](const Finding& one) { return one.aim == aim; });
    return findings.first(findings.size() - others.size());
}

}  // namespace

CellSummary learn_cell(std::span<Finding> findings, float darkest, GuideCell<float>& cell,
                       std::array<Histogram, 2>& histograms) {
    std::span<Finding> rest = findings;
    const auto take = [&](Aim aim) {
        const std::span<Finding> taken = with_aim(rest, aim);
        rest = rest.subspan(taken.size());
        return taken;
    };
    const auto onwards = take(Aim::onwards), sharp = take(Aim::sharp), sky = take(Aim::sky), lamps = take(Aim::lamps);
    const Histogram::Blend paths = histograms[0].learn(onwards, 0, most_onwards_share);
    const Histogram::Blend shadow_rays = histograms[1].learn(sky, weight_of(lamps), most_sky_share);
    cell = {paths.share, shadow_rays.share, 0, 0, infinity, infinity};
    if (!std::isnormal(weight_of(rest))) return {paths.gain + shadow_rays.gain};

    const Moments scattered({onwards.data(), onwards.size() + sharp.size()}, rest);
    const Moments direct({sky.data(), sky.size() + lamps.size()}, rest);
    cell.radiance = static_cast<float>(scattered.mean + direct.mean);
    cell.split = static_cast<float>(std::max(scattered.deviation, direct.deviation / std::sqrt(split_shadow_ray_cost)));
    cell.shadow_ray = static_cast<float>(direct.root_mean_square / std::sqrt(shadow_ray_cost));
    cell.onwards = static_cast<float>(scattered.root_mean_square);

    CellSummary summary{paths.gain + shadow_rays.gain};
    for (const Finding& visit : with_aim(rest, Aim::first_visit)) {
        const double brightness = double{cell.radiance} + darkest / visit.value;
        ++summary.first_visits;
        summary.effort += (scattered.root_mean_square + std::sqrt(shadow_ray_cost) * direct.deviation) / brightness;
        summary.noise += (square(scattered.deviation) + square(direct.deviation)) / square(brightness);
        summary.direct_noise += square(direct.deviation / brightness);
    }
    return summary;
}

}  // namespace lucida
